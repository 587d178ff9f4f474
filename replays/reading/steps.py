"""The viewer's steps. A link names a step, which no correction of another game can move."""

from collections.abc import Sequence

from engine.events import Line, NewGame, PlayedAfter, Seats, Tag


def shown(line: Line) -> Line | None:
    """What the viewer shows of a line, or None if the line is no step."""
    event = None if isinstance(line.event, Tag | NewGame | Seats | PlayedAfter) else line.event
    return Line(event, line.comment) if event or line.comment else None


def step_of(line: int, lines: Sequence[Line], first_line: int) -> int:
    """The step that shows a line of the export. Step 0 is the game before its first action."""
    return sum(shown(each) is not None for each in lines[: line - first_line + 1])
