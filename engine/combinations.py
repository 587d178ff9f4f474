"""Which sets of cards can be played together, and which is the higher."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Final, NamedTuple

from engine.cards import TWO, Card, Cards, rank_of


class Shape(NamedTuple):
    """`width` cards of each of `length` consecutive ranks."""

    width: int
    length: int

    @property
    def size(self) -> int:
        return self.width * self.length


SINGLE: Final = Shape(1, 1)
PAIR: Final = Shape(2, 1)
TRIPLE: Final = Shape(3, 1)
QUAD: Final = Shape(4, 1)
IRREGULAR: Final = Shape(0, 0)
"""Cards that make no combination. Only a ruling puts them on the table."""


def run(length: int) -> Shape:
    return Shape(1, length)


def pairs(length: int) -> Shape:
    return Shape(2, length)


def quads(length: int) -> Shape:
    return Shape(4, length)


@dataclass(frozen=True, slots=True)
class Combination:
    shape: Shape
    cards: Cards

    @property
    def high(self) -> Card:
        return self.cards[-1]

    @property
    def ends_in_two(self) -> bool:
        return rank_of(self.high) == TWO

    @property
    def is_all_twos(self) -> bool:
        return rank_of(self.cards[0]) == TWO

    def matches(self, other: "Combination") -> bool:
        if other.shape == IRREGULAR:
            return len(self.cards) == len(other.cards)
        return self.shape == other.shape

    def beats(self, other: "Combination") -> bool:
        """Like for like, whatever the suits. `Rules.beats` adds what a rule set says of them."""
        return self.matches(other) and self.high > other.high


@lru_cache(maxsize=8192)
def classify(cards: Cards) -> Combination:
    """The shape that the cards make, whether or not a rule set allows it."""
    ranks = [rank_of(card) for card in cards]
    width = ranks.count(ranks[0])
    length = len(ranks) // width
    regular = ranks == [ranks[0] + step for step in range(length) for _ in range(width)]
    return Combination(Shape(width, length) if regular else IRREGULAR, cards)
