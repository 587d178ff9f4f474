"""Where each table of a round stands."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache, cached
from django.db.models import Count, OuterRef, QuerySet, Subquery

from replays.models import Game
from replays.prepared import Argument, first, prepared
from tournaments.common.limits import MAX_GAMES
from tournaments.models import (
    Dispute,
    Entry,
    Round,
    Seat,
    SeatChange,
    Session,
    Table,
    in_seat_order,
)
from tournaments.tables.checks import table_of
from tournaments.tables.progress import Done, Progress, deadline_of, in_words, why_done
from tournaments.tables.seats import table_size

CONFIRMATIONS = 2
"""A table link has no name on it, so the one who recorded may be either of the two."""

_AtTable = TypeVar("_AtTable", Seat, Dispute, SeatChange)
_EVERY_TABLE = 1, 2**15 - 1

_shown: "LRUCache[tuple[int, int], TableState | None]" = LRUCache(600)
"""By the session and its revision."""
_lock = Lock()


class TableState(NamedTuple):
    table: Table
    seats: list[Seat]
    """Of those who are at the table now, in order of play."""
    progress: Progress
    deadline: datetime | None
    why_done: Done | None
    confirmed: bool
    every_seat: list[Seat]
    """With those who have left, or are yet to join."""
    disputes: list[Dispute]
    changes: list[SeatChange]

    @property
    def played(self) -> int:
        return self.progress.played

    @property
    def game_number(self) -> int:
        """Of the game in hand, not counting void ones."""
        return self.played + 1

    @property
    def done(self) -> bool:
        return self.why_done is not None

    @property
    def clock_runs(self) -> bool:
        return self.deadline is not None and not self.done

    @property
    def unconfirmed(self) -> bool:
        return self.done and not self.confirmed

    @property
    def awaits_acceptance(self) -> bool:
        return self.unconfirmed and not self.open_disputes

    @property
    def done_in_words(self) -> str:
        return in_words(self.why_done, self.table.round) if self.why_done else ""

    @property
    def open_disputes(self) -> list[Dispute]:
        return [each for each in self.disputes if each.settled_at is None]

    @property
    def changes_to_come(self) -> list[SeatChange]:
        return [each for each in self.changes if each.from_game > self.progress.over]

    @property
    def changes_shown(self) -> list[SeatChange]:
        """Those that the seats do not show yet, and that this round will come to."""
        games, seated = self.table.round.games, {seat.entry for seat in self.seats}
        left = games - self.played if games else MAX_GAMES - self.progress.over
        return [
            each
            for each in ([] if self.done else self.changes_to_come)
            if each.from_game <= self.progress.over + left
            and (
                each.from_game > self.progress.over + 1
                or each.leaver in seated
                or each.newcomer not in {None, *seated}
            )
        ]

    @property
    def staying(self) -> set[int | None]:
        """The entries who are at the table once every change has been made."""
        entries: set[int | None] = {seat.entry_id for seat in self.seats}
        for change in self.changes_to_come:
            entries = entries - {change.leaver_id} | {change.newcomer_id}
        return entries - {None}

    @property
    def has_free_seat(self) -> bool:
        goes_on = self.why_done in (None, Done.ALONE)
        return goes_on and len(self.staying) < table_size(self.table.round)

    @property
    def session(self) -> Session:
        assert self.table.session, "A draft has no sessions."
        return self.table.session


class Board(NamedTuple):
    round: Round
    tables: list[TableState]
    sitting_out: list[Seat]
    deadline: datetime | None

    @property
    def playing(self) -> list[TableState]:
        return [state for state in self.tables if not state.done]

    @property
    def unconfirmed(self) -> list[TableState]:
        return [state for state in self.tables if state.unconfirmed]

    @property
    def in_play(self) -> bool:
        return self.round.is_live and bool(self.playing)

    @property
    def awaits_clock(self) -> bool:
        return bool(self.round.minutes) and self.deadline is None

    @property
    def is_later_draft(self) -> bool:
        """Whether it is a draft in which opponents could meet again."""
        return self.round.is_draft and self.round.number > 1

    @property
    def by_name(self) -> list[tuple[Seat, int]]:
        """With each seat's number at its table."""
        groups = [*(state.seats for state in self.tables), self.sitting_out]
        seats = [(seat, number) for group in groups for number, seat in enumerate(group, 1)]
        return sorted(seats, key=lambda each: each[0].entry.player.order)

    def free_for(self, entry: Entry) -> list[Table]:
        """Where a player who has no seat now could join in."""
        own = [s for s in self.tables if any(seat.entry == entry for seat in s.every_seat)]
        return [
            s.table for s in own or self.tables if s.has_free_seat and entry.pk not in s.staying
        ]


def board(round: Round) -> Board:
    return _board(round, _states(round, *_EVERY_TABLE))


def board_to_show(round: Round) -> Board:
    """For the pages of a whole hall. It reads only the tables that have changed, but for plays."""
    if round.is_draft:
        return board(round)
    keys = {number: (pk, revision) for number, pk, revision in _revisions(round.pk)}
    with _lock:
        states = {number: _shown[key] for number, key in keys.items() if key in _shown}
    changed = keys.keys() - states.keys()
    few = len(changed) <= len(keys) // 10
    for span in [(number, number) for number in changed] if few else [_EVERY_TABLE]:
        for each in _states(round, *span):
            with _lock:
                states[each.table.number] = _shown[each.session.pk, each.session.revision] = each
    return _board(round, [state for number in keys if (state := states.get(number))])


def state_at(round: Round, number: int) -> TableState | None:
    return first(_states(round, number, number))


def state_of(table: Table) -> TableState:
    return _states(table.round, table.number, table.number)[0]


@cached(_shown, key=attrgetter("pk", "revision"), lock=_lock)
def state_to_show(session: Session) -> TableState | None:
    """None on a club night. Its log is not kept up with the plays of a game."""
    table = table_of(session)
    return state_of(table) if table else None


def _board(round: Round, states: list[TableState]) -> Board:
    return Board(round, states, _sitting_out(round.pk), deadline_of(round))


def _states(round: Round, low: int, high: int) -> list[TableState]:
    """Of the tables with those numbers, and between."""
    tables = _tables(round.pk, low, high)
    for table in tables:
        table.round = round
    seats = _by_table(_seats(round.pk, low, high), tables)
    disputes = _by_table(_disputes(round.pk, low, high), tables)
    changes = _by_table(_changes(round.pk, low, high), tables)
    return [_state(t, seats[t.pk], disputes[t.pk], changes[t.pk]) for t in tables]


def _by_table(rows: Iterable[_AtTable], tables: list[Table]) -> dict[int, list[_AtTable]]:
    by_pk, grouped = {table.pk: table for table in tables}, defaultdict(list)
    for row in rows:
        if table := by_pk.get(row.table_id or 0):
            row.table = table
            grouped[table.pk].append(row)
    return grouped


@prepared
def _tables(round: Argument, low: Argument, high: Argument) -> QuerySet[Table]:
    over = Game.objects.filter(log=OuterRef("session__log"), over=True).values("log")
    tables = Table.objects.filter(round=round, number__range=(low, high))
    return tables.select_related("session__log").annotate(
        over=Subquery(over.annotate(n=Count("pk")).values("n")),
        played=Subquery(over.filter(void=False).annotate(n=Count("pk")).values("n")),
    )


def _at_tables(rows: QuerySet[_AtTable]) -> Callable[..., list[_AtTable]]:
    return prepared(
        lambda round, low, high: rows.filter(table__round=round, table__number__range=(low, high))
    )


_seats = _at_tables(in_seat_order(Seat.objects.select_related("entry__player")))
_disputes = _at_tables(Dispute.objects.select_related("entry__player"))
_changes = _at_tables(SeatChange.objects.select_related("leaver__player", "newcomer__player"))


@prepared
def _sitting_out(round: Argument) -> QuerySet[Seat]:
    return Seat.objects.select_related("entry__player").filter(round=round, table=None)


@prepared
def _revisions(round: Argument) -> QuerySet[Table, tuple[int, int, int]]:
    return Table.objects.filter(round=round).values_list("number", "session", "session__revision")


def _state(
    table: Any, every_seat: list[Seat], disputes: list[Dispute], changes: list[SeatChange]
) -> TableState:
    round, log = table.round, table.session and table.session.log
    seats = [seat for seat in every_seat if seat.position]
    progress = Progress(table.over or 0, table.played or 0, closed=bool(log and log.closed))
    agreed = sum(seat.confirmed_seq == log.seq for seat in every_seat) if log else 0
    vouched = agreed >= CONFIRMATIONS or bool(log and table.accepted_seq == log.seq)
    return TableState(
        table=table,
        seats=seats,
        progress=progress,
        deadline=deadline_of(round, table.extra_minutes),
        why_done=why_done(table, progress, seated=len(seats)) if log else None,
        confirmed=vouched or not round.tournament.needs_confirmation or round.has_ended,
        every_seat=every_seat,
        disputes=disputes,
        changes=changes,
    )
