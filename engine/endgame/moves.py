"""The moves open to a known hand. The engine judges each one, so no rule is repeated here."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from engine.cards import Cards, without
from engine.combinations import Combination, classify
from engine.endgame.positions import copy_of
from engine.events import Pass, Play, Player
from engine.messages.refusals import Refusal
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.play.setup import Setup
from engine.play.trick import Move, Trick
from engine.rules.rule_set import Rules


class Holding(NamedTuple):
    """A hand, with every combination in it: low ones first, and of those the most at a time."""

    cards: Cards
    combinations: tuple[Combination, ...]

    @classmethod
    def of(cls, cards: Cards, rules: Rules) -> "Holding":
        game = Game(Setup(rules, seats=("leader", "other")))
        game.deal.opened = True
        game.hands.known["leader"] = list(cards)
        leads = [move.cards for move in legal_plays(game, "leader") if isinstance(move, Play)]
        leads.sort(key=lambda lead: (lead[0], -len(lead)))
        return cls(cards, tuple(map(classify, leads)))

    def after(self, played: Cards) -> "Holding":
        left, gone = tuple(without(self.cards, played)), set(played)
        kept = (
            c for c in self.combinations if gone.isdisjoint(c.cards) or not without(c.cards, left)
        )
        return Holding(left, tuple(kept))


class Option(NamedTuple):
    move: Play | Pass
    trick: Trick
    went_out: Player | None
    """Who takes the next place by this move. Playing one's last card is not always enough."""


def plays_open(trick: Trick, player: Player, hand: Holding) -> Iterator[tuple[Play, Move]]:
    """As `legal_plays` once a game has opened, for a trick and a hand that are in no `Game`."""
    leads = trick.lead_due and trick.turn == player
    for combination in hand.combinations:
        marks: list[Literal["stacks", "bombs"] | None] = [None] if leads else []
        if trick.top and trick.is_beaten_by(combination):
            marks.append(("stacks" if trick.top.player == player else "bombs") if leads else None)
        for mark in marks:
            try:
                kind = trick.judge(player, combination, mark)
                play = Play(player, combination.cards, mark)
                if play.cards == hand.cards:
                    _staged(trick, player, hand.cards).judge(play)
            except Refusal:
                continue
            yield play, kind


def options(trick: Trick, player: Player, hand: Holding) -> Iterator[Option]:
    """Each of the player's moves, in turn or out of it, and what it leads to."""
    for play, kind in plays_open(trick, player, hand):
        if play.cards == hand.cards:
            game = _staged(trick, player, hand.cards)
            game.apply(play, 0)
            yield Option(play, game.trick, next(iter(game.finish.went_out), None))
        else:
            after = copy_of(trick)
            after.lay(player, classify(play.cards), kind)
            yield Option(play, after, None)
    if player == trick.turn:
        try:
            trick.judge_pass(player)
        except Refusal:
            return
        after = copy_of(trick)
        after.pass_turn(player, 0)
        yield Option(Pass(player), after, None)


def _staged(trick: Trick, player: Player, hand: Cards) -> Game:
    """A game at this position, because the rules on a player's last cards are the game's own."""
    game = Game(Setup(trick.rules, seats=trick.seats))
    game.deal.open(player, (), 0, excused=True)
    game.trick = copy_of(trick)
    game.hands.known[player], game.hands.unknown[player] = list(hand), 0
    game.finish.frozen = tuple(trick.out)
    return game
