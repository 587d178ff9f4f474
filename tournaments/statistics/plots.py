"""The geometry of a line plot. templates/tournaments/profiles/plot.html draws it."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

MOST_POINTS = 300
_SIDE = 1000
"""Of the square that the line is drawn in, which the page then stretches."""


class Plot(NamedTuple):
    points: str
    """For an SVG polyline."""
    baseline: str
    """The height of the starting value."""
    first_day: date
    last_day: date
    start: Decimal
    last: Decimal
    lowest: Decimal
    highest: Decimal


def plot(start: int, steps: Sequence[tuple[date, Decimal | int]]) -> Plot | None:
    """The steps are spaced evenly, so that one busy evening is as readable as a quiet year."""
    if not steps:
        return None
    values = [start, *(value for _, value in steps)]
    lowest, highest = min(values), max(values)

    def height(value: Decimal | int) -> str:
        share = (highest - value) / (highest - lowest) if highest > lowest else 0.5
        return str(round(_SIDE * share))

    points = (f"{round(_SIDE * n / len(steps))},{height(values[n])}" for n in _thinned(values))
    figures = map(Decimal, (start, values[-1], lowest, highest))
    return Plot(" ".join(points), height(start), steps[0][0], steps[-1][0], *figures)


def _thinned(values: Sequence[Decimal | int]) -> list[int]:
    """Which values to draw: both ends, and the peak and trough of every stretch between."""
    kept, size = {0, len(values) - 1}, 1 + 2 * len(values) // (MOST_POINTS - 2)
    for begin in range(0, len(values), size):
        stretch = range(begin, min(begin + size, len(values)))
        kept |= {min(stretch, key=values.__getitem__), max(stretch, key=values.__getitem__)}
    return sorted(kept)
