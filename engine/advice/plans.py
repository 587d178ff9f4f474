"""The best way to split a hand into combinations."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from engine.cards import ACE, SUITS, TWO, Card, Cards, by_rank, rank_of, without
from engine.combinations import QUAD, SINGLE, Combination, Shape
from engine.rules.rule_set import Rules

KINDS: Final = ("single", "pair", "triple", "run of 3", "run of 4", "longer run", "bomb")
_BOMB: Final = KINDS.index("bomb")


class Plan(NamedTuple):
    cost: int
    fewest: int
    """The fewest plays that empty the hand, which this plan may exceed to keep strong cards."""
    combinations: tuple[Combination, ...]


def kind_of(shape: Shape) -> int:
    if shape.width == 1 and shape.length > 1:
        return min(shape.length, 5)
    return shape.width - 1 if shape.length == 1 and shape != QUAD else _BOMB


@cache
def cost_of(shape: Shape, rank: int) -> int:
    """About 100 for a play that needs a lead, and less for one that is likely to win it back."""
    if kind_of(shape) == _BOMB:
        return 10
    if shape == SINGLE:
        return {TWO: -20, ACE: 55, ACE - 1: 80}.get(rank, 112 - 2 * rank)
    if shape.length == 1:
        return {TWO: -10, ACE: 30, ACE - 1: 55}.get(rank, 115 - 10 * shape.width - 3 * rank)
    return max(30, 125 - 10 * shape.length - 3 * rank)


def suits_with(card: Card, shape: Shape, rules: Rules) -> int:
    """As bits, the suits that go with the card in a combination, or in an answer to it."""
    trait = rules.suit_table.shared.get(shape)
    suits = range(len(SUITS))
    return sum(1 << suit for suit in suits if not trait or trait.of(suit) == trait.of(card))


def plan(cards: Cards, rules: Rules) -> Plan:
    return Planner(rules).plan(cards)


class Planner:
    """Remembers its plans, since the hands after a player's moves share most of their parts."""

    def __init__(self, rules: Rules) -> None:
        self._shapes = [
            (
                shape,
                TWO if rules.may_end_in_two(shape) else ACE,
                [suits_with(suit, shape, rules) for suit in range(len(SUITS))],
            )
            for shape in sorted(rules.shapes)
        ]
        self._plans: dict[Cards, Plan] = {(): Plan(0, 0, ())}

    def plan(self, cards: Cards) -> Plan:
        if cards not in self._plans:
            options = [
                (first, self.plan(tuple(without(cards, first.cards))))
                for first in self._with_lowest(cards)
            ]
            costs = [cost_of(first.shape, rank_of(first.high)) + r.cost for first, r in options]
            first, rest = options[costs.index(cost := min(costs))]
            fewest = 1 + min(rest.fewest for _, rest in options)
            self._plans[cards] = Plan(cost, fewest, (first, *rest.combinations))
        return self._plans[cards]

    def _with_lowest(self, cards: Cards) -> Iterator[Combination]:
        """One combination of each shape that takes the lowest card, in the lowest suits."""
        ranks = by_rank(cards)
        low, suit = divmod(cards[0], len(SUITS))
        lacking = None
        for shape, highest, suits in self._shapes:
            width, length = shape
            if width > len(ranks[low]):
                return
            if width == lacking or low + length - 1 > highest:
                continue
            taken = [
                card
                for held in ranks[low : low + length]
                for card in [card for card in held if suits[suit] >> card % 4 & 1][:width]
            ]
            if len(taken) == width * length:
                yield Combination(shape, tuple(taken))
            elif length > 1:
                lacking = width
