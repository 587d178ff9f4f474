"""Whether a row of a grid may be the totals of other rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise

Figures = Mapping[str, Decimal]
_LARGE_STAKE = 100
_FEWEST_RUNNING = 6


def added(games: Iterable[Figures], names: Iterable[str]) -> dict[str, Decimal]:
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for game in games:
        for name, amount in game.items():
            sums[name] += amount
    return {name: sums[name] for name in names}


class Run:
    """Games that follow one another."""

    def __init__(self, games: Iterable[Figures] = ()) -> None:
        self._sums: dict[str, Decimal] = defaultdict(Decimal)
        self._count, self._largest = 0, Decimal(0)
        for game in games:
            self.add(game)

    def add(self, game: Figures) -> None:
        for name, amount in game.items():
            self._sums[name] += amount
        self._count, self._largest = self._count + 1, max(self._largest, _size(game))

    def may_add_up_to(self, row: Figures) -> bool:
        """Exactly, or with a slip or two, as when it was done by hand."""
        if self._count < 2 or not any(row.values()):
            return False
        slips = {name: row.get(name, 0) - self._sums[name] for name in {*row, *self._sums}}
        right = sum(bool(self._sums[name]) and not slip for name, slip in slips.items())
        half_right = right >= max(2, len(slips) / 2) and _size(row) > self._largest
        return half_right or 5 * _size(slips) <= _size(self._sums) or self._is_priced_in(row)

    def _is_priced_in(self, row: Figures) -> bool:
        """Whether it is the sums times a stake. With few different amounts, that may be chance."""
        sums, size = self._sums, _size(self._sums)
        scaled = all(row.get(name, 0) * size == sums[name] * _size(row) for name in sums)
        varied = len(set(map(abs, sums.values())) - {0}) > 2
        return bool(size) and scaled and (varied or _size(row) >= _LARGE_STAKE * size)


def are_running(games: Sequence[Figures]) -> bool:
    """Whether each row is nearer to the one above it than one game is to another."""
    steps = [
        _size({name: row[name] - above.get(name, 0) for name in row})
        for above, row in pairwise([{}, *games])
    ]
    is_enough = len(games) >= _FEWEST_RUNNING and len(games[0]) > 2 and all(steps)
    return is_enough and 5 * sum(steps) < 3 * sum(map(_size, games))


def _size(figures: Figures) -> Decimal:
    return sum(map(abs, figures.values()), Decimal(0))
