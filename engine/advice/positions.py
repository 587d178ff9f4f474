"""A sight with every card made exact, and the opponents' turns summed up."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from engine.advice.sight import Sight, Turn
from engine.cards import DECK, UNSEEN, Card, Cards, could_be, is_exact, rank_of, without
from engine.combinations import Combination, Shape, classify, run
from engine.events import Player
from engine.play.trick import Move, Top, Trick, following
from engine.rules.rule_set import decks_for


@dataclass(slots=True)
class Opponent:
    player: Player
    count: int
    played: list[Card] = field(default_factory=list)
    passes: int = 0
    passed_on: dict[Shape, Card] = field(default_factory=dict)
    """The lowest play of each shape that they have let go."""
    led: Card | None = None
    """The lowest card of their last lead."""


class Position(NamedTuple):
    player: Player
    hand: Cards
    has_played: bool
    unseen: Cards
    """In the other hands, or not dealt."""
    opponents: list[Opponent]
    """Those who are still in, in the order that they play after the player."""
    trick: Trick


def guess(sight: Sight, random: Random) -> Position:
    """One position that fits the sight. With no half-seen cards, it is the only one."""
    counts = dict(zip(sight.seats, sight.counts, strict=True))
    plays, hand, unseen = _share_out(sight, random)
    others = {player: Opponent(player, counts[player]) for player in sight.seats}
    top = None
    for turn, cards in zip(sight.turns, plays, strict=True):
        other = others[turn.player]
        if turn.move:
            other.played += cards
            other.led = cards[0] if turn.move is Move.LEAD else other.led
            top = Top(turn.player, _combination(turn, cards, top), turn.move is Move.BOMB)
        elif top:
            shape, high = top.combination.shape, top.combination.high
            other.passes += 1
            other.passed_on[shape] = min(high, other.passed_on.get(shape, high))
    passed = dict.fromkeys(sight.passed, 0)
    trick = Trick(sight.seats, sight.rules, sight.turn, set(sight.out), passed, top, sight.lead_due)
    opponents = [others[p] for p in following(sight.seats, sight.player) if p not in sight.out]
    has_played = bool(others[sight.player].played)
    return Position(sight.player, hand, has_played, unseen, opponents, trick)


def after_playing(hand: Cards, cards: Cards) -> tuple[Cards, Cards]:
    """The cards played and those kept. The nearest stands in for one that a guess left out."""
    kept = without(hand, cards)
    played = without(hand, kept)
    for card in without(cards, hand)[: len(kept)]:
        kept.remove(nearest := _nearest(card, kept))
        played.append(nearest)
    return tuple(sorted(played)), tuple(kept)


def _nearest(card: Card, cards: list[Card]) -> Card:
    if card in cards:
        return card
    return min(cards, key=lambda each: abs(rank_of(each) - rank_of(card)))


def _share_out(sight: Sight, random: Random) -> tuple[list[Cards], Cards, Cards]:
    """The cards of each turn, the hand and the unseen cards, which together are the pack."""
    pack, kept = list(DECK * decks_for(len(sight.seats))), list(sight.hand)
    random.shuffle(pack)
    random.shuffle(kept)
    written = [turn.cards for turn in sight.turns]
    own = [turn.cards if turn.player == sight.player else () for turn in sight.turns]
    from_hand = _for_each_card(own, lambda card: _take_from_hand(card, kept))
    groups = [mine or theirs for mine, theirs in zip(from_hand, written, strict=True)]
    *plays, hand = _for_each_card([*groups, tuple(kept)], lambda card: _draw(card, pack))
    return plays, hand, tuple(sorted(pack))


def _for_each_card(groups: list[Cards], choose: Callable[[Card], Card]) -> list[Cards]:
    """Exact cards have the first choice, and unseen ones the last."""
    chosen: list[list[Card]] = [[] for _ in groups]
    wanted = [(card, group) for cards, group in zip(groups, chosen, strict=True) for card in cards]
    for card, group in sorted(wanted, key=lambda each: _doubt(each[0])):
        group.append(choose(card))
    return [tuple(sorted(group)) for group in chosen]


def _take_from_hand(card: Card, hand: list[Card]) -> Card:
    """What is known of a played card, from the play and the hand together."""
    fitting = (each for each in hand if not set(could_be(each)).isdisjoint(could_be(card)))
    held = card if card in hand else min(fitting, key=_doubt, default=_nearest(card, hand))
    hand.remove(held)
    return min(card, held, key=_doubt)


def _draw(card: Card, pack: list[Card]) -> Card:
    pack.remove(drawn := pack[0] if card == UNSEEN else _nearest(card, pack))
    return drawn


def _doubt(card: Card) -> int:
    return len(could_be(card))


def _combination(turn: Turn, cards: Cards, top: Top | None) -> Combination:
    if all(map(is_exact, turn.cards)):
        return classify(turn.cards)
    if UNSEEN not in turn.cards:
        return classify(cards)
    # Nobody saw it, so it is taken for the likeliest kind, and no higher than it had to be.
    if top and turn.move is not Move.LEAD and len(top.combination.cards) == len(cards):
        return top.combination
    return Combination(Shape(len(cards), 1) if len(cards) < 3 else run(len(cards)), cards)
