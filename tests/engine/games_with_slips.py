"""Short games, with every hand shown, in which a forced win is let slip."""

from engine import Rules
from engine.endgame.positions import Hindsight
from engine.notation.lines import read_line
from engine.play.setup import Setup
from tests.engine.helpers import spread

SLIP = "An: 4H"
"""Holding 4♥ and 2♥ against one card, An leads the wrong one."""

_TO_THE_SLIP = [
    f"An: holds 3S 4H {spread('6', 'A', 'H')} 2S 2H",
    f"Bình: holds {spread('3', 'Q', 'C')} 4D 9D 2C",
    "An: 3S",
    "Bình: 2C",
    "An: pass",
    f"Bình: {spread('3', 'Q', 'C')}",
    "An: pass",
    "Bình: 4D",
    "An: 2S",
    "Bình: pass",
    f"An: {spread('6', 'A', 'H')}",
    "Bình: pass",
    SLIP,
]
MISSED_WIN = [*_TO_THE_SLIP, "Bình: 9D"]
WON_ANYWAY = [*_TO_THE_SLIP, "Bình: pass", "An: 2H"]

FAILED_TO_BOMB = [
    f"An: holds 3S 4S 4D 5S {spread('7', 'A', 'D')} 2S",
    f"Bình: holds 3C 6S 6C 6D 6H {spread('7', 'A', 'C')}",
    f"Chi: holds 3H 4H 5H {spread('7', '2', 'H')} 2D",
    *["An: 3S", "Bình: 3C", "Chi: pass", "An: pass"],
    *[f"Bình: {spread('7', 'A', 'C')}", "Chi: pass", f"An: {spread('7', 'A', 'D')}", "Bình: pass"],
    *["An: 5S", "Bình: pass", "Chi: pass"],
    *["An: 4S", "Bình: pass", "Chi: 9H", "An: 2S", "Chi: pass", "An: 4D"],
]


def looked_back(lines, seats=("An", "Bình"), rules="classic"):
    events = (read_line(line).event for line in lines)
    return Hindsight(Setup(Rules.parse(rules), seats=seats), enumerate(events))


def events_of(lines):
    return [(number, read_line(line).event) for number, line in enumerate(lines, 1)]
