"""The hands that win as they are dealt."""

from collections.abc import Callable, Mapping
from typing import Final

from engine.cards import TWO, Cards, by_rank, is_red
from engine.rules.rule_set import Rules


def _counts(cards: Cards) -> list[int]:
    """How many cards of each rank."""
    return [len(held) for held in by_rank(cards)]


def _four_twos(cards: Cards) -> bool:
    return _counts(cards)[TWO] >= 4


def _four_threes(cards: Cards) -> bool:
    return _counts(cards)[0] >= 4


def _dragon(cards: Cards) -> bool:
    return all(_counts(cards)[:TWO])


def _six_pairs(cards: Cards) -> bool:
    return sum(count // 2 for count in _counts(cards)) >= 6


def _five_pairs_in_a_row(cards: Cards) -> bool:
    counts = _counts(cards)
    return any(min(counts[low : low + 5]) >= 2 for low in range(TWO - 4))


def _one_colour(cards: Cards) -> bool:
    red = sum(map(is_red, cards))
    return max(red, len(cards) - red) >= 13


_WINS: Final[Mapping[str, tuple[Callable[[Cards], bool], ...]]] = {
    "none": (),
    "four_twos": (_four_twos,),
    "southern": (_four_twos, _dragon, _six_pairs, _five_pairs_in_a_row),
}


def wins_instantly(cards: Cards, rules: Rules, *, first_game: bool = False) -> bool:
    hands = [*_WINS[rules.instant_wins]]
    if rules.four_threes == "yes" and first_game:
        hands.append(_four_threes)
    if rules.one_colour == "yes":
        hands.append(_one_colour)
    return rules.has_instant_wins and any(wins(cards) for wins in hands)
