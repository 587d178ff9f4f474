"""Joining a typed edit of a game's lines with what was recorded while it was being typed."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple


class Conflict(NamedTuple):
    """Lines that both sides changed, each in its own way."""

    start: int
    """Among the lines that both began with."""
    typed: list[str]
    recorded: list[str]
    both_added: bool = False
    """Whether neither replaced anything, so that both can be kept."""


class _Change(NamedTuple):
    start: int
    end: int
    lines: list[str]
    typed: bool


def merge(base: list[str], typed: list[str], recorded: list[str]) -> Iterator[str | Conflict]:
    """`typed` and `recorded` are what each side has made of `base`."""
    changes = [*_changes(base, typed, typed=True), *_changes(base, recorded, typed=False)]
    done = 0
    for start, end, group in _overlapping(sorted(changes)):
        yield from base[done:start]
        done = end
        mine, theirs = (
            _applied(base, start, end, [change for change in group if change.typed == side])
            for side in (True, False)
        )
        if len(group) == 1:
            yield from group[0].lines
        elif mine == theirs or (start == end and all(map(str.__eq__, mine, theirs))):
            yield from max(mine, theirs, key=len)
        else:
            yield Conflict(start, mine, theirs, both_added=start == end)
    yield from base[done:]


def _changes(base: list[str], lines: list[str], *, typed: bool) -> Iterator[_Change]:
    for tag, start, end, first, last in SequenceMatcher(None, base, lines, False).get_opcodes():
        # Lines beyond those that were replaced are added, so that no clash takes them along.
        split = min(first + end - start, last)
        if tag in ("replace", "delete"):
            yield _Change(start, end, lines[first:split], typed)
        if split < last:
            yield _Change(end, end, lines[split:last], typed)


def _overlapping(changes: list[_Change]) -> list[tuple[int, int, list[_Change]]]:
    """Neighbours stay apart, so that mending the last play never clashes with the next one."""
    groups: list[tuple[int, int, list[_Change]]] = []
    for change in changes:
        if groups and (change.start < groups[-1][1] or change[:2] == groups[-1][:2]):
            start, end, group = groups.pop()
            groups.append((start, max(end, change.end), [*group, change]))
        else:
            groups.append((change.start, change.end, [change]))
    return groups


def _applied(base: list[str], start: int, end: int, changes: list[_Change]) -> list[str]:
    lines = []
    for change in changes:
        lines += [*base[start : change.start], *change.lines]
        start = change.end
    return [*lines, *base[start:end]]
