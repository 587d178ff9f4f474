"""The tags by which an export says what it is, so that no import counts it twice."""

import re
from collections.abc import Mapping
from datetime import date

from engine.events import Line, Tag
from engine.notation.writer import write_line

DESCRIBING = ("Event", "Date", "Currency", "Money", "Id")
POINTS_CURRENCY = "points"
NO_STAKES, OWED, SETTLED = "none", "owed", "settled"
"""Values of the tag `Money`."""
_LONGEST_IDENTITY = 64


def tags_for(name: str, day: date, currency: str, money: str, identity: str) -> dict[str, str]:
    values = name, day.isoformat(), currency or POINTS_CURRENCY, money, identity
    return dict(zip(DESCRIBING, values, strict=True))


def identity_in(tags: Mapping[str, str]) -> str:
    """`tags` are by their names in lower case."""
    return tags.get("id", "").strip()[:_LONGEST_IDENTITY]


def with_tags(text: str, tags: Mapping[str, str]) -> str:
    """Each takes the place of the text's own, or goes at the end, so that no line moves."""
    missing = []
    for name, value in tags.items():
        tag = tag_line(name, value)
        own = re.compile(rf'^\[{name} "(?:[^"\\\n]|\\.)*"\]', re.IGNORECASE | re.MULTILINE)
        if found := own.search(text):
            text = text[: found.start()] + tag + text[found.end() :]
        else:
            missing.append(f"{tag}\n")
    return text + "\n" * bool(missing) + "".join(missing)


def tag_line(name: str, value: str) -> str:
    return write_line(Line(Tag(name, value)))
