"""What the tests count in a plan, worked out without the package's help."""

from collections import Counter
from itertools import combinations

from hypothesis import HealthCheck, settings

from tournaments.seating import Constraints, Played


def examples(count):
    return settings(
        max_examples=count,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def field(size):
    return list(range(1, size + 1))


def apart(*pairs, fixed=None):
    return Constraints(frozenset(map(frozenset, pairs)), fixed or {})


def seated(round):
    return [player for table in round for player in table]


def played(rounds, players):
    return [Played(round, tuple(sorted({*players} - {*seated(round)}))) for round in rounds]


def groups(round):
    return [sorted(table) for table in round]


def meetings(plan):
    tables = (table for round in plan for table in round)
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def repeat_count(plan):
    return sum(times - 1 for times in meetings(plan).values())


def spread(counts):
    counts = list(counts)
    return max(counts) - min(counts)


def at_threes(plan, players):
    counts = Counter(p for round in plan for table in round if len(table) == 3 for p in table)
    return [counts[player] for player in players]


def sat_out(plan, players):
    counts = Counter(player for round in plan for player in seated(round))
    return [len(plan) - counts[player] for player in players]


def seat_spread(plan, seats=4):
    counts = Counter(at for round in plan for table in round for at in enumerate(table))
    return max(spread(counts[seat, player] for seat in range(seats)) for _, player in counts)


def assert_is_a_round(round, players, *, sit_outs=False):
    everyone, sizes = seated(round), [len(table) for table in round]
    assert len(everyone) == len(set(everyone))
    assert set(everyone) <= set(players)
    if len(players) <= 4:
        assert sizes == [len(players)]
    elif sit_outs or len(players) == 5:
        assert sizes == [4] * (len(players) // 4)
    else:
        assert len(everyone) == len(players)
        assert set(sizes) <= {3, 4}
        assert sizes.count(3) == -len(players) % 4


def assert_meets(constraints, round):
    for number, table in enumerate(round, 1):
        assert not any(pair <= set(table) for pair in constraints.apart)
        assert all(constraints.fixed.get(player, number) == number for player in table)
