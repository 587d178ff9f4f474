"""How often the fair-play report flags an honest club, and how often it finds a planted pair."""

import argparse
import time
from collections import Counter
from itertools import cycle, islice
from random import Random

from benchmarks.simulated_clubs import GAMES_A_NIGHT, PAIR, Club
from engine.rules.rule_set import PRESETS
from tournaments.analysis.soft_play import find_soft_play

SHARED_GAMES = 100
KINDS = {
    "4 players, seats drawn each night": (4, False),
    "8 players, tables drawn each night": (8, False),
    "4 players who never change seats": (4, True),
}


def measure(clubs: int, seed: int, *, planted: bool) -> Counter[str]:
    """Counts, for each kind of club, those with the pair flagged and those with a false flag."""
    counts: Counter[str] = Counter()
    plans = [(kind, rules) for rules in PRESETS.values() for kind in KINDS]
    for number, (kind, rules) in enumerate(islice(cycle(plans), clubs)):
        size, fixed_seats = KINDS[kind]
        random = Random(f"{seed} {number} {planted}")
        club = Club(random, rules, size=size, fixed_seats=fixed_seats, planted=planted)
        flags = find_soft_play(club.choices(SHARED_GAMES // GAMES_A_NIGHT)).flags
        right = [planted and {str(f.player), str(f.opponent)} == set(PAIR) for f in flags]
        counts.update({kind: 1, f"{kind} found": any(right), f"{kind} wrong": not all(right)})
    return counts


def show(title: str, counts: Counter[str], what: str) -> None:
    hits, clubs = (sum(counts[kind + end] for kind in KINDS) for end in (f" {what}", ""))
    print(f"{title}: {hits} of {clubs} ({hits / clubs:.1%})")
    for kind in KINDS:
        print(f"  {kind}: {counts[f'{kind} {what}']} of {counts[kind]}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--honest", type=int, default=81, help="clubs")
    parser.add_argument("--planted", type=int, default=54, help="clubs")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    if options.honest:
        honest = measure(options.honest, options.seed, planted=False)
        show("Simulated honest clubs with any flag", honest, "wrong")
    if options.planted:
        planted = measure(options.planted, options.seed, planted=True)
        show(f"Simulated pairs found within {SHARED_GAMES} shared games", planted, "found")
        show("Of those clubs, with an honest player flagged too", planted, "wrong")
    print(f"{time.process_time():.0f} s of CPU time")


if __name__ == "__main__":
    main()
