"""Whether a player can force going out next, against all the others together.

Where several players may move at one moment, the worst is assumed: another player's play out of
turn comes first. The player's own bomb out of turn comes next, as the table would wait for it,
and the move of whoever has the turn comes last.
"""

from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from engine.cards import Cards, without
from engine.combinations import classify
from engine.endgame.moves import Holding, options
from engine.endgame.positions import Position
from engine.events import Pass, Play, Player
from engine.play.trick import Trick

_Hands: TypeAlias = tuple[Cards, ...]


class NotSolved(Exception):
    """The search ran out of budget, so nothing is known either way."""


class _Line(NamedTuple):
    length: int
    move: Play | Pass
    rest: "_Line | None"


class _Step(NamedTuple):
    move: Play | Pass
    seat: int
    hand: Cards
    then: "_Node | int"
    """The trick that follows, or the seat that goes out."""


class _Node:
    """One state of the trick, which many positions share, and the moves found from it so far."""

    __slots__ = ("seat", "steps", "trick", "waiting")

    def __init__(self, trick: Trick) -> None:
        assert trick.turn is not None
        self.trick = trick
        self.seat = trick.seats.index(trick.turn)
        idle = trick.out | {trick.turn}
        self.waiting = [seat for seat, player in enumerate(trick.seats) if player not in idle]
        self.steps: list[dict[Cards, list[_Step]]] = [{} for _ in trick.seats]


class Search:
    """Answers questions about one game, looking at no more than `budget` positions in all."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.searched = 0
        self._nodes: dict[Hashable, _Node] = {}
        self._holdings: dict[Cards, Holding] = {}
        self._solved: dict[tuple[int, _Node, _Hands], _Line | None] = {}

    def winning_line(self, position: Position, player: Player) -> list[Play | Pass] | None:
        """How the player goes out next whatever the others do, or None if they can be stopped.

        The others' moves in the line are those in turn that hold out longest against it.
        """
        seats = position.trick.seats
        hands = tuple(position.hands[each] for each in seats)
        for hand in set(hands) - self._holdings.keys():
            self._holdings[hand] = Holding.of(hand, position.trick.rules)
        try:
            line = self._force(seats.index(player), self._node(position.trick), hands)
        except RecursionError:  # A line at a table of eight can be hundreds of moves long.
            raise NotSolved from None
        moves = []
        while line:
            moves.append(line.move)
            line = line.rest
        return moves or None

    def _force(self, hero: int, node: _Node, hands: _Hands) -> _Line | None:
        key = hero, node, hands
        if key in self._solved:
            return self._solved[key]
        if self.searched >= self.budget:
            raise NotSolved
        self.searched += 1

        line = None
        for step in self._own_steps(hero, node, hands[hero]):
            if line := self._after(hero, step, hands):
                break
        # Whoever has the turn matters only if the hero has no bomb that wins before they move.
        if line is None and node.seat != hero:
            line = self._longest(hero, self._steps(node, node.seat, hands[node.seat]), hands)
        if line:
            others = (seat for seat in node.waiting if seat != hero)
            sudden = [step for seat in others for step in self._steps(node, seat, hands[seat])]
            if sudden and not self._longest(hero, sudden, hands):
                line = None
        self._solved[key] = line
        return line

    def _longest(self, hero: int, steps: list[_Step], hands: _Hands) -> _Line | None:
        """The most stubborn of the others' moves, or None if any of them stops the hero."""
        longest = None
        for step in steps:
            line = self._after(hero, step, hands)
            if line is None:
                return None
            if longest is None or line.length > longest.length:
                longest = line
        return longest

    def _after(self, hero: int, step: _Step, hands: _Hands) -> _Line | None:
        move, seat, hand, then = step
        if isinstance(then, int):
            return _Line(1, move, None) if then == hero else None
        rest = self._force(hero, then, (*hands[:seat], hand, *hands[seat + 1 :]))
        return rest and _Line(rest.length + 1, move, rest)

    def _own_steps(self, seat: int, node: _Node, hand: Cards) -> list[_Step]:
        """A winning line never rests on a play ahead of turn that is only tolerated."""
        steps = self._steps(node, seat, hand)
        if seat == node.seat or not steps:
            return steps
        return [step for step in steps if not _jumps_the_turn(step.move, node.trick)]

    def _steps(self, node: _Node, seat: int, hand: Cards) -> list[_Step]:
        steps = node.steps[seat].get(hand)
        if steps is None:
            seats = node.trick.seats
            steps = node.steps[seat][hand] = [
                _Step(
                    move,
                    seat,
                    self._left(hand, move),
                    seats.index(out) if out else self._node(trick),
                )
                for move, trick, out in options(node.trick, seats[seat], self._holdings[hand])
            ]
        return steps

    def _left(self, hand: Cards, move: Play | Pass) -> Cards:
        if isinstance(move, Pass):
            return hand
        left = tuple(without(hand, move.cards))
        if left not in self._holdings:
            self._holdings[left] = self._holdings[hand].after(move.cards)
        return left

    def _node(self, trick: Trick) -> _Node:
        key = trick.turn, trick.top, trick.lead_due, frozenset(trick.passed), frozenset(trick.out)
        if key not in self._nodes:
            self._nodes[key] = _Node(trick)
        return self._nodes[key]


def _jumps_the_turn(move: Play | Pass, trick: Trick) -> bool:
    return isinstance(move, Play) and trick.jumps_the_turn(move.player, classify(move.cards))
