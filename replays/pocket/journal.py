"""A game's events as notes, and back. They cite the game's lines, and spell out only the rest."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any, TypeVar

from replays.pocket.evening import AUTHOR
from replays.records import Kind, NewEvent
from replays.store.notes import write_note

_Value = TypeVar("_Value")


def write_events(events: Iterable[NewEvent], lines: Sequence[str]) -> str:
    """`lines` are the game's as they now stand."""
    return "".join(_note(run, lines) for run in _runs(events))


def read_events(kind: Kind, facts: dict[str, Any], lines: Sequence[str]) -> Iterator[NewEvent]:
    """Raises `ValueError`, `TypeError` or `LookupError` if the note is damaged."""
    texts = [text for cited in checked(list, facts["lines"]) for text in _cited(cited, lines)]
    if kind is Kind.CORRECTION:
        texts = ["\n".join(texts)]
    seq, game = checked(int, facts["seq"]), checked(int, facts["game"])
    batch, reason = checked(int, facts.get("batch", seq)), checked(str, facts.get("reason", ""))
    at, taps = datetime.fromisoformat(facts["at"]), facts.get("taps", [len(texts)])
    if sum(taps) != len(texts) or min(taps) < 1 or not 0 < batch <= seq or at.tzinfo is None:
        raise ValueError(facts)
    each = iter(texts)
    for size in taps:
        for _ in range(size):
            yield NewEvent(seq, kind.value, game, batch, next(each), AUTHOR, reason, at)
            seq += 1
        batch = seq


def checked(kind: type[_Value], value: object) -> _Value:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _runs(events: Iterable[NewEvent]) -> list[list[NewEvent]]:
    """Taps that follow one another share a note, with the time of the first."""
    runs: list[list[NewEvent]] = []
    for event in events:
        last = runs[-1][-1] if runs else None
        if (
            last
            and (last.seq + 1, last.kind) == (event.seq, event.kind)
            and (event.kind == Kind.LINE or (event.kind == Kind.UNDO and event.batch == last.batch))
        ):
            runs[-1].append(event)
        else:
            runs.append([event])
    return runs


def _note(run: list[NewEvent], lines: Sequence[str]) -> str:
    first = run[0]
    facts: dict[str, Any] = {"seq": first.seq, "game": first.game, "at": first.at.isoformat()}
    if first.batch != first.seq:
        facts["batch"] = first.batch
    if first.reason:
        facts["reason"] = first.reason
    if run[-1].batch != first.batch:
        facts["taps"] = [len(list(tap)) for _batch, tap in groupby(e.batch for e in run)]
    facts["lines"] = _citing([text for event in run for text in event.line.split("\n")], lines)
    return write_note(first.kind, facts)


def _citing(texts: list[str], lines: Sequence[str]) -> list[str | list[int]]:
    """Each stretch that the game still has is its first and last line there, counted from 1."""
    where = {text: number for number, text in reversed(list(enumerate(lines, 1)))}
    cited: list[str | list[int]] = []
    for text in texts:
        last = cited[-1] if cited else ""
        if isinstance(last, list) and last[1] < len(lines) and lines[last[1]] == text:
            last[1] += 1
        else:
            cited.append([where[text]] * 2 if text in where else text)
    return cited


def _cited(cited: str | list[int], lines: Sequence[str]) -> Sequence[str]:
    if isinstance(cited, str):
        return [cited]
    first, last = cited
    if not 1 <= first <= last <= len(lines):
        raise IndexError(cited)
    return lines[first - 1 : last]
