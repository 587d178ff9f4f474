"""What the engine has to say, kept as a phrase and its facts so that any language can word it."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, NamedTuple


def gettext_noop(text: str) -> str:
    """Marks a phrase for the message catalogue. `Wording` translates it."""
    return text


class Phrase(Enum):
    """A stable code and a sentence. Several sentences may share a code."""

    def __init__(self, code: str, text: str, in_a_file: str | None = None) -> None:
        self.code = code
        self.text = text
        self.in_a_file = in_a_file or text
        """For a reader who has the lines and their numbers in front of them."""


class Remark(NamedTuple):
    phrase: Phrase
    facts: Mapping[str, Any]
    line: int | None = None
    cause: "Remark | None" = None

    @property
    def code(self) -> str:
        return self.phrase.code


def remark(phrase: Phrase, line: int | None = None, /, **facts: Any) -> Remark:
    return Remark(phrase, facts, line)
