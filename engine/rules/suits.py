"""Where suits matter beyond breaking a tie, as one table for each `suits=` value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from engine.cards import RANKS, Card, is_red, rank_of, suit_of
from engine.combinations import PAIR, SINGLE, TRIPLE, Combination, Shape, run
from engine.messages.refusals import Fault


class Trait(NamedTuple):
    """Something about a card, and the faults of getting it wrong."""

    of: Callable[[Card], int]
    mixed: Fault
    not_followed: Fault


@dataclass(frozen=True)
class Suits:
    shared: Mapping[Shape, Trait] = field(default_factory=dict)
    """What all the cards of a combination must have in common."""
    followed: Mapping[Shape, Trait] = field(default_factory=dict)
    """What an answer must repeat, card for card, at a higher rank."""

    def fault_in(self, play: Combination) -> Fault | None:
        trait = self.shared.get(play.shape)
        return trait.mixed if trait and len(set(map(trait.of, play.cards))) > 1 else None

    def fault_on(self, play: Combination, top: Combination) -> Fault | None:
        """Why a higher play of the same shape still does not answer the top one."""
        trait = self.followed.get(top.shape)
        if trait is None or (play.shape == SINGLE and play.ends_in_two):
            return None
        if list(map(trait.of, play.cards)) != list(map(trait.of, top.cards)):
            return trait.not_followed
        return Fault.TOO_LOW if rank_of(play.high) == rank_of(top.high) else None


_SUIT: Final = Trait(suit_of, Fault.MIXED_SUITS, Fault.WRONG_SUIT)
_COLOUR: Final = Trait(is_red, Fault.MIXED_COLOURS, Fault.WRONG_COLOUR)
_NORTHERN: Final = {SINGLE: _SUIT, PAIR: _COLOUR} | {
    run(length): _SUIT for length in range(3, len(RANKS) + 1)
}

SUIT_RULES: Final[Mapping[str, Suits]] = {
    "any": Suits(),
    "follow": Suits(shared=_NORTHERN, followed=_NORTHERN),
    "follow_triples": Suits(shared=_NORTHERN, followed=_NORTHERN | {TRIPLE: _SUIT}),
}
