"""Keeps every line short enough to be read back, with labels in it or with names."""

from collections.abc import Callable
from dataclasses import replace

from engine.events import Chops, Line, Pass, Pays, Penalty, Play, Player, Stuck
from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_LINE
from engine.notation.writer import write_line


def check_length(line: Line, name: Callable[[Player], str]) -> None:
    if max(len(write_line(line)), len(write_line(line, name))) > MAX_LINE:
        raise Refusal(Fault.TIDY_LINE_TOO_LONG, limit=MAX_LINE)


def write_to_fit(line: Line, name: Callable[[Player], str]) -> str:
    """A player may have been given a longer name since. Then the free text gives way."""
    while len(text := write_line(line, name)) > MAX_LINE:
        line = _shortened(line, len(text) - MAX_LINE)
    return text


def _shortened(line: Line, excess: int) -> Line:
    def cut(text: str) -> str:
        return text[: -excess - 1] + "…"

    event, comment = line
    if comment and len(comment) > excess:
        return Line(event, cut(comment))
    if isinstance(event, Penalty | Pays) and len(event.reason) > excess:
        return Line(replace(event, reason=cut(event.reason)), comment)
    if (
        isinstance(event, Play | Pass | Chops | Stuck)
        and event.ruling
        and len(event.ruling) > excess
    ):
        return Line(replace(event, ruling=cut(event.ruling)), comment)
    raise Refusal(Fault.TIDY_LINE_TOO_LONG, limit=MAX_LINE)
