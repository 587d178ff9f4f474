"""All that one player knows of a game. Advice is given this value, and never the game."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import UNSEEN, Cards, all_exact
from engine.events import Action, Pass, Play, Player, Players
from engine.play.game import Game
from engine.play.trick import Move
from engine.rules.rule_set import Rules


class Turn(NamedTuple):
    player: Player
    cards: Cards
    """As written, since what the engine makes of half-seen cards rests on the other hands."""
    move: Move | None
    """None for a pass."""


class Sight(NamedTuple):
    rules: Rules
    seats: Players
    player: Player
    hand: Cards
    """As play began. Like the turns, it may have half-seen cards."""
    turns: tuple[Turn, ...]
    counts: tuple[int, ...]
    """The cards that each seat holds now."""
    turn: Player | None
    lead_due: bool
    passed: Players
    out: Players
    points: int
    """The opponents that the player is already sure to finish ahead of."""
    settled: bool
    """Whether those are all that the player will get."""

    @property
    def is_exact(self) -> bool:
        return all_exact(self.hand) and all(all_exact(turn.cards) for turn in self.turns)

    @classmethod
    def of(
        cls, game: Game, actions: Iterable[Action], player: Player, hand: Cards | None = None
    ) -> "Sight":
        """`actions` are the game's so far. `hand` is for one that came to light only later."""
        hand = _own_hand(game, player) if hand is None else hand
        moves, trick = (play.move for play in game.plays), game.trick
        turns = tuple(
            Turn(each.player, each.cards, next(moves))
            if isinstance(each, Play)
            else Turn(each.player, (), None)
            for each in actions
            if isinstance(each, Play | Pass)
        )
        counts = {seat: game.hands.count(seat) for seat in game.seats}
        if not game.deal.opened:
            # Until the opening, only a `holds` line says who took a last card.
            counts = dict.fromkeys(game.seats, game.hands.dealt_each) | {player: len(hand)}
        return cls(
            game.rules,
            game.seats,
            player,
            hand,
            turns,
            tuple(counts.values()),
            trick.turn,
            trick.lead_due,
            passed=tuple(seat for seat in game.seats if seat in trick.passed),
            out=tuple(seat for seat in game.seats if seat in trick.out),
            points=_points(game, player),
            settled=game.over or player in trick.out,
        )


def _own_hand(game: Game, player: Player) -> Cards:
    if not game.half_seen:
        return game.hands.at_start(player)
    start = game.half_seen.record.start
    hand = start.hands[player]
    return (*sorted(start.played[player] + hand.known), *[UNSEEN] * hand.unknown)


def _points(game: Game, player: Player) -> int:
    finish = game.finish
    if finish.winner and (finish.by or player in finish.went_out):
        places = finish.places
        return sum(place > places[player] for place in places.values())
    stranded = list(finish.stranded)
    if player in finish.frozen or game.rules.ending == "first_out":
        return 0
    return len(finish.frozen) + (stranded.index(player) if player in stranded else len(stranded))
