"""What a player could have done on their turn, with a hand that may be known by ranks alone."""

from dataclasses import replace
from itertools import cycle

from engine.cards import (
    UNSEEN,
    Cards,
    all_exact,
    blurred,
    could_be,
    in_order,
    is_exact,
    rank_of,
    without,
)
from engine.events import Pass, Play, Player
from engine.play.game import Game
from engine.play.half_seen.judge import HalfSeenTrick
from engine.play.plays import legal_plays


def cards_of(move: Play | Pass) -> Cards:
    return move.cards if isinstance(move, Play) else ()


def can_be_judged(game: Game, hand: Cards) -> bool:
    """Whether enough was noted of the hand, and of the play to beat, to list the choices."""
    cards = hand + _to_beat(game)
    return UNSEEN not in cards and (game.rules.suits == "any" or all_exact(cards))


def choices(game: Game, player: Player, hand: Cards) -> list[Play | Pass]:
    """Every move that some suits would allow, with no suit in it that the hand does not give."""
    staged = Game(game.setup)
    staged.deal.setup, staged.deal.opened = game.deal.setup, game.deal.opened
    staged.deal.tributes.owed.clear()
    staged.hands.give_last_card(player)
    staged.hands.known[player], staged.hands.unknown[player] = list(with_suits(hand)), 0
    staged.trick = trick = game.trick
    if isinstance(trick, HalfSeenTrick):
        staged.trick = trick.supposing(trick.choices.each[0] if trick.choices else None)
    moves = (
        replace(move, cards=as_noted(move.cards, hand)) if isinstance(move, Play) else move
        for move in legal_plays(staged, player)
    )
    return list(dict.fromkeys(moves))


def hangs_on_suits(game: Game, move: Play | Pass) -> bool:
    """Whether it takes a suit that was not noted to beat the top play."""
    if not isinstance(move, Play) or not (top := game.trick.top):
        return False
    ours, theirs = move.cards[-1], top.combination.cards[-1]
    answers = move.mark is not None or not game.trick.lead_due
    return answers and rank_of(ours) == rank_of(theirs) and not all_exact((ours, theirs))


def with_suits(hand: Cards) -> Cards:
    """With the highest suits that the hand's own cards leave, which allow the most plays."""
    cards = list(filter(is_exact, hand))
    for rank in set(hand).difference(cards):
        suits = cycle(sorted(could_be(rank), key=lambda card: (cards.count(card), -card)))
        cards += [next(suits) for _ in range(hand.count(rank))]
    return tuple(sorted(cards))


def as_noted(cards: Cards, hand: Cards) -> Cards:
    """Cards of `with_suits(hand)`, as the hand has them."""
    guessed = without(cards, hand)
    return in_order([*without(cards, guessed), *blurred(guessed)])


def _to_beat(game: Game) -> Cards:
    top = game.trick.top
    return top.combination.cards if top and not game.trick.lead_due else ()
