"""Moving players within a round until it meets the constraints, or showing that none can."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from tournaments.seating.constraints import Impossible, Obstacle, Ties
from tournaments.seating.parting import part_teams
from tournaments.seating.rounds import Draft, swap

_PLACINGS = 5000
_SWAPS = 3000
_WINDOW = 12  # How many tables a player looks through for a swap.
_NOISE = 0.05  # The chance of a swap at random, to get out of a rut.


def fit_constraints(ties: Ties, draft: Draft, random: Random) -> None:
    """Change `draft` to meet every constraint, and then to part team-mates."""
    if ties.shuns:
        _fit_any_bench(ties, draft, random)
    if ties.teams.of:
        part_teams(ties, draft)


def _fit_any_bench(ties: Ties, draft: Draft, random: Random) -> None:
    """Who sits out changes only if it must."""
    try:
        _fit(ties, draft, random, change_bench=False)
    except Impossible:
        if not draft.bench:
            raise
        _fit(ties, draft, random, change_bench=True)


def _fit(ties: Ties, draft: Draft, random: Random, *, change_bench: bool) -> None:
    try:
        _move(draft, _Placing(ties, draft, change_bench=change_bench).solve())
    except Impossible as impossible:
        # Backtracking gets lost when many have constraints, as when whole clubs are kept apart.
        if impossible.code is not Obstacle.TOO_TANGLED or not _untangle(ties, draft, random):
            raise


def _move(draft: Draft, wanted: dict[int, int]) -> None:
    places = draft.places
    home = {player: index for index, place in enumerate(places) for player in place}
    for player, index in wanted.items():
        if home[player] != index:
            here, there = places[home[player]], places[index]
            movable = [other for other in there if wanted.get(other) != index]
            # Whoever has the same position there is nearest in a ranked draw.
            other = min(movable, key=lambda p: abs(there.index(p) - here.index(player)))
            swap(player, here, other, there)
            home[player], home[other] = index, home[player]


def _untangle(ties: Ties, draft: Draft, random: Random) -> bool:
    """Give each player with a broken constraint their best swap, in turn, until there is none."""
    table = {player: table for table in draft.tables for player in table}

    def broken(player: int, instead_of: int) -> int:
        return ties.broken(player, table[instead_of], instead_of, draft.bench)

    def cost(one: int, other: int) -> tuple[int, bool, float]:
        added = broken(one, other) + broken(other, one) - broken(other, other)
        return added, len(table[one]) != len(table[other]), random.random()

    content = swaps = 0
    for player in cycle(table):
        if content == len(table) or swaps == _SWAPS:
            break
        if not broken(player, player):
            content += 1
            continue
        content, swaps = 0, swaps + 1
        tables = random.sample(draft.tables, min(_WINDOW, len(draft.tables)))
        tables += [table[mate] for mate in ties.party(player) if mate in table]
        others = [other for there in tables if there is not table[player] for other in there]
        if not others:
            break
        costs = {other: cost(player, other) for other in others}
        other = (
            random.choice(others) if random.random() < _NOISE else min(costs, key=costs.__getitem__)
        )
        swap(player, table[player], other, table[other])
        table[player], table[other] = table[other], table[player]
    return content == len(table)


class _Placing:
    """A backtracking search for a place for each constrained player. The others fit anywhere."""

    def __init__(self, ties: Ties, draft: Draft, *, change_bench: bool) -> None:
        self.ties, self.change_bench = ties, change_bench
        self.sizes = [len(place) for place in draft.places]
        self.bench = len(draft.tables)
        self.home = {player: index for index, place in enumerate(draft.places) for player in place}
        self.placed: list[list[int]] = [[] for _ in self.sizes]
        self.wanted: dict[int, int] = {}

    def solve(self) -> dict[int, int]:
        ties = self.ties
        order = sorted(ties.shuns, key=lambda p: (-len(ties.party(p)), -len(ties.shuns[p]), p))
        trail, deepest = [self._options(order[0])], 1
        for _ in range(_PLACINGS):
            player = order[len(trail) - 1]
            if player in self.wanted:
                self.placed[self.wanted.pop(player)].pop()
            index = next(trail[-1], None)
            if index is None:
                trail.pop()
                if not trail:
                    raise Impossible(Obstacle.CANNOT_KEEP_APART, order[:deepest])
                continue
            self.wanted[player] = index
            self.placed[index].append(player)
            if len(trail) == len(order):
                return self.wanted
            trail.append(self._options(order[len(trail)]))
            deepest = max(deepest, len(trail))
        raise Impossible(Obstacle.TOO_TANGLED, order[:deepest])

    def _options(self, player: int) -> Iterator[int]:
        home = self.home[player]
        bench_has_room = len(self.placed[self.bench]) < self.sizes[self.bench]
        if home == self.bench and bench_has_room:
            yield self.bench
        if home != self.bench or self.change_bench:
            yield from self._tables(player)
        if home != self.bench and self.change_bench and bench_has_room:
            yield self.bench

    def _tables(self, player: int) -> Iterator[int]:
        home, party = self.home[player], self.ties.party(player)
        joined = {self.wanted[mate] for mate in party if mate in self.wanted} - {self.bench}
        coming = sum(mate not in self.wanted and self.home[mate] != self.bench for mate in party)
        room = 1 if self.change_bench else coming
        nearest = sorted(
            joined or range(self.bench),
            key=lambda index: (self.sizes[index] != self.sizes[home], abs(index - home)),
        )
        tried_empty = set()  # Empty tables of one size are all alike.
        for index in nearest:
            size, company = self.sizes[index], self.placed[index]
            if len(company) + room > size or not self.ties.shuns[player].isdisjoint(company):
                continue
            if not company:
                if size in tried_empty:
                    continue
                tried_empty.add(size)
            yield index
