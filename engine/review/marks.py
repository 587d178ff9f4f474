"""A play that cost its player clearly more than the estimate's error."""

from enum import StrEnum, auto
from typing import Final, NamedTuple

from engine.advice.estimates import Estimate, advise
from engine.advice.sight import Sight
from engine.cards import Cards, all_exact, blurred
from engine.events import Pass, Play
from engine.messages.remarks import Remark
from engine.play.game import Game
from engine.review.choices import can_be_judged, cards_of, choices, hangs_on_suits
from engine.review.reasons import reason

ERRORS: Final = 2
"""How many times its error a loss must be."""
LEAST_LOSS: Final = 0.15
"""In points. A smaller one is not worth a player's time, however sure it is."""


class Verdict(StrEnum):
    BEST = auto()
    CLOSE = auto()
    COSTLY = auto()
    UNKNOWN = auto()
    """It may not have been legal."""


class Choice(NamedTuple):
    move: Play | Pass
    loss: float | None
    verdict: Verdict


class Mark(NamedTuple):
    line: int
    hand: Cards
    leading: bool
    played: Play | Pass
    loss: float
    error: float
    reason: Remark
    choices: list[Choice]
    """Best first."""


def weighed(game: Game, sight: Sight, hand: Cards, played: Play | Pass) -> list[Estimate]:
    """The moves that were surely legal, best first. There are none if the turn cannot be judged.

    `game` is as it stood before the move, and `hand` is what the player held then.
    """
    in_turn = game.trick.turn in (played.player, None)
    if not in_turn or played.ruling is not None or not can_be_judged(game, hand):
        return []
    moves = choices(game, played.player, hand)
    sure = [move for move in moves if move == played or not hangs_on_suits(game, move)]
    return advise(sight, sure) if played in sure else []


def mark(
    game: Game, hand: Cards, played: Play | Pass, line: int, estimates: list[Estimate]
) -> Mark | None:
    """`estimates` are those of `weighed`."""
    best, *others = estimates
    made = next(each for each in estimates if each.move == played)
    if _judged(made, best).verdict is not Verdict.COSTLY:
        return None
    if not all_exact(hand) and blurred(cards_of(best.move)) == blurred(cards_of(played)):
        return None
    sure = {each.move for each in estimates}
    moves = choices(game, played.player, hand)
    judged = [
        Choice(best.move, 0, Verdict.BEST),
        *(_judged(each, best) for each in others),
        *(Choice(move, None, Verdict.UNKNOWN) for move in moves if move not in sure),
    ]
    why = reason(game, hand, played, best.move)
    loss = best.points - made.points
    return Mark(line, hand, game.trick.lead_due, played, loss, made.error, why, judged)


def _judged(estimate: Estimate, best: Estimate) -> Choice:
    loss = best.points - estimate.points
    is_costly = loss > max(ERRORS * estimate.error, LEAST_LOSS)
    return Choice(estimate.move, loss, Verdict.COSTLY if is_costly else Verdict.CLOSE)
