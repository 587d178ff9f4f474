"""Tells a title at the top of a file from a line of notation that went wrong."""

import re
from collections.abc import Iterator
from typing import Final, TypeAlias

from engine.events import Frozen, NewGame, Result, Scores, Seats, Tag
from engine.messages.refusals import Fault, Refusal
from engine.notation.lines import read_line
from engine.notation.text import QUOTES, clean

Row: TypeAlias = tuple[int, str]

_MAX_TITLES: Final = 3
_MAX_HEAD: Final = 100
_NEVER_PROSE: Final = frozenset(
    {Fault.LINE_TOO_LONG, Fault.CONTROL_CHARACTER, Fault.TOO_MANY_SEATS}
)
_BROKEN_TAG: Final = re.compile(
    rf"\[|.*[{QUOTES}]\s*+\]$|(rules|stake|passes)\b\s*+([:={QUOTES}0-9]|\S+$|.*=)", re.IGNORECASE
)
"""A tag that lost its brackets must be refused, or the games would be paid by the wrong rules."""
_MEANT_AS_NOTATION: Final = re.compile(
    r"(seats|result)\b.*[,;]|seats\b|game\W*\d|scores\b.*\s[+-]\d", re.IGNORECASE
)


def find_titles(rows: Iterator[Row]) -> tuple[list[Row], set[int]]:
    """Takes rows up to the first line of notation. Returns them, and which ones are titles."""
    head: list[Row] = []
    prose: dict[int, str] = {}
    for number, row in rows:
        head.append((number, row))
        try:
            event = read_line(row).event
        except Refusal as refusal:
            if refusal.fault in _NEVER_PROSE:
                break
            if _BROKEN_TAG.match(clean(row)):
                return head, set(prose)
            prose[number] = clean(row)
        else:
            if isinstance(event, Tag):
                return head, set(prose)
            if isinstance(event, NewGame | Seats):
                # With no tag below it, only what is plainly prose is a title.
                return head, {n for n, text in prose.items() if not _MEANT_AS_NOTATION.match(text)}
            if event and not isinstance(event, Result | Scores | Frozen):
                break
            if event:
                # "Result of Friday" reads as a Result, but nobody is seated yet.
                prose[number] = clean(row)
        if len(prose) > _MAX_TITLES or len(head) > _MAX_HEAD:
            break
    return head, set()
