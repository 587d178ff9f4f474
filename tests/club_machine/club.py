"""What a step works on: the site, the model beside it, and what the run has reached."""

from collections import Counter
from itertools import product

from tests.club_machine.site import ORGANISER, PHONE, Clock, Site

_NAMES = ("An", "Bình", "Chi", "Dũng", "Giang", "Khoa", "Lan", "Minh", "Nga", "Phúc")


class Club:
    def __init__(self):
        self.site = Site()
        self.names = {}
        """Of the players, by id."""
        self.cups, self.nights, self.payments = [], [], []
        self.season = None
        self.checked_at = 0
        self.checked = {}
        """What the site and the model held of each session when they were last compared."""
        self.reached = Counter()
        self._unused = (f"{family} {given}" for family, given in product(_NAMES, repeat=2))

    @property
    def cup(self):
        return self.cups[-1]

    @property
    def now(self):
        return Clock.time

    def name(self, entry):
        return self.names[self.cup.entrants[entry].player]

    def new_name(self):
        return next(self._unused)

    def new_player(self):
        player = self.site.call(ORGANISER, "players/", {"name": self.new_name()})
        self.names[player["id"]] = player["name"]
        return player["id"]

    def path(self, table):
        return f"{self.cup.path}rounds/{table.round.number}/tables/{table.number}/"

    def shown(self, table):
        return self.site.get(self.path(table))

    def link(self, table):
        """Where the table's card leads. A phone keeps it after the round."""
        if not table.link and not table.round.ended:
            card = self.site.get(f"{self.path(table)}card/")["url"]
            table.link = self.site.visit(PHONE, card)["Location"]
        return table.link


def seated(shown):
    return [seat["entry"] for seat in shown["seats"]]


def seating(board):
    """The tables of a round as the site shows it, and then those who sit out."""
    return [*map(seated, board["tables"]), sorted(seat["entry"] for seat in board["sitting_out"])]
