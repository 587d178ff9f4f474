"""Why a write to a log did not happen."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.messages.refusals import Refusal
from engine.messages.wording import Wording
from engine.play.rulings import can_stand
from replays import language
from replays.language import gettext as _


class Declined(Exception):
    """Something asked for cannot be done. The message is for the person who asked."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Refused(Declined):
    """The engine's refusal, in words. `numbered_message` is for a program that has the lines."""

    def __init__(self, refusal: Refusal, wording: Wording) -> None:
        super().__init__(refusal.code, wording.say(refusal.remark))
        self.discreet_message = wording.say(refusal.discreet)
        self.numbered_message = wording.citing_lines().say(refusal.remark)
        self.can_stand = can_stand(refusal)
        self.line = refusal.line


class Behind(Declined):
    """The client has not seen the latest event."""

    def __init__(self, seq: int) -> None:
        super().__init__(
            "behind", _("Something else has been recorded here since you last looked.")
        )
        self.seq = seq


class AlreadyRecorded(Exception):
    """The same request came again, and `seq` was the answer the first time."""

    def __init__(self, seq: int) -> None:
        super().__init__(seq)
        self.seq = seq


@contextmanager
def in_words(wording: Wording | None = None) -> Iterator[None]:
    """Turns the engine's refusals into ones that can be shown."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(refusal, wording or Wording(translations=language)) from None
