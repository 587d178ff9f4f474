"""When a move that breaks a rule stands all the same, and the finding that records it."""

from typing import Final

from engine.events import Pass, Play
from engine.messages.findings import Finding
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark

_OF_PLAY: Final = frozenset(
    {
        "not_a_combination",
        "does_not_beat",
        "locked_out",
        "out_of_turn",
        "must_lead",
        "bad_stack",
        "out_on_twos",
        "wrong_opening",
        "swap_due",
    }
)
_MOVED_BY_CORRECTIONS: Final = {
    "swap_due": Finding.WRONG_SWAP,
    "out_of_turn": Finding.WRONG_LEADER,
    "must_lead": Finding.WRONG_LEADER,
    "wrong_opening": Finding.WRONG_LEADER,
}


def can_stand(refusal: Refusal) -> bool:
    """A ruling can waive a rule of play. It cannot make a card, or bring a player back in."""
    return refusal.code in _OF_PLAY and refusal.fault is not Fault.ALREADY_OUT


def excuse_move(
    move: Play | Pass, broken: list[Refusal], as_played: str | None, line: int
) -> list[Remark]:
    """The findings under which the move stands. Raises the first refusal that nothing excuses."""
    if move.ruling is not None:
        facts = {"player": move.player, "reason": move.ruling}
        return [Remark(Finding.RULING, facts, line, broken[-1].remark if broken else None)]
    return [
        _stands(_MOVED_BY_CORRECTIONS.get(refusal.code), refusal, as_played, line)
        for refusal in broken
    ]


def excuse_gift(refusal: Refusal, as_played: str | None, line: int) -> Remark:
    return _stands(Finding.WRONG_SWAP, refusal, as_played, line)


def _stands(finding: Finding | None, refusal: Refusal, as_played: str | None, line: int) -> Remark:
    if finding is None or as_played is None:
        raise refusal
    facts = {"player": refusal.facts["player"], "reason": as_played}
    return Remark(finding, facts, line, refusal.remark)
