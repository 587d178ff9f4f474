"""The next thing to do at a tournament, which Today shows."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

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


@dataclass
class Agenda:
    """Most of the day a round is in play, and nothing asks for what follows it."""

    tournament: Tournament
    results: Results
    board: Board | None
    """Of the latest round, draft or not."""
    disputes: list[Dispute]
    """Those that are open, of any round."""

    @cached_property
    def step(self) -> Step:
        return Step.DONE if self.tournament.finished else _step(self)

    @cached_property
    def coming(self) -> NextRound | None:
        return next_round(self.tournament, self.results)

    @cached_property
    def present(self) -> int:
        return self.tournament.entries.filter(status=Entry.Status.PRESENT).count()

    @cached_property
    def expected(self) -> int:
        return self.tournament.entries.filter(status=Entry.Status.EXPECTED).count()


def agenda(tournament: Tournament, results: Results | None = None) -> Agenda:
    results, latest = results or results_of(tournament), latest_round(tournament)
    board = board_to_show(latest) if latest else None
    return Agenda(tournament, results, board, list(open_disputes(tournament)))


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
