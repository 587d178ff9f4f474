"""Teams. Team-mates are parted as far as the tables allow, so no draw is refused for them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from tournaments.seating.history import pairs
from tournaments.seating.rounds import Round


class Teams:
    """The teams of one field of players."""

    def __init__(self, names: Mapping[int, str], players: Collection[int], size: int) -> None:
        members = defaultdict(list)
        for player in sorted(players):
            if name := names.get(player):
                members[name].append(player)
        # One player has nobody to avoid, and a team of everybody nobody else to meet.
        self.members = [team for team in members.values() if 1 < len(team) < len(players)]
        self.of = {player: n for n, team in enumerate(self.members) for player in team}
        self.sides = list(members.values()) if _is_match(members.values(), players, size) else []
        """The two teams of a match, each of which has half of every table. Else empty."""

    def mates(self, player: int, table: Iterable[int], instead_of: int) -> int:
        """How many team-mates `player` has at `table`, in the seat of `instead_of`."""
        if (team := self.of.get(player)) is None:
            return 0
        return sum(self.of.get(other) == team for other in table if other != instead_of)

    def are_mates(self, one: int, other: int) -> bool:
        return one in self.of and self.of[one] == self.of.get(other)

    def are_partners(self, one: int, other: int) -> bool:
        """In a match team-mates must share tables, which is no meeting of opponents."""
        return bool(self.sides) and self.are_mates(one, other)

    def count(self, table: Iterable[int]) -> Counter[int]:
        return Counter(self.of[player] for player in table if player in self.of)

    def side_by_side(self, table: Sequence[int]) -> Iterator[tuple[int, int]]:
        """The team-mates of whom one plays straight after the other."""
        ring = [*table, table[0]] if len(table) > 2 else table
        return (pair for pair in pairwise(ring) if self.are_mates(*pair))

    def misplaced(self, round: Round) -> list[tuple[int, int]]:
        """Team-mates who share a table or, in a match, who do not sit opposite each other."""
        if self.sides:
            return [pair for table in round for pair in self.side_by_side(table)]
        return [pair for pair in pairs(round) if self.are_mates(*pair)]


def _is_match(teams: Iterable[list[int]], players: Collection[int], size: int) -> bool:
    """The larger team's extra players sit out, so it may be twice the other at most."""
    counts = sorted(map(len, teams))
    if size % 2 or len(counts) != 2 or sum(counts) != len(players):
        return False
    return counts[0] >= size // 2 and counts[1] <= 2 * counts[0]
