"""The next thing to do at a tournament, which Today shows."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import Count, Q

from tournaments.models import Dispute, Entry, Tournament
from tournaments.rounds.changing import latest_round
from tournaments.rounds.disputes import open_disputes
from tournaments.rounds.schedule import NextRound, is_out_of_date, next_round
from tournaments.standings.results import Results, results_of
from tournaments.tables.board import Board, board_to_show


class Step(StrEnum):
    ADD_PLAYERS = auto()
    CHECK_IN = auto()
    DRAW = auto()
    DRAW_AGAIN = auto()
    PUBLISH = auto()
    PLAY = auto()
    SETTLE_DISPUTE = auto()
    CONFIRM = auto()
    END_ROUND = auto()
    FINISH = auto()
    DONE = auto()


class Agenda(NamedTuple):
    step: Step
    results: Results
    board: Board | None
    """Of the latest round, draft or not."""
    coming: NextRound | None
    disputes: list[Dispute]
    """Those that are open, of any round."""
    present: int
    expected: int


def agenda(tournament: Tournament, results: Results | None = None) -> Agenda:
    results, latest = results or results_of(tournament), latest_round(tournament)
    counts = tournament.entries.aggregate(
        present=Count("pk", filter=Q(status=Entry.Status.PRESENT)),
        expected=Count("pk", filter=Q(status=Entry.Status.EXPECTED)),
    )
    coming = next_round(tournament, results)
    day = Agenda(
        Step.DONE,
        results,
        board_to_show(latest) if latest else None,
        coming,
        list(open_disputes(tournament)),
        **counts,
    )
    return day if tournament.finished else day._replace(step=_step(day))


def _step(day: Agenda) -> Step:
    if day.disputes:
        return Step.SETTLE_DISPUTE
    if day.board and day.board.round.is_live:
        return _step_in_play(day.board)
    if day.board and day.board.round.is_draft and not is_out_of_date(day.board.round, day.results):
        return Step.PUBLISH
    can_draw, begun = day.coming and len(day.coming.field) > 1, day.results.phases[0].rounds
    if can_draw and day.board and day.board.round.is_draft:
        return Step.DRAW_AGAIN
    if begun:
        return Step.DRAW if can_draw else Step.FINISH
    if day.expected:
        return Step.CHECK_IN
    return Step.DRAW if can_draw else Step.ADD_PLAYERS


def _step_in_play(now: Board) -> Step:
    if now.playing:
        return Step.PLAY
    return Step.CONFIRM if now.unconfirmed else Step.END_ROUND
