"""Expected points, where a point is an opponent finished ahead of."""

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from engine.advice.dangers import ONE, chance
from engine.advice.endings import Ending, runs_out
from engine.advice.features import Features
from engine.advice.network import Shares, trained
from engine.advice.positions import Position, after_playing, guess
from engine.advice.sight import Sight
from engine.cards import TWO, Cards, all_exact, blurred, rank_of
from engine.combinations import classify
from engine.endgame.positions import copy_of
from engine.events import Pass, Play, Player
from engine.play.trick import Move, Trick

_GUESSES: Final = 4
"""At half-seen cards."""
_MOST_VALUED: Final = 300
"""Positions for one piece of advice. A large hand can lead thousands of runs."""
_UNSURE: Final = 0.999
"""The most that the network may claim, so that a sure win always comes first."""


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
    valued = _worth_valuing(sight, moves)
    distinct = list(dict.fromkeys(valued))
    guesses = _guesses(sight, most=_MOST_VALUED // len(distinct))
    each_guess = [_shares_after(position, distinct) for position in guesses]
    shares = dict(zip(distinct, map(fmean, zip(*each_guess, strict=True)), strict=True))
    ranked = sorted(zip(moves, valued, strict=True), key=lambda each: -shares[each[1]])
    if not quick and sight.is_exact and Ending.is_open(guesses[0]):
        shares |= dict.fromkeys(_forced_wins(guesses[0], [like for _, like in ranked]), 1)
    still_in, best = len(guesses[0].opponents), max(shares.values())
    estimates = [
        Estimate(
            move, sight.points + still_in * shares[like], _error(still_in, best - shares[like])
        )
        for move, like in ranked
    ]
    return sorted(estimates, key=lambda estimate: -estimate.points)


def expected_points(sight: Sight) -> float:
    """At any moment from the deal on, if everybody at the table plays as advised."""
    if sight.settled:
        return sight.points
    guesses = _guesses(sight)
    return sight.points + len(guesses[0].opponents) * fmean(map(_share_among_equals, guesses))


def _error(still_in: int, gap: float) -> float:
    """Fitted to what `python -m training.errors` measures, which grows with the gap."""
    return still_in * (0.035 + 0.25 * gap)


def _guesses(sight: Sight, most: int = _GUESSES) -> list[Position]:
    count = 1 if sight.is_exact else max(1, min(most, _GUESSES))
    return [guess(sight, Random(seed)) for seed in range(count)]


def _share_among_equals(position: Position) -> float:
    features = Features(position)
    tricks = ((replace(position.trick, turn=turn), odds) for turn, odds in _whose_turn(position))
    return sum(
        odds * _value(position, features, position.hand, trick).among_equals
        for trick, odds in tricks
    )


def _whose_turn(position: Position) -> list[tuple[Player, float]]:
    """Before the opening, it is each player's by their chance of holding the lowest card."""
    if position.trick.turn:
        return [(position.trick.turn, 1)]
    unseen, opponents = position.unseen, position.opponents
    lower, held = bisect_left(unseen, position.hand[0]), sum(each.count for each in opponents)
    theirs = chance(1, lower, held, len(unseen)) / ONE
    others = [(each.player, theirs / len(opponents)) for each in opponents]
    return [(position.player, 1 - theirs), *others]


def _worth_valuing(sight: Sight, moves: Sequence[Play | Pass]) -> list[Play | Pass]:
    """Each move, or if there are too many, the first that differs only in its lower suits."""
    if len(moves) <= _MOST_VALUED or sight.rules.suits != "any":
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
    if runs_out(position.player, features.planner.plan(hand), trick, features.dangers):
        return Shares(_UNSURE, _UNSURE)
    return Shares(*(each * _UNSURE for each in trained().shares(features.of(hand, trick))))


def _when_stranded(position: Position, twos: int) -> float:
    """A hand of nothing but 2s cannot go out, which leaves it only a count of cards to win."""
    if position.trick.rules.ending == "last_player":
        return 0
    counts = sorted(opponent.count for opponent in position.opponents)
    return sum(count > twos for count in counts[1:]) / len(counts)


def _forced_wins(position: Position, moves: list[Play | Pass]) -> Iterator[Play | Pass]:
    """The other moves keep the network's estimate, since an opponent may miss a forced win."""
    ending = Ending(position)
    for move in moves:
        hand, trick = _after(position, move)
        if hand and ending.is_won(hand, trick):
            yield move
