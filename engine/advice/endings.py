"""Where the end can be seen without knowing who holds what."""

from typing import Final

from engine.advice.dangers import Dangers
from engine.advice.plans import Plan
from engine.advice.positions import Position
from engine.cards import Cards
from engine.endgame import positions
from engine.endgame.search import NotSolved, Search
from engine.events import Player
from engine.play.trick import Trick

BUDGET: Final = 6000
"""Positions searched for one piece of advice."""
_MOST_CARDS: Final = 20


def runs_out(player: Player, plan: Plan, trick: Trick, dangers: Dangers) -> bool:
    """Whether nobody can answer the player's top play, nor any of the plan's but the last."""
    if not trick.top or trick.top.player != player:
        return False
    top = trick.top.combination
    if dangers.level(top.shape, top.high):
        return False
    last = [each for each in plan.combinations if dangers.level(each.shape, each.high)]
    return len(last) <= 1 and any(map(trick.rules.may_go_out_with, last or plan.combinations))


class Ending:
    """The last two players of a fully dealt pack, where the unseen cards are the other hand."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._search = Search(BUDGET)

    @staticmethod
    def is_open(position: Position) -> bool:
        """Whether the player can tell the one other hand, and the two are small enough."""
        counts = [opponent.count for opponent in position.opponents]
        cards = len(position.hand) + len(position.unseen)
        return counts == [len(position.unseen)] and cards <= _MOST_CARDS

    def is_won(self, hand: Cards, trick: Trick) -> bool:
        """Whether going out first can be forced, as far as the budget shows."""
        player, [opponent] = self._position.player, self._position.opponents
        hands: dict[Player, Cards] = dict.fromkeys(trick.seats, ())
        hands |= {player: hand, opponent.player: self._position.unseen}
        try:
            return bool(self._search.winning_line(positions.Position(trick, hands), player))
        except NotSolved:
            return False
