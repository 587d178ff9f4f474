"""The geometry of the sheet's plot: a line for each player's running total, named at its end."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 46, 256, 10, 160
"""Where the lines are, within the picture of templates/sheet.jinja."""
MOST_LINES = 8
_LABEL_HEIGHT = 14


class Line(NamedTuple):
    name: str
    column: int
    points: str
    label: int
    """The height of its name."""


class Plot(NamedTuple):
    lines: list[Line]
    lowest: Decimal
    highest: Decimal
    zero: int | None


def plot(names: Sequence[str], totals: Sequence[Sequence[Decimal]]) -> Plot | None:
    """Of more players than can be told apart, it has those who moved most."""
    columns = sorted(range(len(names)), key=lambda n: min(totals[n]) - max(totals[n]))[:MOST_LINES]
    values = [value for n in columns for value in totals[n]]
    if len(set(values)) < 2 or len(totals[0]) < 3:
        return None
    lowest, highest = min(values), max(values)
    top, scale = float(highest), (BOTTOM - TOP) / float(highest - lowest)

    def height(value: Decimal) -> int:
        return round(TOP + (top - float(value)) * scale)

    games = len(totals[0]) - 1
    across = [round(LEFT + (RIGHT - LEFT) * n / games) for n in range(games + 1)]
    columns.sort(key=lambda n: (-totals[n][-1], n))
    ends = [height(totals[n][-1]) for n in columns]
    lines = [
        Line(
            names[n],
            sorted(columns).index(n),
            " ".join(f"{x},{height(value)}" for x, value in zip(across, totals[n], strict=True)),
            label,
        )
        for n, label in zip(columns, _spread(ends), strict=True)
    ]
    return Plot(lines, lowest, highest, height(Decimal(0)) if lowest < 0 < highest else None)


def _spread(heights: list[int]) -> list[int]:
    """Moves labels, which are in order from the top, until none covers another."""
    spread = list(heights)
    for n in range(1, len(spread)):
        spread[n] = max(spread[n], spread[n - 1] + _LABEL_HEIGHT)
    return [min(y, BOTTOM - _LABEL_HEIGHT * (len(spread) - 1 - n)) for n, y in enumerate(spread)]
