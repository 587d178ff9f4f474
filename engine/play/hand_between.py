"""A hand part of the way through a game, with all that was learnt of it before and since."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from engine.cards import (
    UNSEEN,
    Card,
    Cards,
    all_exact,
    blurred,
    could_be,
    in_order,
    is_exact,
    seen,
    without,
)


def hand_between(start: Sequence[Card], played: Sequence[Card], later: Sequence[Card]) -> Cards:
    """What is left of `start` after `played`. `later` is what was played or kept after that.

    Each side may know what the other does not. A hand dealt 9♠ 9♥ holds `9?` after playing `9?`,
    and one that later plays a 9 holds it now, whatever unseen cards it has played.
    """
    if all_exact(played):
        return in_order(without(start, played))
    left = _least(start)
    for card in played:
        for each in left if card == UNSEEN else _may_be_the_same(card):
            if each in left:
                left[each] -= 1
    certain = list((left | _least(later)).elements())
    exact = list(filter(is_exact, certain))
    known = [*exact, *without(without(certain, exact), blurred(exact))]
    return in_order([*known, *[UNSEEN] * (len(start) - len(played) - len(known))])


@cache
def _may_be_the_same(card: Card) -> Cards:
    return (*could_be(card), *blurred([card]))


def _least(cards: Sequence[Card]) -> Counter[Card]:
    """How many there are at least of each exact card, and of each rank."""
    return Counter([*filter(is_exact, cards), *blurred(seen(cards))])
