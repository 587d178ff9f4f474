"""Labels that stand for another player since a merge, or for nobody since a deletion.

No event changes. Each is read as if it had always had the labels that are in use now.
"""

import re
from dataclasses import replace
from functools import lru_cache

from engine.events import Player, Players, Seats, renamed
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from replays.records import Kind

NOBODY = ""
_LABEL = re.compile(r"\bP\d+\b")


@lru_cache(maxsize=256)
def merged_labels(merged: str) -> dict[Player, Player]:
    """From `Log.merged`, which is written like `P5=P2 P7=`."""
    return {old: new for old, _sign, new in (pair.partition("=") for pair in merged.split())}


def with_merge(merged: str, old: Player, new: Player) -> str:
    labels = {label: new if now == old else now for label, now in merged_labels(merged).items()}
    return " ".join(f"{label}={now}" for label, now in (labels | {old: new}).items())


def as_merged(merged: str, kind: str, text: str) -> str:
    """An event's `line`, with today's labels."""
    if not merged:
        return text
    labels = merged_labels(merged)
    if kind == Kind.ROTATION:
        return _rotation(text, labels)
    return "\n".join(_line(line, labels) for line in text.split("\n"))


def _line(text: str, labels: dict[Player, Player]) -> str:
    if labels.keys().isdisjoint(_LABEL.findall(text)) or not (line := read_line(text)).event:
        return text
    event = renamed(line.event, lambda label: labels.get(label) or label)
    if isinstance(event, Seats) and len(seats := _each_once(event.players, labels)) > 1:
        # Seats that were changed before anything was played may have had both.
        event = replace(event, players=seats)
    return text if event == line.event else write_line(line._replace(event=event))


def _each_once(players: Players, labels: dict[Player, Player]) -> Players:
    return tuple(player for player in dict.fromkeys(players) if player not in labels)


def _rotation(text: str, labels: dict[Player, Player]) -> str:
    """After its style and two numbers, each word is a label, alone or with a change of queue."""
    words = text.split()
    now = (_LABEL.sub(lambda label: labels.get(label[0], label[0]), word) for word in words[3:])
    return " ".join([*words[:3], *dict.fromkeys(filter(_LABEL.match, now))])
