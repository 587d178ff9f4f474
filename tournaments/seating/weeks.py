"""What a draw remembers of the events before this one."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tournaments.seating.history import pairs
from tournaments.seating.rounds import Table

AGES = (1, 2, 3, 6, 12)
"""A meeting's age is the first of these that is no fewer than the weeks since."""
WEEKS_REMEMBERED = AGES[-1]


class Earlier(NamedTuple):
    weeks: Sequence[Sequence[Table]] = ()
    """Every table of each week, last week first."""
    founders: Sequence[int] = ()
    """The players of the very first week, in the order that their numbers had then."""
    seed: int = 0
    """That week's. With `founders` it gives the design that the weeks may have followed."""

    def ages(self, *, among: Collection[int]) -> dict[tuple[int, int], int]:
        """For each pair who have met, the place in `AGES` of their latest meeting."""
        players, ages = set(among), dict[tuple[int, int], int]()
        for ago, tables in reversed(list(enumerate(self.weeks[:WEEKS_REMEMBERED], 1))):
            met = pairs(players.intersection(table) for table in tables)
            ages |= dict.fromkeys(met, bisect_left(AGES, ago))
        return ages


NO_EARLIER = Earlier()
