"""The comments in which the phone app keeps what the notation has no line for.

docs/notation.md defines them. Every later release must read what an earlier one wrote.
"""

import json
import re
from typing import Any

from engine.events import Line
from replays.records import Kind

PHONE, EVENING, MORE = "phone", "evening", "more"
_WIDTH = 1000
_NOTE = re.compile(
    rf'#: ({"|".join([*Kind, PHONE, EVENING])}) (\{{".{{0,{_WIDTH}}})|#: {MORE} (.{{1,{_WIDTH}}})'
)


def write_note(name: str, facts: dict[str, Any]) -> str:
    text = json.dumps(facts, ensure_ascii=False, separators=(",", ":"))
    if not text.isprintable():
        text = json.dumps(facts, separators=(",", ":"))
    if len(text) <= _WIDTH:
        return f"#: {name} {text}\n"
    # An editor may drop a space at the end of a line.
    text = text.replace(" ", "\\u0020")
    pieces = (text[start : start + _WIDTH] for start in range(0, len(text), _WIDTH))
    return f"#: {name} " + f"\n#: {MORE} ".join(pieces) + "\n"


def read_note(row: str) -> tuple[str, str] | None:
    """The name and the JSON of a note, or `MORE` and the next piece of the one above."""
    found = _NOTE.fullmatch(row)
    return found and (found[1] or MORE, found[2] or found[3])


def is_note(line: Line) -> bool:
    return line.event is None and bool(read_note(f"#{line.comment}"))
