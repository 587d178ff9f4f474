"""Picks one need from each list, so that together they fit in what is free.

Counts are packed into one integer, a byte each, so that a need is tried in one subtraction. In
what is free, each byte's top bit is set, and stays set unless the count falls below zero.
"""

from collections.abc import Sequence
from typing import Final, TypeAlias

PATIENCE: Final = 60_000
"""How many needs may be tried for one question. It is a count, so every machine answers alike."""

_Open: TypeAlias = list[tuple[int, Sequence[int]]]


class GaveUp(Exception):
    """Neither an answer was found, nor proof that there is none."""


class Search:
    def __init__(self, patience: int = PATIENCE) -> None:
        self._patience = patience
        self._picked: list[int] = []
        self._failures: list[int] = []
        self._top_bits = 0

    def pick(self, lists: Sequence[Sequence[int]], free: int, top_bits: int) -> list[int] | None:
        """Earlier needs in a list are tried first. `top_bits` has the bytes that they touch."""
        self._picked, self._failures = [0] * len(lists), [1] * len(lists)
        self._top_bits = top_bits
        return self._picked if self._fill(list(enumerate(lists)), free) else None

    def _fill(self, lists: _Open, free: int) -> bool:
        bits, picked, failures = self._top_bits, self._picked, self._failures
        forced = True
        while forced and lists:
            if self._patience < 0:
                raise GaveUp
            forced, before, lists = False, lists, []
            for number, needs in before:
                self._patience -= len(needs) + 2
                fitting = [need for need in needs if (free - need) & bits == bits]
                if not fitting:
                    failures[number] += 1
                    return False
                if len(fitting) == 1:
                    picked[number], free, forced = fitting[0], free - fitting[0], True
                else:
                    lists.append((number, fitting))
        if not lists:
            return True
        # What has few choices left, or has often been left with none, is settled first.
        hardest = min(lists, key=lambda each: len(each[1]) / failures[each[0]])
        lists.remove(hardest)
        number, needs = hardest
        for need in needs:
            picked[number] = need
            if self._fill(lists, free - need):
                return True
        return False
