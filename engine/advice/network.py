"""The trained network, run in whole numbers.

Each row of weights is packed side by side into one long integer, so a single multiplication does
the work of a row. That is far faster than a loop, and the same on every machine.
"""

import base64
import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, pairwise
from math import exp
from operator import mul
from typing import Final, NamedTuple

from engine.advice import weights

UNIT: Final = 1024
"""The weight, or the output of a layer, that stands for 1."""
_MIDDLE: Final = 1 << 63
"""Added to each 64-bit sum, so that a negative one borrows nothing from its neighbour."""


class Shares(NamedTuple):
    """How many of the opponents who are still in the player will finish ahead of, from 0 to 1."""

    against_others: float
    """Playing as advised, against the mixture of styles that the network was trained on."""
    among_equals: float
    """When everybody plays as advised."""


class _Layer:
    def __init__(self, rows: list[Sequence[int]], input_unit: int) -> None:
        *matrix, biases = rows
        self._sums = struct.Struct(f"<{len(biases)}Q")
        middle = self._packed([0] * len(biases))
        self._rows = [self._packed(row) - middle for row in matrix]
        self._start = self._packed([bias * input_unit for bias in biases])
        self._input_unit = input_unit

    def __call__(self, inputs: list[int]) -> list[int]:
        products = map(mul, filter(None, inputs), compress(self._rows, inputs))
        sums = self._sums.unpack(sum(products, self._start).to_bytes(self._sums.size, "little"))
        return [(each - _MIDDLE) // self._input_unit for each in sums]

    def _packed(self, row: Sequence[int]) -> int:
        return int.from_bytes(self._sums.pack(*[each + _MIDDLE for each in row]), "little")


def unpack(sizes: Sequence[int], text: str) -> Iterator[list[Sequence[int]]]:
    """Each layer's rows and then its biases, from the text that `training.export` writes."""
    data = zlib.decompress(base64.b64decode(text))
    for inputs, outputs in pairwise(sizes):
        size = 2 * outputs * (inputs + 1)
        yield list(struct.iter_unpack(f"<{outputs}h", data[:size]))
        data = data[size:]


class Network:
    def __init__(self, sizes: Sequence[int], text: str) -> None:
        first, *rest = unpack(sizes, text)
        self._layers = [_Layer(first, 1), *(_Layer(rows, UNIT) for rows in rest)]

    def shares(self, features: list[int]) -> Shares:
        *hidden, last = self._layers
        for layer in hidden:
            features = [each if each > 0 else 0 for each in layer(features)]
        return Shares(*(1 / (1 + exp(-each / UNIT)) for each in last(features)))


@cache
def trained() -> Network:
    return Network(weights.SIZES, weights.TEXT)
