"""Builds the self-play simulator with the system's C compiler, and gives it the engine's tables."""

import ctypes
import subprocess
from collections.abc import Sequence
from functools import cache
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.advice.dangers import STEPS, chance
from engine.advice.features import switches
from engine.advice.plans import cost_of, kind_of, suits_with
from engine.cards import RANKS, TWO
from engine.combinations import Shape
from engine.rules.rule_set import Rules, decks_for

STYLES = ("network", "shedder", "lowest", "random", "hoarder", "fewest", "planner")
MOST_EXAMPLES_IN_A_GAME = 4096
_HAND = 20
_SHAPES = [Shape(width, length) for width in range(1, 5) for length in range(1, len(RANKS) + 1)]
_FLAGS = ("-O3", "-march=native", "-ffast-math", "-fPIC")


class Simulator:
    def __init__(self, seed: int) -> None:
        with TemporaryDirectory() as folder:
            source = Path(__file__).with_name("selfplay.c")
            subprocess.run(["cc", *_FLAGS, "-c", source], cwd=folder, check=True)
            subprocess.run(["cc", "-shared", "selfplay.o", "-lm"], cwd=folder, check=True)
            self._library = ctypes.CDLL(f"{folder}/a.out")
        self._library.set_seed(ctypes.c_uint64(seed))
        self._fill("steps", np.array(STEPS, np.int32))
        every = product(range(105), range(_HAND + 1), range(1, 5), range(9))
        chances = [chance(wanted, copies, held, unseen) for unseen, held, wanted, copies in every]
        self._fill("chances", np.array(chances, np.int16))
        self.sizes = list((ctypes.c_int * 5).in_dll(self._library, "sizes"))
        features = ("features", np.uint8, self.sizes[0])
        self.example = np.dtype([features, ("head", np.uint8), ("share", np.float32)], align=True)
        numbers = [(name, np.int32) for name in ("seat", "stacks", "size")]
        self._line = np.dtype([*numbers, ("cards", np.int32, _HAND), features], align=True)

    def use(self, layers: Sequence[NDArray[np.float32]]) -> None:
        self._fill("network", np.concatenate([layer.ravel() for layer in layers]))

    def play(
        self,
        rules: Rules,
        seated: int,
        opponents: str | None,
        wanted: int,
        *,
        explore: float = 0,
        trace: float = 1,
    ) -> tuple[NDArray[Any], float]:
        """At least `wanted` examples, and the network's mean points. None mixes the opponents."""
        examples = np.empty(wanted + MOST_EXAMPLES_IN_A_GAME, self.example)
        score = np.zeros(2)
        count = self._library.self_play(
            _tables(rules, seated).ctypes,
            STYLES.index(opponents) if opponents else -1,
            ctypes.c_float(explore),
            ctypes.c_float(trace),
            examples.ctypes,
            wanted,
            score.ctypes,
        )
        return examples[:count], score[1] / score[0]

    def play_out_gaps(self, rules: Rules, seated: int, count: int, deals: int) -> NDArray[Any]:
        """For random moves that were not advised: the `Gap` of checks.h."""
        names = ("still_in", "estimated", "as_dealt", "mean", "variance")
        gaps = np.zeros(count, [(name, np.float32) for name in names])
        for number in range(count):
            self._library.play_out_gap(_tables(rules, seated).ctypes, deals, gaps[number:].ctypes)
        return gaps

    def random_game(self, rules: Rules, seated: int) -> tuple[NDArray[Any], list[int]]:
        """The hands and then the moves, and each seat's points."""
        lines, points = np.zeros(MOST_EXAMPLES_IN_A_GAME, self._line), np.zeros(seated, np.int32)
        count = self._library.random_game(
            _tables(rules, seated).ctypes, lines.ctypes, points.ctypes
        )
        return lines[:count], points.tolist()

    def _fill(self, name: str, values: NDArray[Any]) -> None:
        target = ctypes.c_char.in_dll(self._library, name)
        ctypes.memmove(ctypes.addressof(target), values.ctypes.data, values.nbytes)


@cache
def _tables(rules: Rules, seated: int) -> NDArray[np.int32]:
    """The `Rules` of game.h."""
    bombs = rules.bomb_table
    numbers = [
        seated,
        decks_for(seated),
        rules.hand_size(seated),
        rules.opener_takes_last_card(seated),
        rules.ending == "first_out",
        rules.stacking == "yes",
        rules.freezes,
        rules.opener == "winner",
        rules.opening != "free",
        rules.opening == "lowest_or_pass",
        *switches(rules, seated),
        *((shape in rules.shapes) * (TWO + rules.may_end_in_two(shape)) for shape in _SHAPES),
        *map(kind_of, _SHAPES),
        *(shape in bombs.even_when_led for shape in _SHAPES),
        *map(bombs.allowed_after_passing, _SHAPES),
        *(suits_with(suit, shape, rules) for shape in _SHAPES for suit in range(4)),
        *(cost_of(shape, rank) for shape in _SHAPES for rank in range(len(RANKS))),
        *(
            bomb in falls_to
            for shape in _SHAPES
            for falls_to in (bombs.on_any.get(shape, ()), bombs.against(shape))
            for bomb in _SHAPES
        ),
    ]
    return np.array(numbers, np.int32)
