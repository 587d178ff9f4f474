"""What can be wrong with a recorded game, and how its lines change to put it right.

Players here are names, as a person would write them.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.events import Line, NewGame, Seats, Tag, renamed
from engine.notation.decoding import rows
from engine.notation.lines import read_line
from engine.notation.text import excerpt
from engine.spelling import folded
from replays.errors import Declined, in_words


@dataclass(frozen=True, kw_only=True)
class Edit:
    lines: list[Line] | None = None
    """All of the game's lines, written again."""
    tags: tuple[Tag, ...] = ()
    exchange: tuple[str, str] | None = None
    seats_only: bool = False
    """Whether the two only sat in each other's places, and keep their own plays and results."""
    onward: bool = False
    """Whether later games get the new rules, stake and seats too."""

    def apply(self, lines: list[Line], seats: Seats) -> list[Line]:
        lines = list(lines if self.lines is None else self.lines)
        for tag in self.tags:
            lines = _set_before_play(lines, tag)
            if self.onward:
                lines = _without_later(lines, tag)
        if self.exchange and not any(isinstance(line.event, Seats) for line in before_play(lines)):
            lines = _set_before_play(lines, seats)
        return self.exchanged(lines)

    def exchanged(self, lines: list[Line]) -> list[Line]:
        if not self.exchange:
            return lines
        first, second = self.exchange
        other = {folded(first): second, folded(second): first}
        return [
            Line(renamed(event, lambda name: other.get(folded(name), name)), comment)
            if event and (isinstance(event, Seats) or not self.seats_only)
            else Line(event, comment)
            for event, comment in lines
        ]


def read_lines(text: str) -> list[Line]:
    """A refusal quotes the line, since a person counts from where they began to type."""
    lines = []
    for _number, row in rows(text):
        try:
            with in_words():
                lines += [read_line(row)] if row.strip() else []
        except Declined as declined:
            raise Declined(declined.code, f"“{excerpt(row, 80)}”: {declined.message}") from None
    return lines


def before_play(lines: Iterable[Line]) -> list[Line]:
    head = []
    for line in lines:
        if not isinstance(line.event, Tag | NewGame | Seats | None):
            break
        head.append(line)
    return head


def _without_later(lines: list[Line], tag: Tag) -> list[Line]:
    """Drops the tags that would set it back for the next game, and keeps their comments."""
    head = before_play(lines)
    rest = (
        Line(None if isinstance(event, Tag) and event.name == tag.name else event, comment)
        for event, comment in lines[len(head) :]
    )
    return [*head, *(line for line in rest if line != Line(None))]


def _set_before_play(lines: list[Line], setting: Tag | Seats) -> list[Line]:
    """Replaces the last tag of that name above the first action, or else adds the line there."""
    head = before_play(lines)
    for index in reversed(range(len(head))):
        event, comment = head[index]
        if isinstance(event, Tag) and isinstance(setting, Tag) and event.name == setting.name:
            return [*lines[:index], Line(setting, comment), *lines[index + 1 :]]
    return [*head, Line(setting), *lines[len(head) :]]
