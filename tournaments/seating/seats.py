"""Who gets which seat at a table, so that everyone has each seat about as often.

This is an equitable edge colouring of the graph of players and tables, with seats for colours.
For two seats, each table is an arrow from the player in the first to the player in the second.
Swapping the two along a path of arrows changes the counts of its two ends only. With full tables
and no past, a player who has had the first seat two times more than the second always has a path
to one who has had it less, so the swaps end with every difference at most 1.

A table with team-mates takes no part in that, since they must sit opposite each other.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import permutations
from random import Random

from tournaments.seating.rounds import SEATS, Draft, Played, Round
from tournaments.seating.teams import Teams

_SHAKES = 10
_Counts = dict[int, list[int]]


def seated(
    drafts: Sequence[Draft], history: Sequence[Played], random: Random, teams: Teams | None = None
) -> list[Round]:
    counts: _Counts = defaultdict(lambda: [0] * SEATS)
    for played in history:
        _count(played.tables, counts)
    rounds = [[random.sample(table, len(table)) for table in draft.tables] for draft in drafts]
    free = [_alternate(round, teams, counts) if teams else round for round in rounds]
    # Four rounds at a time first, so that a plan of full tables is even wherever it is cut short.
    for start in range(-(len(history) % SEATS), len(rounds), SEATS):
        tables = [table for round in free[max(start, 0) : start + SEATS] for table in round]
        _count(tables, counts)
        _even_out(tables, counts)
    tables = [table for round in free for table in round]
    _even_out(tables, counts)
    # A past or a short table can leave no path that helps. Handing an excess on may open one.
    for _ in range(_SHAKES):
        random.shuffle(tables)
        if not _trade_all(tables, counts, gap=2):
            break
        _even_out(tables, counts)
    return [tuple(map(tuple, round)) for round in rounds]


def _alternate(tables: list[list[int]], teams: Teams, counts: _Counts) -> list[list[int]]:
    """Seats the tables that have team-mates, and returns the others."""

    def cost(order: Sequence[int]) -> tuple[int, int]:
        had = sum(counts[player][seat] for seat, player in enumerate(order))
        return len(list(teams.side_by_side(order))), had

    others = []
    for table in tables:
        if max(teams.count(table).values(), default=0) > 1:
            table[:] = min(permutations(table), key=cost)
            _count([table], counts)
        else:
            others.append(table)
    return others


def _count(tables: Sequence[Sequence[int]], counts: _Counts) -> None:
    for table in tables:
        for seat, player in enumerate(table):
            counts[player][seat] += 1


def _even_out(tables: list[list[int]], counts: _Counts) -> None:
    # Every swap lowers the sum of the squared counts, so this ends.
    while _trade_all(tables, counts, gap=3):
        pass


def _trade_all(tables: list[list[int]], counts: _Counts, *, gap: int) -> int:
    return sum(_trade(tables, counts, *seats, gap) for seats in permutations(range(SEATS), 2))


def _trade(tables: list[list[int]], counts: _Counts, first: int, second: int, gap: int) -> int:
    """Swap two seats along paths whose ends differ by `gap` or more, and count the paths."""
    arrows = defaultdict(list)
    for table in tables:
        if len(table) > max(first, second):
            arrows[table[first]].append(table)

    def excess(player: int) -> int:
        return counts[player][first] - counts[player][second]

    def path_from(start: int) -> list[list[int]]:
        reached_by: dict[int, list[int]] = {start: []}
        queue, enough = deque([start]), excess(start) - gap
        while queue:
            for table in arrows[queue.popleft()]:
                player = table[second]
                if player in reached_by or player in dead_ends:
                    continue
                reached_by[player] = table
                queue.append(player)
                if excess(player) <= enough:
                    path = [table]
                    while step := reached_by[path[-1][first]]:
                        path.append(step)
                    return path
        dead_ends.update(reached_by)
        return []

    dead_ends: set[int] = set()
    paths = 0
    for start in sorted(arrows, key=excess, reverse=True):
        if start in dead_ends or excess(start) < 2:
            continue
        path = path_from(start)
        paths += bool(path)
        for table in path:
            arrows[table[first]].remove(table)
            arrows[table[second]].append(table)
            for seat, other in (first, second), (second, first):
                counts[table[seat]][seat] -= 1
                counts[table[seat]][other] += 1
            table[first], table[second] = table[second], table[first]
    return paths
