"""How many answers to a play the opponents can be expected to hold.

All of it is in whole numbers, so that every machine gives the same advice.
"""

from bisect import bisect_right
from functools import cache, lru_cache
from math import comb
from typing import Final

from engine.advice.plans import suits_with
from engine.advice.positions import Opponent, Position
from engine.cards import RANKS, TWO, Card, by_rank, rank_of, suit_of
from engine.combinations import SINGLE, Shape

ONE: Final = 4096
STEPS: Final = (
    1,
    *(round(ONE * n) for n in (0.04, 0.12, 0.25, 0.45, 0.7, 1.05, 1.6, 2.4, 3.5, 5, 7.5, 11, 16)),
)
LEVELS: Final = len(STEPS) + 1
_ANY_SUIT: Final = 0b1111


def level(danger: int) -> int:
    """From 0, for a play that cannot be beaten."""
    return bisect_right(STEPS, danger)


@lru_cache(maxsize=4096)
def chance(wanted: int, copies: int, held: int, unseen: int) -> int:
    """That a hand of `held` of the `unseen` cards has at least `wanted` of the `copies`."""
    if max(copies, held) > unseen:
        return 0
    enough = range(wanted, min(copies, held) + 1)
    ways = sum(comb(copies, n) * comb(unseen - copies, held - n) for n in enough)
    return ways * ONE // comb(unseen, held)


class Dangers:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._rules = position.trick.rules
        self._ranks = by_rank(position.unseen)
        self.each = cache(self._each)

    def level(self, shape: Shape, high: Card) -> int:
        return level(sum(self.each(shape, high)))

    def _each(self, shape: Shape, high: Card) -> list[int]:
        """For each opponent, the ranks at which they are expected to have an answer."""
        rules, table = self._rules, self._rules.bomb_table
        bombs = table.against(shape) if rank_of(high) == TWO else table.on_any.get(shape, set())
        suits = suits_with(high, shape, rules)
        return [
            self._like_for_like(opponent, shape, suits, high)
            + sum(self._answers(opponent, b, _ANY_SUIT, -1) for b in bombs if b in rules.shapes)
            for opponent in self._position.opponents
        ]

    def _like_for_like(self, opponent: Opponent, shape: Shape, suits: int, high: Card) -> int:
        answers = self._answers(opponent, shape, suits, high)
        let_go = opponent.passed_on.get(shape, high + 1) <= high
        in_doubt = opponent.count < len(self._position.unseen)
        return answers * 3 // 8 if let_go and in_doubt else answers

    def _answers(self, opponent: Opponent, shape: Shape, suits: int, above: Card) -> int:
        if not 0 < shape.size <= opponent.count:
            return 0
        width, length = shape
        held, unseen = opponent.count, len(self._position.unseen)
        ranks = self._ranks
        if suits != _ANY_SUIT:
            ranks = [[card for card in cards if suits >> suit_of(card) & 1] for cards in ranks]
            ranks[TWO] = self._ranks[TWO] if shape == SINGLE else ranks[TWO]
        end = len(RANKS) if self._rules.may_end_in_two(shape) else TWO
        total = 0
        for last in range(max(above // 4, length - 1), end):
            higher = sum(card > above for card in ranks[last])
            copies = len(ranks[last]) if higher and width > 1 else higher
            likely = chance(width, copies, held, unseen)
            for cards in ranks[last - length + 1 : last]:
                likely = likely * chance(width, len(cards), held, unseen) // ONE
            total += likely
        return total
