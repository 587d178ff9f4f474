"""The simulator that trains the network plays the engine's game, and sees it as advice does."""

import shutil
from random import Random

import pytest

from engine import Rules
from engine.advice.features import Features
from engine.advice.positions import guess
from engine.advice.sight import Sight
from engine.events import Holds, Pass, Play
from engine.play.game import Game
from engine.play.setup import Ranking, Setup
from engine.rules.rule_set import PRESETS
from training.simulator import Simulator

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("cc"), reason="Training needs a C compiler."),
]

TABLES = [
    *((preset, 4) for preset in PRESETS if preset != "san-jose"),
    ("lu", 2),
    ("lu", 3),
    ("classic, deal=full", 5),
    ("viet-cong", 8),
]


@pytest.fixture(scope="module")
def simulator():
    return Simulator(seed=1)


def game_opened_by(line, rules, seats):
    """Whoever opens with a play has won the game before, so that any play will do."""
    previous = Ranking((seats[line["seat"]],)) if line["size"] else None
    return Game(Setup(rules, seats=seats, previous=previous))


@pytest.mark.parametrize(("rules", "seated"), TABLES)
def test_the_engine_accepts_its_games_and_agrees_on_features_and_points(simulator, rules, seated):
    rules, seats = Rules.parse(rules), tuple("ABCDEFGH"[:seated])
    for _ in range(5):
        lines, points = simulator.random_game(rules, seated)
        game, actions = game_opened_by(lines[seated], rules, seats), []
        for number, line in enumerate(lines):
            player, cards = seats[line["seat"]], tuple(line["cards"][: line["size"]].tolist())
            if number < seated:
                actions.append(Holds(player, cards))
            else:
                mark = "stacks" if line["stacks"] else None
                actions.append(Play(player, cards, mark) if cards else Pass(player))
            game.apply(actions[-1], number)
            if number >= seated and game.hands.count(player):
                position = guess(Sight.of(game, actions, player), Random(0))
                features = Features(position).of(position.hand, position.trick)
                assert features == line["features"].tolist()
        assert [Sight.of(game, actions, player).points for player in seats] == points
