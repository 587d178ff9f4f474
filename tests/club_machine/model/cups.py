"""A tournament: who is in it, and what has happened so far."""

from dataclasses import dataclass, field
from fractions import Fraction

from tests.club_machine.model.tables import Table

EXPECTED, PRESENT, WITHDRAWN = "expected", "present", "withdrawn"


@dataclass
class Entrant:
    player: int
    status: str
    pays_fee: bool = True
    stands_for: int | None = None
    """Whose place this substitute takes at the next cut."""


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


@dataclass
class Draft:
    rests_on: tuple
    """The settings and wishes that it was drawn under."""
    untouched: bool = True
    """Whether nothing has happened since that could put it out of date."""


@dataclass
class Cup:
    id: int
    settings: dict
    entrants: dict = field(default_factory=dict)
    rounds: list = field(default_factory=list)
    """Those that are published."""
    draft: Draft | None = None
    apart: set = field(default_factory=set)
    penalties: list = field(default_factory=list)
    disputes: list = field(default_factory=list)
    finished: bool = False

    @property
    def path(self):
        return f"tournaments/{self.id}/"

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
        return self.settings["remainder"], frozenset(self.apart)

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

    def latest_round(self, entry, up_to=None):
        return max((each.number for each in self.rounds[:up_to] if entry in each.seated), default=0)

    def touch(self):
        if self.draft:
            self.draft.untouched = False
