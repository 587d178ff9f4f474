"""How long seating takes, and how good its plans are. docs/seating.md quotes the output.

Times are processor seconds, the slowest of three seeds. The run fails if a plan is over its limit.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random
from statistics import mean

from tournaments.seating import Constraints, Earlier, Played, Round, repeats, rotation, swiss
from tournaments.seating.history import pairs

SEEDS = range(3)
LIMITS = {(100, 10): 2, (1000, 10): 20}
SIZES = [(10, 5), (13, 4), (16, 6), (18, 5), (20, 6), (22, 5), (22, 7), (26, 8), (30, 8), (40, 13)]
SIZES += [(100, 10), (101, 10), (100, 50), (997, 10), (1000, 10), (1000, 50)]
WEEKS = [(16, 3, 6, 0), (24, 3, 6, 4), (40, 3, 8, 6), (40, 4, 8, 0), (40, 4, 8, 6), (40, 6, 6, 0)]
WEEKS += [(100, 4, 8, 20), (1000, 4, 14, 100)]
TEAMS = [(16, 4, 4, 2), (24, 5, 4, 2), (40, 4, 4, 3), (40, 5, 4, 10), (20, 10, 2, 2)]
TEAMS += [(1000, 10, 4, 2), (1000, 10, 4, 3), (1000, 10, 4, 100), (1000, 10, 2, 100)]

Draw = Callable[[int, int, int], Sequence[Round]]


def at_once(size: int, rounds: int, seed: int) -> list[Round]:
    return rotation(range(size), rounds, seed=seed)


def with_constraints(size: int, rounds: int, seed: int) -> list[Round]:
    """Clubs of five are kept apart, and three players have fixed tables."""
    clubs = (range(first, first + 5) for first in range(0, size, 5))
    apart = frozenset(frozenset(pair) for club in clubs for pair in combinations(club, 2))
    return rotation(
        range(size), rounds, seed=seed, constraints=Constraints(apart, {0: 1, 5: 2, 10: 3})
    )


def after_a_random_start(size: int, rounds: int, seed: int) -> list[Round]:
    """Two rounds that follow no design, and then the rest."""
    random = Random(seed)
    history: list[Played] = []
    for _ in range(2):
        history.append(Played(swiss(random.sample(range(size), size), seed=seed, history=history)))
    rest = rotation(range(size), rounds - len(history), seed=seed, history=history)
    return [played.tables for played in history] + rest


def measure(draw: Draw, size: int, rounds: int) -> bool:
    seconds, again, most = [], [], 0
    for seed in SEEDS:
        start = time.process_time()
        plan = draw(size, rounds, seed)
        seconds.append(time.process_time() - start)
        met = Counter(pair for round in plan for pair in pairs(round))
        again.append(met.total() - len(met))
        most = max(most, *met.values())
    case = draw.__name__.replace("_", " ")
    print(f"| {size:,} × {rounds} | {case} | {max(again):,} | {most} | {max(seconds):.2f} |")
    return max(seconds) < LIMITS.get((size, rounds), float("inf"))


def measure_swiss(size: int, rounds: int) -> None:
    """Places fall by chance. "In plain order" is what tables of 1-4, 5-8, ... would repeat."""
    seconds, again, plain, spans = [], 0, 0, []
    for seed in SEEDS:
        random, points = Random(seed), dict.fromkeys(range(size), 0)
        history: list[Played] = []
        for _ in range(rounds):
            ranked = sorted(points, key=points.__getitem__)
            start = time.process_time()
            round = swiss(ranked, seed=seed, history=history)
            seconds.append(time.process_time() - start)
            in_order = tuple(tuple(ranked[first : first + 4]) for first in range(0, size, 4))
            again += len(repeats(round, history))
            plain += len(repeats(in_order, history))
            for table in round:
                ranks = sorted(map(ranked.index, table))
                spans.append(ranks[-1] - ranks[0])
                for place, player in enumerate(random.sample(table, len(table))):
                    points[player] += place
            history.append(Played(round))
    figures = f"{again / len(SEEDS):.1f} | {plain / len(SEEDS):.1f} | {mean(spans):.1f}"
    print(f"| {size:,} × {rounds} | {figures} | {max(seconds):.2f} |")


def measure_weeks(size: int, rounds: int, weeks: int, away: int) -> None:
    """Each week `away` members stay at home, by chance. Meetings are a week's average."""
    random, seconds, counts = Random(0), [], []
    played: list[list[tuple[int, ...]]] = []
    fields = [sorted(random.sample(range(size + away), size)) for _ in range(weeks)]
    for week, players in enumerate(fields):
        earlier = Earlier(played, fields[0] if week else (), seed=0)
        start = time.process_time()
        plan = rotation(players, rounds, seed=week, earlier=earlier)
        seconds.append(time.process_time() - start)
        tables = [table for round in plan for table in round]
        met = Counter(pairs(tables))
        again = [len(met.keys() & set(pairs(each))) for each in [*played, [], []][:2]]
        counts.append((met.total() - len(met), *again))
        played = [tables, *played]
    means = " | ".join(f"{mean(column):.1f}" for column in zip(*counts[2:], strict=True))
    print(f"| {size:,} × {rounds} | {away} | {weeks} | {means} | {max(seconds):.2f} |")


def measure_teams(size: int, rounds: int, table_size: int, teams: int) -> None:
    """With two teams, only opponents can be repeats."""
    constraints = Constraints(teams={player: str(player % teams) for player in range(size)})
    start = time.process_time()
    plan = rotation(range(size), rounds, seed=0, size=table_size, constraints=constraints)
    seconds = time.process_time() - start
    met = Counter(pair for round in plan for pair in pairs(round))
    mates = sum(met.pop(pair) for pair in list(met) if (pair[0] - pair[1]) % teams == 0)
    figures = f"{mates / rounds:.0f} | {met.total() - len(met):,} | {seconds:.2f}"
    print(f"| {size:,} × {rounds} | {table_size} | {teams:,} | {figures} |")


def weeks_and_teams() -> None:
    print("\n| Players × rounds | Away | Weeks | Repeats | Last week | The week before | Seconds |")
    print("|---|---|---|---|---|---|---|")
    for case in WEEKS:
        measure_weeks(*case)
    print("\n| Players × rounds | Table | Teams | Team-mates a round | Repeats | Seconds |")
    print("|---|---|---|---|---|---|")
    for case in TEAMS:
        measure_teams(*case)


def main() -> None:
    print("| Players × rounds | Case | Repeats | Most meetings of a pair | Seconds |")
    print("|---|---|---|---|---|")
    in_time = [measure(at_once, *size) for size in SIZES]
    for draw in with_constraints, after_a_random_start:
        in_time += [measure(draw, *size) for size in LIMITS]
    print("\n| Swiss | Repeats | In plain order | Places across a table | Seconds a round |")
    print("|---|---|---|---|---|")
    for size in (16, 4), (24, 5), (40, 5), (100, 10), (1000, 10):
        measure_swiss(*size)
    weeks_and_teams()
    if not all(in_time):
        sys.exit("A plan took longer than its limit.")


if __name__ == "__main__":
    main()
