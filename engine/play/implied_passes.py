"""The passes that a recorder may leave out."""

from collections.abc import Callable

from engine.events import Action, Pass, Play, Players
from engine.play.hands import Hands
from engine.play.opening import known_opener
from engine.play.trick import Trick, following


def passes_before(action: Action, trick: Trick, may_answer: Callable[[Play], bool]) -> list[Pass]:
    """Who must have passed for this to be the next thing that happened."""
    if not isinstance(action, Play | Pass):
        return []
    return [Pass(player) for player in _skipped(action, trick, may_answer)]


def opening_pass_before(action: Action, hands: Hands) -> list[Pass]:
    """The opener's pass, if the hands show whose turn it was and the next player leads."""
    opener = known_opener(hands)
    if opener and isinstance(action, Play) and action.player == following(hands.seats, opener)[0]:
        return [Pass(opener)]
    return []


def _skipped(action: Play | Pass, trick: Trick, may_answer: Callable[[Play], bool]) -> Players:
    waiting = trick.yet_to_answer()
    if isinstance(action, Play) and waiting and _closes_the_trick(action, trick, may_answer):
        return waiting
    return waiting[: waiting.index(action.player)] if action.player in waiting else ()


def _closes_the_trick(play: Play, trick: Trick, may_answer: Callable[[Play], bool]) -> bool:
    if play.mark == "bombs" or play.player != trick.leader_if_all_pass():
        return False
    return bool(trick.top and trick.top.player == play.player) or not may_answer(play)
