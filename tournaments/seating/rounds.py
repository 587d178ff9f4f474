"""What a round is, and how many tables a field of players needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

MIN_PLAYERS = 2
MAX_PLAYERS = 1000
MAX_ROUNDS = 50
SEATS = 4  # At the largest table, which is the usual one.
PAIR = 2  # At the smallest.

Table = tuple[int, ...]  # In order of play.
Round = tuple[Table, ...]  # Table 1 first. Whoever is at no table sits out.


class Played(NamedTuple):
    """A past round. Whoever is in neither field was not there."""

    tables: Round
    sat_out: tuple[int, ...] = ()

    @property
    def present(self) -> set[int]:
        return set(self.sat_out).union(*self.tables)


@dataclass
class Draft:
    """Who plays with whom in a round, before tables have numbers and players have seats."""

    tables: list[list[int]]
    bench: list[int]
    full: int
    """How many a full table seats."""

    @property
    def places(self) -> list[list[int]]:
        return [*self.tables, self.bench]

    @property
    def turn_takers(self) -> list[int]:
        return [player for place in self.places if self.is_turn(place) for player in place]

    def is_turn(self, place: list[int]) -> bool:
        """Whether it is a turn at what nobody wants: the bench, or a short table."""
        return place is self.bench or len(place) < self.full

    def copy(self) -> "Draft":
        return Draft([table.copy() for table in self.tables], self.bench.copy(), self.full)


def swap(one: int, here: list[int], other: int, there: list[int]) -> None:
    here[here.index(one)], there[there.index(other)] = other, one


class Layout(NamedTuple):
    """The sizes of a round's tables, largest first, and how many players sit out."""

    sizes: tuple[int, ...]
    benched: int
    full: int
    sides: Sequence[Sequence[int]] = ()
    """The two teams of a match, each of which has half of every table."""

    @classmethod
    def of(
        cls, players: int, size: int, *, sit_outs: bool, sides: Sequence[Sequence[int]] = ()
    ) -> "Layout":
        if sides:
            tables = min(map(len, sides)) // (size // 2)
            return cls((size,) * tables, players - size * tables, size, sides)
        if players <= size:
            return cls((players,), 0, size)
        short = -players % size
        # Nobody plays alone, and five cannot be parted into threes and fours.
        if sit_outs or size == PAIR or short * (size - 1) > players:
            return cls((size,) * (players // size), players % size, size)
        full = (players - short * (size - 1)) // size
        return cls((size,) * full + (size - 1,) * short, 0, size)

    def fill(self, players: Sequence[int], turns: Mapping[int, int]) -> Draft:
        """Tables in the order of `players`. Turns go to the last of those who have had fewest."""
        at_full_tables = self.full * self.sizes.count(self.full)
        in_line = sorted(players, key=lambda player: -turns[player])
        lines = [list(filter(set(side).__contains__, in_line)) for side in self.sides] or [in_line]
        due = {player for line in lines for player in line[at_full_tables // len(lines) :]}
        queue = iter(sorted(players, key=due.__contains__))
        return Draft([list(islice(queue, size)) for size in self.sizes], list(queue), self.full)


def check_field(players: Sequence[int], size: int = SEATS) -> None:
    if not PAIR <= size <= SEATS:
        raise ValueError(f"A table seats {PAIR} to {SEATS} players, not {size}")
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise ValueError(
            f"Seating takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}"
        )
    player, times = Counter(players).most_common(1)[0]
    if times > 1:
        raise ValueError(f"Player {player} is listed {times} times")
