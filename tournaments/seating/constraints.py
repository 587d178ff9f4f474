"""Keep-apart pairs, fixed tables and teams.

A fixed table binds only the table's number. So while players are being grouped it means no more
than "with those fixed to the same table, and apart from those fixed to another".
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from tournaments.seating.history import pairs
from tournaments.seating.rounds import Layout, Round
from tournaments.seating.teams import Teams


@dataclass(frozen=True)
class Constraints:
    """`fixed` gives a player's table number, from 1. Those on absent players are ignored."""

    apart: frozenset[frozenset[int]] = frozenset()
    fixed: Mapping[int, int] = field(default_factory=dict)
    teams: Mapping[int, str] = field(default_factory=dict)


NO_CONSTRAINTS = Constraints()


class Obstacle(StrEnum):
    NO_SUCH_TABLE = "no_such_table"  # `players` are fixed to `table`, which the round lacks.
    TABLE_FULL = "table_full"  # `players` are fixed to `table`, which cannot hold them all.
    FIXED_TOGETHER = "fixed_together"  # Two `players` to keep apart are both fixed to `table`.
    CANNOT_KEEP_APART = "cannot_keep_apart"  # No seating meets the constraints about `players`.
    TOO_TANGLED = "too_tangled"  # The search gave up on the constraints about `players`.


class Impossible(Exception):
    """A constraint that cannot be met. The caller words it."""

    def __init__(self, code: Obstacle, players: Iterable[int], table: int | None = None) -> None:
        self.code, self.players, self.table = code, tuple(sorted(players)), table
        super().__init__(code, self.players, table)


class Ties:
    """The constraints that bear on one field of players, and the tables that it needs."""

    def __init__(
        self,
        constraints: Constraints,
        players: Collection[int],
        size: int,
        *,
        sit_outs: bool = False,
        sizes: Sequence[int] = (),
    ) -> None:
        """`sizes` is for tables that do not follow the usual layout."""
        self.teams = Teams(constraints.teams, players, size)
        self.layout = Layout.of(len(players), size, sit_outs=sit_outs, sides=self.teams.sides)
        present = set(players)
        self.fixed = {
            player: constraints.fixed[player] for player in sorted(present & {*constraints.fixed})
        }
        self.parties: dict[int, list[int]] = defaultdict(list)
        for player, number in self.fixed.items():
            self.parties[number].append(player)
        self._check_parties(sizes or self.layout.sizes)

        # Whom each player with a constraint may not sit with.
        self.shuns = {
            player: {other for other, theirs in self.fixed.items() if theirs != number}
            for player, number in self.fixed.items()
        }
        for one, other in sorted(pairs(pair & present for pair in constraints.apart)):
            if one in self.fixed and self.fixed[one] == self.fixed.get(other):
                raise Impossible(Obstacle.FIXED_TOGETHER, (one, other), self.fixed[one])
            self.shuns.setdefault(one, set()).add(other)
            self.shuns.setdefault(other, set()).add(one)
        self.bind = bool(self.shuns or self.teams.of)
        """Whether any swap could be refused."""

    def _check_parties(self, sizes: Sequence[int]) -> None:
        for number, party in self.parties.items():
            if not 1 <= number <= len(sizes):
                raise Impossible(Obstacle.NO_SUCH_TABLE, party, number)
        largest_first = sorted(self.parties.items(), key=lambda item: -len(item[1]))
        for (number, party), size in zip(largest_first, sorted(sizes, reverse=True), strict=False):
            if len(party) > size:
                raise Impossible(Obstacle.TABLE_FULL, party, number)

    def party(self, player: int) -> list[int]:
        """Everyone who is fixed to the same table as `player`, or `player` alone."""
        return self.parties[self.fixed[player]] if player in self.fixed else [player]

    def broken(self, player: int, place: list[int], instead_of: int, bench: list[int]) -> int:
        """How many of the constraints about `player` fail if they take that seat at `place`."""
        if player not in self.shuns or place is bench:
            return 0
        company = [other for other in place if other != instead_of]
        strayed = set(self.party(player)).difference(company, bench, [player])
        return len(self.shuns[player].intersection(company)) + len(strayed)

    def allow_swap(
        self, one: int, here: list[int], other: int, there: list[int], bench: list[int]
    ) -> bool:
        """Whether it keeps the constraints, and brings no more team-mates together."""
        if self.teams.of and self.mates_added(one, here, other, there, bench) > 0:
            return False
        return not (self.broken(one, there, other, bench) or self.broken(other, here, one, bench))

    def mates_added(
        self, one: int, here: list[int], other: int, there: list[int], bench: list[int]
    ) -> int:
        """How many more pairs of team-mates share a table if these two swap."""
        if self.teams.of.get(one) == self.teams.of.get(other):
            return 0
        return sum(
            self.teams.mates(comes, place, goes) - self.teams.mates(goes, place, goes)
            for goes, place, comes in ((one, here, other), (other, there, one))
            if place is not bench
        )

    def numbered(self, tables: Round) -> Round:
        """`tables` in their order, except that a fixed player's table has the fixed number."""
        pinned = {self.fixed[p]: table for table in tables for p in table if p in self.fixed}
        free = (table for table in tables if self.fixed.keys().isdisjoint(table))
        return tuple(pinned.get(number) or next(free) for number in range(1, len(tables) + 1))
