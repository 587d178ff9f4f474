"""First drafts of a plan, for the search to improve."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from itertools import chain, combinations, cycle, islice
from random import Random

from tournaments.seating.designs import across_rows, design
from tournaments.seating.history import pairs
from tournaments.seating.rounds import Draft, Layout, Round
from tournaments.seating.teams import Teams
from tournaments.seating.weeks import AGES

_RELABELLINGS = 5000


def by_lot(layout: Layout, turns: Mapping[int, int], rounds: int, random: Random) -> list[Draft]:
    """Random tables. The short ones, or the bench, go to whoever has had the fewest turns."""
    turns, drafts = dict(turns), []
    for _ in range(rounds):
        drafts.append(layout.fill(random.sample(list(turns), len(turns)), turns))
        for player in drafts[-1].turn_takers:
            turns[player] += 1
    return drafts


def design_sizes(players: int, size: int, *, sit_outs: bool) -> list[int]:
    """The designs worth trying: the one with as many tables, and for a bench, the next one up."""
    points = size * len(Layout.of(players, size, sit_outs=sit_outs).sizes)
    return [points, points + size] if players > points else [points]


def by_design(
    founders: Sequence[int],
    players: Sequence[int],
    points: int,
    size: int,
    rounds: int,
    shuns: Mapping[int, set[int]],
    random: Random,
) -> list[Round]:
    """The design on `points`, dealt to the `founders`, and dealt afresh whenever it runs out.

    Only `players` are seated: a newcomer takes over a point that is vacant. Points that are still
    vacant leave empty seats, and players who are left over have no table.
    """
    lowest = min(*founders, *players)
    nobodies = range(lowest - points + len(founders), lowest)
    apart = [(one, other) for one in shuns for other in sorted(shuns[one]) if one < other]
    apart += combinations(nobodies, 2)
    present, labels = set(players), [*founders, *nobodies]
    vacant = [label for label in labels if label not in present]
    sitter = dict(zip(vacant, sorted(present.difference(founders)), strict=False))
    sitter |= {player: player for player in players}

    plan: list[Round] = []
    whole = design(points, rounds, size)
    while lap := whole[: rounds - len(plan)]:
        random.shuffle(labels)
        _relabel(labels, apart, lap, random)
        plan += [
            tuple(tuple(sitter[labels[p]] for p in table if labels[p] in sitter) for table in round)
            for round in lap
        ]
    return plan


def by_teams(
    players: Sequence[int], teams: Teams, layout: Layout, rounds: int, random: Random
) -> list[Round]:
    """Teams stand in rows, and a table takes one player from each row."""
    width, size = len(layout.sizes), layout.full
    shuffled = [random.sample(team, len(team)) for team in teams.sides or teams.members]
    if teams.sides:
        line = [player for side in shuffled for player in side[: width * size // 2]]
    else:
        line = [*chain(*shuffled), *(player for player in players if player not in teams.of)]
    return [
        tuple(tuple(line[point] for point in table if point < len(line)) for table in round)
        for round in islice(cycle(across_rows(width, size)), rounds)
    ]


def least_met(
    plan: Sequence[Round],
    rounds: int,
    met: Container[tuple[int, int]],
    ages: Mapping[tuple[int, int], int],
) -> list[Round]:
    """The rounds of `plan` with fewest repeats, and then whose players met longest ago."""

    def meetings_by_age(round: Round) -> list[int]:
        counts = Counter(map(ages.get, pairs(round)))
        repeats = sum(pair in met for pair in pairs(round))
        return [repeats, *(counts[age] for age in range(len(AGES)))]

    return list(islice(cycle(sorted(plan, key=meetings_by_age)), rounds))


def _relabel(
    labels: list[int], apart: list[tuple[int, int]], lap: Sequence[Round], random: Random
) -> None:
    """Put as many of the pairs to keep `apart` as it can on points that never meet."""
    if not apart:
        return
    meet = {pair for round in lap for pair in pairs(round)}
    point = {label: index for index, label in enumerate(labels)}
    others: dict[int, list[int]] = {label: [] for label in labels}
    for one, other in apart:
        if one in point and other in point:
            others[one].append(other)
            others[other].append(one)

    def clashes(label: int) -> int:
        return sum(tuple(sorted((point[label], point[other]))) in meet for other in others[label])

    constrained = [label for label in labels if others[label]]
    steps = _RELABELLINGS // max(1, *map(len, others.values()))  # Each constraint slows a step.
    for one in islice(cycle(constrained), steps):
        if clashes(one):
            other = random.choice(labels)
            before = clashes(one) + clashes(other)
            point[one], point[other] = point[other], point[one]
            if clashes(one) + clashes(other) > before:
                point[one], point[other] = point[other], point[one]
    labels.sort(key=point.__getitem__)


def fitted(
    rounds: Sequence[Round], players: Sequence[int], layout: Layout, met: Counter[tuple[int, int]]
) -> list[Draft]:
    """`rounds`, where tables may lack players and players a table, made to fit `layout`."""
    met = met + Counter(pair for round in rounds for pair in pairs(round))
    drafts = []
    for round in rounds:
        fullest = sorted(round, key=len, reverse=True) + [()] * len(layout.sizes)
        tables = [list(table[:size]) for table, size in zip(fullest, layout.sizes, strict=False)]
        bench = sorted(set(players).difference(*tables))
        met.subtract(pairs(round))
        for table, size in zip(tables, layout.sizes, strict=True):
            while len(table) < size:
                table.append(_least_known(bench, table, met))
                bench.remove(table[-1])
        met.update(pairs(tables))
        drafts.append(Draft(tables, bench, layout.full))
    return drafts


def _least_known(waiting: list[int], table: list[int], met: Counter[tuple[int, int]]) -> int:
    return min(waiting, key=lambda p: sum(met[min(p, q), max(p, q)] for q in table))
