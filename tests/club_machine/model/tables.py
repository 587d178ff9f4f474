"""A round and its tables: who plays which game, and when a table is done."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction


@dataclass
class Change:
    from_game: int
    leaver: int | None
    newcomer: int | None


@dataclass(eq=False)
class Round:
    number: int
    stage: dict
    cut: bool
    """Whether scores start from nothing here."""
    rules: str
    stake: Fraction
    sitting_out: set
    tables: list = field(default_factory=list)
    drawn_under: tuple = ()
    stood_for: set = field(default_factory=set)
    """Those whose substitutes were drawn in their place."""
    clock_started: datetime | None = None
    ended: bool = False
    has_byes: bool = False
    matches: dict = field(default_factory=dict)
    """In a bracket, the match of each player who was drawn."""

    @property
    def byes(self):
        return self.sitting_out if self.has_byes else set()

    @property
    def players(self):
        return self.sitting_out.union(*(table.players for table in self.tables))

    @property
    def seated(self):
        return self.sitting_out.union(*(table.seated for table in self.tables))

    @property
    def games(self):
        return [game for table in self.tables for game in table.counted]

    def table_of(self, player):
        """Where they sit once every change has been made."""
        return next((table for table in self.tables if player in table.last_seats), None)


@dataclass(eq=False)
class Table:
    round: Round = field(repr=False)
    number: int
    session: int
    drawn: list
    changes: list = field(default_factory=list)
    games: list = field(default_factory=list)
    """Those that have begun, void ones too."""
    over_since: list = field(default_factory=list)
    """Each moment at which something was recorded, and how many games were over then."""
    sheet_reaches: int = 0
    """The last game of a sheet that came after time was up. It too was played in time."""
    extra_minutes: int = 0
    closed: bool = False
    agreed: set = field(default_factory=set)
    """Who has confirmed the results as they stand. None stands for an official."""
    rewritten: bool = False
    """Whether its log has lines of an official's that are not entries of a game."""
    link: str | None = None
    sitting: list = field(default_factory=list)
    """Who was there when it could last play. A table that has stopped keeps them."""

    def seats(self, number, order=None):
        """Who plays that game. `order` is that of the game before, if it is known."""
        seats = list(order or self.drawn)
        for change in self.changes:
            if change.from_game == number or (change.from_game < number and not order):
                at = seats.index(change.leaver) if change.leaver else len(seats)
                seats[at : at + 1] = [change.newcomer] if change.newcomer else []
        return seats

    @property
    def last_seats(self):
        return self.seats(self.after_changes)

    @property
    def players(self):
        return {*self.drawn, *(change.newcomer for change in self.changes)} - {None}

    @property
    def seated(self):
        """Whoever has had a game here, or is to. One who left before their first has no seat."""
        to_come = (self.seats(n) for n in range(self.to_record, self.after_changes + 1))
        return set().union(*(game.seats for game in self.games), *to_come)

    @property
    def deserters(self):
        """Those who stopped the table by leaving at most one player, with a game still due."""
        staying = self.seats(self.to_record)
        timed_out = not self.in_time_for(self.to_record, datetime.max.replace(tzinfo=UTC))
        return self.players - set(staying) if len(staying) < 2 and not timed_out else set()

    @property
    def counted(self):
        return [game for game in self.games if game.counts]

    @property
    def in_hand(self):
        return self.games[-1] if self.games and not self.games[-1].over else None

    @property
    def to_record(self):
        """The number of the game in hand, or else of the next."""
        return len(self.games) + (not self.in_hand)

    @property
    def after_changes(self):
        """From which every change of players has been made."""
        return max([len(self.games) + 1, *(change.from_game for change in self.changes)])

    def usual_game(self, now):
        """From which a change holds if nobody says. One after the last game tells nothing."""
        most, voids = self.round.stage["games"], sum(game.void for game in self.games)
        stopped = not self.in_hand and (self.closed or not self.in_time_for(self.to_record, now))
        earlier = [change.from_game for change in self.changes if not stopped]
        return max([len(self.games) + 1, *(n for n in earlier if not most or n - voids <= most)])

    @property
    def deadline(self):
        if started := self.round.clock_started:
            return started + timedelta(minutes=self.round.stage["minutes"] + self.extra_minutes)
        return None

    def has_room_for(self, number):
        """Whether the round's games and the players allow it, whatever the clock says."""
        voids, most = sum(game.void for game in self.games), self.round.stage["games"]
        return (not most or number - voids <= most) and len(self.seats(number)) > 1

    def in_time_for(self, number, now):
        if not self.deadline or now < self.deadline:
            return True
        over = [0, *(games for moment, games in self.over_since if moment <= self.deadline)]
        return number <= max(over[-1] + 1, self.sheet_reaches)

    def takes(self, number, now):
        return not self.closed and self.has_room_for(number) and self.in_time_for(number, now)

    def done(self, now):
        return not self.in_hand and not self.takes(self.to_record, now)

    def seat_players(self, now):
        if not self.done(now):
            self.sitting = self.seats(self.to_record)

    def results_changed(self, now):
        self.over_since.append((now, sum(game.over for game in self.games)))
        self.agreed.clear()
