"""Where each table of a round stands."""

from datetime import datetime
from operator import attrgetter
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Count, OuterRef, Prefetch, Subquery

from replays.models import Game
from tournaments.common.limits import MAX_GAMES
from tournaments.models import Dispute, Entry, Round, Seat, SeatChange, Session, Table
from tournaments.tables.checks import table_of
from tournaments.tables.progress import Done, Progress, deadline_of, in_words, why_done
from tournaments.tables.seats import table_size

CONFIRMATIONS = 2
"""A table link has no name on it, so the one who recorded may be either of the two."""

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
        return [each for each in self.table.disputes.all() if each.settled_at is None]

    @property
    def changes_to_come(self) -> list[SeatChange]:
        return [each for each in self.table.changes.all() if each.from_game > self.progress.over]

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
        own = [s for s in self.tables if any(seat.entry == entry for seat in s.table.seats.all())]
        return [
            s.table for s in own or self.tables if s.has_free_seat and entry.pk not in s.staying
        ]


def board(round: Round, **only: object) -> Board:
    over = Game.objects.filter(log=OuterRef("session__log"), over=True).values("log")
    seats = Seat.objects.select_related("entry__player")
    tables = (
        round.tables.filter(**only)
        .select_related("session__log")
        .prefetch_related(
            Prefetch("seats", seats),
            Prefetch("disputes", Dispute.objects.select_related("entry__player")),
            Prefetch(
                "changes", SeatChange.objects.select_related("leaver__player", "newcomer__player")
            ),
        )
        .annotate(
            over=Subquery(over.annotate(n=Count("pk")).values("n")),
            played=Subquery(over.filter(void=False).annotate(n=Count("pk")).values("n")),
        )
    )
    states = [_state(table, table.over or 0, table.played or 0) for table in tables]
    return Board(round, states, list(seats.filter(round=round, table=None)), deadline_of(round))


def board_to_show(round: Round) -> Board:
    """For the pages of a whole hall. It reads only the tables that have changed, but for plays."""
    if round.is_draft:
        return board(round)
    revisions = dict(round.tables.values_list("session", "session__revision"))
    with _lock:
        states = {key[0]: _shown[key] for key in revisions.items() if key in _shown}
    changed = board(round, session__in=revisions.keys() - states.keys())
    with _lock:
        for each in changed.tables:
            pk = each.session.pk
            states[pk] = _shown[pk, revisions[pk]] = each
    return changed._replace(tables=[state for pk in revisions if (state := states.get(pk))])


def state_of(table: Table) -> TableState:
    return board(table.round, pk=table.pk).tables[0]


@cached(_shown, key=attrgetter("pk", "revision"), lock=_lock)
def state_to_show(session: Session) -> TableState | None:
    """None on a club night. Its log is not kept up with the plays of a game."""
    table = table_of(session)
    return state_of(table) if table else None


def _state(table: Table, over: int, played: int) -> TableState:
    round, log = table.round, table.session and table.session.log
    seats = [seat for seat in table.seats.all() if seat.position]
    progress = Progress(over, played, closed=bool(log and log.closed))
    agreed = sum(seat.confirmed_seq == log.seq for seat in table.seats.all()) if log else 0
    vouched = agreed >= CONFIRMATIONS or bool(log and table.accepted_seq == log.seq)
    return TableState(
        table=table,
        seats=seats,
        progress=progress,
        deadline=deadline_of(round, table.extra_minutes),
        why_done=why_done(table, progress, seated=len(seats)) if log else None,
        confirmed=vouched or not round.tournament.needs_confirmation or round.has_ended,
    )
