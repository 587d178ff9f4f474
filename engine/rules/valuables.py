"""The 2s and bombs that chops and leftovers put a price on."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, TypeAlias

from engine.cards import DECK, TWO, Card, by_rank, card_of, is_red
from engine.combinations import QUAD, Combination, Shape, pairs
from engine.messages.remarks import gettext_noop as _

Valuables: TypeAlias = tuple[str, ...]
Prices: TypeAlias = Mapping[str, int]

BLACK_TWO: Final = _("black 2")
RED_TWO: Final = _("red 2")
THREE_PAIRS: Final = _("3 pairs")
FOUR_OF_A_KIND: Final = _("quad")
FOUR_PAIRS: Final = _("4 pairs")

AMOUNT_FOR: Final = {
    BLACK_TWO: "black_two",
    RED_TWO: "red_two",
    THREE_PAIRS: "three_pairs",
    FOUR_OF_A_KIND: "quad",
    FOUR_PAIRS: "four_pairs",
}
"""Every valuable, and the option that prices it."""
BOMB_NAMES: Final[dict[Shape, str]] = {
    pairs(3): THREE_PAIRS,
    QUAD: FOUR_OF_A_KIND,
    pairs(4): FOUR_PAIRS,
}
_TWOS: Final = DECK[card_of(TWO, 0) :]
_SIZES: Final = {BLACK_TWO: 1, RED_TWO: 1} | {
    name: shape.size for shape, name in BOMB_NAMES.items()
}


def price(valuables: Iterable[str], prices: Prices) -> int:
    return sum(prices[valuable] for valuable in valuables)


def could_be(valuables: Valuables, *, within: int = len(DECK)) -> bool:
    """Whether one deck has all of these, in at most `within` cards."""
    counts = Counter(valuables)
    size = sum(_SIZES[valuable] for valuable in valuables)
    return counts[BLACK_TWO] <= 2 and counts[RED_TWO] <= 2 and size <= within


def in_play(combination: Combination, prices: Prices) -> Valuables:
    """What a bombed play is charged as."""
    if combination.shape in BOMB_NAMES:
        return (BOMB_NAMES[combination.shape],)
    return in_hand(combination.cards, prices)


def in_hand(cards: Iterable[Card], prices: Prices) -> Valuables:
    """The 2s, and the dearest set of bombs that hold no 2 and share no card."""
    ranks = by_rank(cards)
    bombs = tuple((shape, prices[name]) for shape, name in BOMB_NAMES.items() if name in prices)
    _worth, dearest = _dearest_bombs(tuple(map(len, ranks[:TWO])), bombs)
    return twos_in(ranks[TWO]) + dearest


def twos_in(cards: Iterable[Card]) -> Valuables:
    return tuple(RED_TWO if is_red(card) else BLACK_TWO for card in sorted(cards) if card in _TWOS)


@lru_cache(maxsize=4096)
def _dearest_bombs(
    counts: tuple[int, ...], bombs: tuple[tuple[Shape, int], ...]
) -> tuple[int, Valuables]:
    if sum(counts) < QUAD.size:
        return 0, ()
    choices = [_dearest_bombs(counts[1:], bombs)]
    for shape, worth in bombs:
        width, length = shape
        if len(counts) >= length and min(counts[:length]) >= width:
            rest = (*(count - width for count in counts[:length]), *counts[length:])
            more, others = _dearest_bombs(rest, bombs)
            choices.append((worth + more, (BOMB_NAMES[shape], *others)))
    return max(choices, key=lambda choice: choice[0])
