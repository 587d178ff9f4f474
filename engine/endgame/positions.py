"""A recorded game as a series of positions, each with the hands that came to light later."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from engine.cards import Cards, all_exact, without
from engine.events import Action, Event, Pass, Play, Player
from engine.play.game import Game
from engine.play.setup import Setup
from engine.play.trick import Trick


class Position(NamedTuple):
    trick: Trick
    hands: Mapping[Player, Cards]

    @property
    def still_in(self) -> list[Player]:
        return [player for player in self.trick.seats if player not in self.trick.out]

    @property
    def cards_left(self) -> int:
        return sum(len(self.hands[player]) for player in self.still_in)


class Moment(NamedTuple):
    line: int
    before: Position
    move: Play | Pass
    after: Position
    went_out: Player | None
    """Who took the next place by this move."""


def copy_of(trick: Trick) -> Trick:
    return replace(trick, out=set(trick.out), passed=dict(trick.passed))


class Hindsight:
    """A game replayed from its numbered events, in which every pass is written out."""

    def __init__(self, setup: Setup, events: Iterable[tuple[int, Event | None]]) -> None:
        actions = [(line, event) for line, event in events if isinstance(event, Action)]
        self.game: Game = self._replay(setup, actions)
        plays = iter(self.game.certain_plays)
        self.actions = [
            (line, replace(each, cards=next(plays).cards) if isinstance(each, Play) else each)
            for line, each in actions
        ]
        """With all that has become certain of half-seen plays filled in."""
        if self.game.half_seen and self.hands_known:
            self._replay(setup, self.actions)

    def _replay(self, setup: Setup, actions: list[tuple[int, Action]]) -> Game:
        game = Game(setup)
        self._moves: list[tuple[int, Play | Pass, Trick, Player | None]] = []
        for line, event in actions:
            placed = len(game.finish.went_out)
            game.apply(event, line)
            if isinstance(event, Play | Pass):
                went_out = next(iter(game.finish.went_out[placed:]), None)
                self._moves.append((line, event, copy_of(game.trick), went_out))
        return game

    @property
    def hands_known(self) -> bool:
        """Whether every card of every hand and play is certain, and no play is missing."""
        game = self.game
        if game.missing or not all(all_exact(game.hands.at_start(p)) for p in game.seats):
            return False
        return all(all_exact(play.cards) for play in game.certain_plays)

    @property
    def moments(self) -> list[Moment]:
        """Every move but the opening, which has rules of its own. Empty unless `hands_known`."""
        if not self.hands_known:
            return []
        hands = {player: self.game.hands.at_start(player) for player in self.game.seats}
        moments, before = [], None
        for line, move, trick, went_out in self._moves:
            if isinstance(move, Play):
                hands = hands | {move.player: tuple(without(hands[move.player], move.cards))}
            after = Position(trick, hands)
            if before:
                moments.append(Moment(line, before, move, after, went_out))
            before = after
        return moments
