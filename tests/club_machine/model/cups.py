"""A tournament: who is in it, and what has happened so far."""

from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from typing import NamedTuple

from tests.club_machine.model.tables import Table

EXPECTED, PRESENT, WITHDRAWN = "expected", "present", "withdrawn"


@dataclass
class Entrant:
    player: int
    status: str
    pays_fee: bool = True
    stands_for: int | None = None
    """Whose place this substitute takes at the next cut."""
    came_as_substitute: bool = False
    team: str = ""


@dataclass
class Penalty:
    id: int
    entry: int
    points: Fraction
    round: int
    lifted: bool = False


@dataclass
class Dispute:
    table: Table
    entry: int
    reason: str
    open: bool = True
    answer: str = ""


class DrawSettings(NamedTuple):
    remainder: str
    apart: frozenset
    teams: dict
    hidden: bool


@dataclass
class Draft:
    rests_on: DrawSettings
    untouched: bool = True
    """Whether nothing has happened since that could put it out of date."""


@dataclass
class Cup:
    id: int
    settings: dict
    date: date
    follows: "Cup | None" = None
    entrants: dict = field(default_factory=dict)
    rounds: list = field(default_factory=list)
    """Those that are published."""
    draft: Draft | None = None
    apart: set = field(default_factory=set)
    penalties: list = field(default_factory=list)
    disputes: list = field(default_factory=list)
    finished: bool = False
    page: dict | None = None
    """The settings of its sign-up page."""
    sign_ups: list = field(default_factory=list)
    """In the order in which they joined the list."""

    @property
    def path(self):
        return f"tournaments/{self.id}/"

    @property
    def size(self):
        return self.settings["table_size"]

    @property
    def teams(self):
        return {entry: entrant.team for entry, entrant in self.entrants.items()}

    @property
    def in_play(self):
        return self.rounds[-1] if self.rounds and not self.rounds[-1].ended else None

    @property
    def tables(self):
        return [table for each in self.rounds for table in each.tables]

    @property
    def open_disputes(self):
        return [dispute for dispute in self.disputes if dispute.open]

    @property
    def have_played(self):
        return {player for each in self.rounds for game in each.games for player in game.seats}

    @property
    def draw_settings(self):
        remainder, hidden = self.settings["remainder"], self.settings["standings_hidden"]
        return DrawSettings(remainder, frozenset(self.apart), self.teams, hidden)

    @property
    def phases(self):
        """The rounds, parted at each cut."""
        phases = [[]]
        for each in self.rounds:
            if each.cut and phases[-1]:
                phases.append([])
            phases[-1].append(each)
        return phases

    def having(self, *statuses):
        return [entry for entry, entrant in self.entrants.items() if entrant.status in statuses]

    def entry_of(self, player):
        return next((entry for entry, own in self.entrants.items() if own.player == player), None)

    def bring_back(self, entry, status):
        """They take their place back from any substitute."""
        self.entrants[entry].status = status
        for other in self.entrants.values():
            if other.stands_for == entry:
                other.stands_for = None
        self.touch()

    def latest_round(self, entry, up_to=None):
        return max((each.number for each in self.rounds[:up_to] if entry in each.seated), default=0)

    def touch(self):
        if self.draft:
            self.draft.untouched = False
