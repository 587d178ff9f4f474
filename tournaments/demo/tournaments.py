"""The example club's two tournaments: one finished, and one in its second round."""

from datetime import timedelta
from random import Random
from typing import Any

from django.utils import timezone

from tournaments.demo.games import AUTHOR, simulate
from tournaments.entries.entering import enter_players, keep_apart
from tournaments.entries.penalties import penalise
from tournaments.models import Round, Stage, Tournament
from tournaments.organising.setup import create_tournament, finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.rounds.draws import draw_round
from tournaments.rounds.transitions import end_round, publish_round
from tournaments.tables.board import board

NAMES = (
    *("An", "Bình", "Chi", "Dũng", "Giang", "Thu Hà", "Khoa", "Lan"),
    *("Minh", "Ngọc", "Phúc", "Quỳnh", "Sơn", "Thảo", "Tuấn", "Vy"),
)
_GAMES = 3


def finished_tournament(random: Random) -> None:
    tournament = _tournament(
        NAMES[:14],
        StagePlan(Stage.Kind.ROTATION, 2, games=_GAMES),
        StagePlan(Stage.Kind.FINAL, cut=4, games=_GAMES),
        name="Simulated Tết Cup",
        date=timezone.localdate() - timedelta(days=10),
        rules="southern",
        entry_fee="10",
        prizes=["50%", "30%", "20%"],
    )
    first, second = tournament.entries.order_by("pk")[:2]
    keep_apart(entry=first, other=second, author=AUTHOR)
    penalise(entry=second, points="1", reason="Late for round 1", author=AUTHOR)
    for number in (1, 2, 3):
        _play(_published(tournament, number), random)
    finish_tournament(tournament=tournament, author=AUTHOR)


def live_tournament(random: Random) -> None:
    tournament = _tournament(
        NAMES[1:], StagePlan(Stage.Kind.SWISS, 3, games=_GAMES), name="Simulated Sunday Swiss"
    )
    _play(_published(tournament, 1), random)
    for number, state in enumerate(board(_published(tournament, 2)).tables):
        simulate(state.session, random, games=_GAMES - number % _GAMES)


def _tournament(names: tuple[str, ...], *stages: StagePlan, **options: Any) -> Tournament:
    tournament = create_tournament(stages=stages, shared=True, seed=13, author=AUTHOR, **options)
    enter_players(tournament=tournament, players=map(player_called, names), author=AUTHOR)
    return tournament


def _published(tournament: Tournament, number: int) -> Round:
    round = draw_round(tournament=tournament, number=number, author=AUTHOR)
    publish_round(round=round, author=AUTHOR)
    return round


def _play(round: Round, random: Random) -> None:
    for state in board(round).tables:
        simulate(state.session, random, games=_GAMES)
    end_round(round=round, author=AUTHOR)
