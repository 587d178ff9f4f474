"""Setting up and playing the example club's tournaments."""

from collections.abc import Sequence
from random import Random
from typing import Any

from tournaments.demo.games import AUTHOR, simulate
from tournaments.entries.entering import enter_players
from tournaments.models import Round, Stage, Tournament
from tournaments.organising.setup import create_tournament, finish_tournament
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.rounds.draws import draw_round
from tournaments.rounds.score_sheets import key_in
from tournaments.rounds.transitions import end_round, publish_round
from tournaments.tables.board import TableState, board

GAMES = 3


def set_up(names: Sequence[str], *stages: StagePlan, **options: Any) -> Tournament:
    tournament = create_tournament(stages=stages, shared=True, seed=13, author=AUTHOR, **options)
    enter_players(tournament=tournament, players=map(player_called, names), author=AUTHOR)
    return tournament


def play_out(tournament: Tournament, random: Random, *, rounds: int) -> None:
    for number in range(1, rounds + 1):
        play(published(tournament, number), random)
    finish_tournament(tournament=tournament, author=AUTHOR)


def published(tournament: Tournament, number: int) -> Round:
    round = draw_round(tournament=tournament, number=number, author=AUTHOR)
    publish_round(round=round, author=AUTHOR)
    return round


def play(round: Round, random: Random) -> None:
    """Only a final is kept play by play, since a score sheet is much quicker to make."""
    for state in board(round).tables:
        if round.stage.kind == Stage.Kind.FINAL:
            simulate(state.session, random, games=GAMES)
        else:
            _key_in_sheet(state, random)
    end_round(round=round, author=AUTHOR)


def _key_in_sheet(state: TableState, random: Random) -> None:
    names = [str(seat.entry) for seat in state.seats]
    lines = (f"Result {', '.join(random.sample(names, len(names)))}" for _ in range(GAMES))
    key_in(session=state.session, text="\n".join(lines), seq=state.session.log.seq, author=AUTHOR)
