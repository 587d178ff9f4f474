"""Expected points, where a point is an opponent finished ahead of."""

from collections.abc import Hashable, Sequence
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from engine.advice.endings import Ending
from engine.advice.features import Features
from engine.advice.network import Shares, trained
from engine.advice.positions import Position, after_playing, guess
from engine.advice.sight import Sight
from engine.cards import DECK, TWO, Cards, all_exact, blurred, rank_of
from engine.combinations import classify
from engine.endgame.positions import copy_of
from engine.events import Pass, Play
from engine.play.trick import Move, Trick

_GUESSES: Final = 4
"""At half-seen cards."""
_MOST_VALUED: Final = 600
"""Positions for one piece of advice. A large hand can lead thousands of runs."""
_UNSURE: Final = 0.999
"""The most that the network may claim, so that a sure win always comes first."""
_ERROR: Final = 0.04


class Estimate(NamedTuple):
    move: Play | Pass
    points: float
    """Against ordinary players."""
    error: float
    """The usual error in how far these points are below the best move's."""


def advise(sight: Sight, moves: Sequence[Play | Pass], *, quick: bool = False) -> list[Estimate]:
    """The moves, best first. `quick` leaves out the search of endings."""
    if not moves:
        return []
    guesses = _guesses(sight)
    valued = _worth_valuing(sight, moves, _MOST_VALUED // len(guesses))
    distinct = list(dict.fromkeys(valued))
    each_guess = [_shares_after(position, distinct) for position in guesses]
    shares = dict(zip(distinct, map(fmean, zip(*each_guess, strict=True)), strict=True))
    if not quick and len(guesses) == 1 and Ending.is_open(guesses[0]):
        shares |= _forced_wins(guesses[0], sorted(shares, key=shares.__getitem__, reverse=True))
    still_in = len(guesses[0].opponents)
    estimates = [
        Estimate(move, sight.points + still_in * shares[like], _ERROR * still_in)
        for move, like in zip(moves, valued, strict=True)
    ]
    return sorted(estimates, key=lambda estimate: -estimate.points)


def expected_points(sight: Sight) -> float:
    """At any moment from the deal on, if everybody at the table plays as advised."""
    if sight.settled:
        return sight.points
    guesses = _guesses(sight)
    shares = [
        _value(position, features, position.hand, trick).among_equals
        for position, features in zip(guesses, map(Features, guesses), strict=True)
        for trick in _with_each_opener(position)
    ]
    return sight.points + len(guesses[0].opponents) * fmean(shares)


def _guesses(sight: Sight) -> list[Position]:
    exact = all_exact(sight.hand) and all(all_exact(turn.cards) for turn in sight.turns)
    return [guess(sight, Random(seed)) for seed in range(1 if exact else _GUESSES)]


def _with_each_opener(position: Position) -> list[Trick]:
    """The trick, or before the lowest card has shown who opens, one for each who might."""
    if position.trick.turn:
        return [position.trick]
    others = [opponent.player for opponent in position.opponents]
    has_lowest = position.hand[0] <= min(position.unseen, default=DECK[-1])
    tricks = []
    for opener in [position.player] if has_lowest else others:
        tricks.append(copy_of(position.trick))
        tricks[-1].turn = opener
    return tricks


def _worth_valuing(sight: Sight, moves: Sequence[Play | Pass], most: int) -> list[Play | Pass]:
    """Each move, or if there are too many, the first that differs only in its lower suits."""
    if len(moves) <= most or sight.rules.suits != "any":
        return list(moves)
    first: dict[Hashable, Play | Pass] = {}
    return [
        first.setdefault((move.mark, blurred(move.cards), move.cards[-1]), move)
        if isinstance(move, Play)
        else move
        for move in moves
    ]


def _shares_after(position: Position, moves: list[Play | Pass]) -> list[float]:
    features = Features(position)
    return [_value(position, features, *_after(position, move)).against_others for move in moves]


def _after(position: Position, move: Play | Pass) -> tuple[Cards, Trick]:
    trick, player = copy_of(position.trick), position.player
    if isinstance(move, Pass):
        trick.pass_turn(player, 0)
        return position.hand, trick
    played, kept = after_playing(position.hand, move.cards)
    play = classify(move.cards if all_exact(move.cards) else played)
    if move.mark == "stacks":
        kind = Move.STACK
    elif move.mark is None and trick.lead_due and trick.turn in (player, None):
        kind = Move.LEAD
    else:
        kind = Move.BOMB if trick.is_bomb(play) else Move.ANSWER
    trick.lay(player, play, kind)
    return kept, trick


def _value(position: Position, features: Features, hand: Cards, trick: Trick) -> Shares:
    if trick.rules.out_on_twos == "no" and rank_of((hand or position.hand)[0]) == TWO:
        share = _when_stranded(position, len(hand) or len(position.hand))
        return Shares(share, share)
    if not hand:
        return Shares(1, 1)
    return Shares(*(min(each, _UNSURE) for each in trained().shares(features.of(hand, trick))))


def _when_stranded(position: Position, twos: int) -> float:
    """A hand of nothing but 2s cannot go out, which leaves it only a count of cards to win."""
    if position.trick.rules.ending == "last_player":
        return 0
    counts = sorted(opponent.count for opponent in position.opponents)
    return sum(count > twos for count in counts[1:]) / len(counts)


def _forced_wins(position: Position, moves: list[Play | Pass]) -> dict[Play | Pass, float]:
    """The other moves keep the network's estimate, since an opponent may miss a forced win."""
    ending, wins = Ending(position), {}
    for move in moves:
        hand, trick = _after(position, move)
        if hand and ending.is_won(hand, trick):
            wins[move] = 1.0
    return wins
