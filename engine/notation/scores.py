"""Reads the names and amounts of a `Scores` line."""

import re
from typing import Final

from engine.events import Scores
from engine.messages.refusals import Fault, Refusal
from engine.notation.names import read_name
from engine.notation.stakes import read_amount
from engine.notation.text import QUOTED, QUOTES, excerpt

_DECIMAL_COMMA: Final = r"(?<=[0-9+\-−–]),(?=[0-9]++(?>(?:[.,][0-9]++)*)[kK]?\s*+(?:[,;]|$))"
"""A comma is part of an amount when nothing but the rest of that amount follows it."""
_ITEM: Final = re.compile(rf"(?>(?:{QUOTED}|[^,;]|{_DECIMAL_COMMA})+)|(?<=[,;])(?=[,;])")
_NAME_AND_AMOUNT: Final = re.compile(rf"({QUOTED}|.*\s)([^\s{QUOTES}]*[0-9][kK]?)")


def read_scores(text: str) -> Scores:
    names, amounts = [], []
    for item in _ITEM.findall(text.rstrip(",; ")) or [""]:
        if not item.strip():
            raise Refusal(Fault.EMPTY_NAME)
        if not (found := _NAME_AND_AMOUNT.fullmatch(item.strip())):
            raise Refusal(Fault.SCORE_MISSING, text=excerpt(item.strip()))
        names.append(read_name(found[1]))
        amounts.append(read_amount(found[2]))
    return Scores(tuple(names), tuple(amounts))
