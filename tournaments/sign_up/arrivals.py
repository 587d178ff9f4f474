"""Those who have arrived since the draw, and what the organiser can do for each."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.models import Entry, Round, Seat, SignUp, Table, Tournament
from tournaments.rounds.schedule import next_round
from tournaments.standings.results import Results
from tournaments.tables.board import Board


class NextStep(StrEnum):
    CHECK_IN = auto()
    DRAW_AGAIN = auto()
    SEAT = auto()
    NEXT_DRAW = auto()
    SUBSTITUTE = auto()


class Arrival(NamedTuple):
    entry: Entry
    step: NextStep
    table: Table | None = None
    """Where a seat is free."""


def arrivals(tournament: Tournament, board: Board | None, results: Results) -> list[Arrival]:
    """`board` is of the latest round, draft or not."""
    if board is None or tournament.finished:
        return []
    published = [each for phase in results.phases for each in phase.rounds]
    after_a_cut = any(each.cut for each in (*published, board.round))
    entries = list(_unseated(board.round, published, after_a_cut))
    if not entries:
        return []
    joining = {pk for state in board.tables for pk in state.staying}
    coming = next_round(tournament, results)
    to_be_drawn = set(coming.field if coming else ())
    may_join = board.round.is_live and not after_a_cut
    free = [state.table for state in board.tables if may_join and state.has_free_seat]

    def arrival(entry: Entry) -> Arrival:
        if entry.status == Entry.Status.EXPECTED:
            return Arrival(entry, NextStep.CHECK_IN)
        if free:
            return Arrival(entry, NextStep.SEAT, free.pop(0))
        if entry.pk not in to_be_drawn:
            return Arrival(entry, NextStep.SUBSTITUTE)
        return Arrival(entry, NextStep.DRAW_AGAIN if board.round.is_draft else NextStep.NEXT_DRAW)

    return [arrival(entry) for entry in entries if entry.pk not in joining]


def _unseated(latest: Round, published: list[Round], after_a_cut: bool) -> QuerySet[Entry]:
    """Less those whom a cut left out, and those who were expected and never came."""
    seats = Seat.objects.filter(entry=OuterRef("pk"))
    arrived = Q(status=Entry.Status.PRESENT)
    if published:
        late = SignUp.objects.filter(
            page__tournament=latest.tournament_id, placed_at__gte=published[0].published_at
        )
        arrived |= Q(status=Entry.Status.EXPECTED, player__in=late.values("player"))
    unseated = ~Exists(seats if after_a_cut else seats.filter(round=latest))
    entries = Entry.objects.filter(arrived, unseated, tournament=latest.tournament_id)
    return entries.select_related("player").order_by("pk")
