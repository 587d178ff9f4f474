"""What beats another kind of combination, as one table for each `bombs=` value."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Final

from engine.cards import RANKS
from engine.combinations import PAIR, QUAD, SINGLE, TRIPLE, Combination, Shape, pairs, quads


@dataclass(frozen=True)
class Bombs:
    on_twos: Mapping[Shape, Set[Shape]]
    """What one, two and three 2s fall to."""
    on_any: Mapping[Shape, Set[Shape]] = field(default_factory=dict)
    """What a shape falls to whatever its rank."""
    even_when_led: Set[Shape] = frozenset()
    """Shapes where a higher one is a bomb although the lower one was not."""
    after_passing: Set[Shape] | None = None
    """The bombs open to a player who has passed. None means all of them."""
    ahead_of_turn: Set[Shape] = frozenset()
    extra_shapes: Set[Shape] = frozenset()
    """Combinations that exist only under this table."""

    def is_bomb(self, play: Combination, top: Combination, top_is_bomb: bool) -> bool:
        if play.shape == top.shape:
            return play.high > top.high and (top_is_bomb or top.shape in self.even_when_led)
        if play.shape in self.on_any.get(top.shape, ()):
            return True
        return top.ends_in_two and play.shape in self.on_twos.get(top.shape, ())

    def against(self, top: Shape) -> set[Shape]:
        """The other shapes that can ever beat this one."""
        return {*self.on_any.get(top, ()), *self.on_twos.get(top, ())}

    def allowed_after_passing(self, shape: Shape) -> bool:
        return self.after_passing is None or shape in self.after_passing


def _pairs_from(shortest: int) -> set[Shape]:
    return {pairs(length) for length in range(shortest, len(RANKS) + 1)}


BOMBS: Final[Mapping[str, Bombs]] = {
    "classic": Bombs(on_twos={SINGLE: {QUAD, pairs(3)}, PAIR: {pairs(4)}, TRIPLE: {pairs(5)}}),
    "lu": Bombs(on_twos={SINGLE: {pairs(3)}}, on_any={SINGLE: {QUAD}, PAIR: {QUAD}}),
    "viet-cong": Bombs(
        on_twos={
            SINGLE: {QUAD, pairs(3)},
            PAIR: {pairs(5), quads(2)},
            TRIPLE: {pairs(7), quads(3)},
        },
        extra_shapes={quads(2), quads(3)},
    ),
    "thirteen": Bombs(
        on_twos={SINGLE: {QUAD, *_pairs_from(3)}, PAIR: _pairs_from(4), TRIPLE: _pairs_from(5)}
    ),
    "southern": Bombs(
        on_twos={SINGLE: {QUAD, pairs(3), pairs(4)}, PAIR: {QUAD, pairs(4)}},
        on_any={pairs(3): {QUAD, pairs(4)}, QUAD: {pairs(4)}},
        even_when_led={pairs(3), QUAD, pairs(4)},
        after_passing={pairs(4)},
        ahead_of_turn={pairs(4)},
    ),
    "northern": Bombs(on_twos={SINGLE: {QUAD}}, even_when_led={QUAD}),
}
