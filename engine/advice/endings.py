"""The last two players of a fully dealt pack, where the unseen cards are the other hand."""

from contextlib import suppress
from typing import Final

from engine.advice.positions import Position
from engine.cards import Cards
from engine.endgame import positions
from engine.endgame.search import NotSolved, Search
from engine.play.trick import Trick

BUDGET: Final = 6000
"""Positions searched for one piece of advice."""
_MOST_CARDS: Final = 20


class Ending:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._search = Search(BUDGET)

    @staticmethod
    def is_open(position: Position) -> bool:
        """Whether the player can tell the one other hand, and the two are small enough."""
        counts = [opponent.count for opponent in position.opponents]
        cards = len(position.hand) + len(position.unseen)
        return counts == [len(position.unseen)] and cards <= _MOST_CARDS

    def is_won(self, hand: Cards, trick: Trick) -> bool | None:
        """Whether the player can force going out first. None once the budget is spent."""
        position = self._position
        hands = dict.fromkeys(trick.seats, ()) | {
            position.player: hand,
            position.opponents[0].player: position.unseen,
        }
        with suppress(NotSolved):
            return bool(
                self._search.winning_line(positions.Position(trick, hands), position.player)
            )
        return None
