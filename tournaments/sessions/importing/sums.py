"""Whether a row of a grid may be the totals of other rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from decimal import Decimal

Figures = Mapping[str, Decimal]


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
        return half_right or 5 * _size(slips) <= _size(self._sums)


def _size(figures: Figures) -> Decimal:
    return sum(map(abs, figures.values()), Decimal(0))
