"""How many four-player endings the exact search solves within a second of CPU time each."""

import argparse
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from engine.endgame.positions import Hindsight, Position
from engine.endgame.review import BUDGET, review
from engine.endgame.search import NotSolved, Search
from engine.play.setup import Setup
from engine.play.trick import Trick
from engine.rules.rule_set import PRESETS, Rules
from engine.scoring.table import Table
from engine.simulation import play_game

SEATS = ("A", "B", "C", "D")
CARDS = 16
SECONDS = 1.0


def simulated_games(rules: Rules, random: Random) -> Iterator[Hindsight]:
    setup = Setup(rules, seats=SEATS)
    for _ in count():
        yield Hindsight(setup, enumerate(play_game(Table(setup), random)))


def from_play(rules: Rules, random: Random) -> Iterator[Position]:
    """One position from each simulated game that reaches 16 cards with all four still in."""
    for game in simulated_games(rules, random):
        positions = (moment.before for moment in game.moments)
        if found := [p for p in positions if p.cards_left == CARDS and len(p.still_in) == 4]:
            yield random.choice(found)


def dealt(rules: Rules, random: Random) -> Iterator[Position]:
    """Four cards each and a free lead, which leaves the most play in 16 cards."""
    for _ in count():
        cards = random.sample(range(52), CARDS)
        hands = {player: tuple(sorted(cards[n::4])) for n, player in enumerate(SEATS)}
        yield Position(Trick(SEATS, rules, turn="A", out=set(), passed={}), hands)


def seconds_to_solve(position: Position) -> float:
    """For all four players, from cold. Infinite if the budget runs out."""
    search, start = Search(BUDGET), time.process_time()
    try:
        for player in SEATS:
            search.winning_line(position, player)
    except NotSolved:
        return float("inf")
    return time.process_time() - start


def report_positions(title: str, positions: list[Position]) -> None:
    times = sorted(map(seconds_to_solve, positions))
    solved = sum(seconds <= SECONDS for seconds in times)
    print(
        f"{title}: {solved} of {len(times)} within {SECONDS:g} s ({solved / len(times):.1%});"
        f" median {statistics.median(times):.3f} s, slowest {times[-1]:.3f} s"
    )


def report_reviews(games: list[Hindsight]) -> None:
    times, reach = [], []
    for game in games:
        start = time.process_time()
        stop = review(game).not_solved or 0
        times.append(time.process_time() - start)
        reach.append(max((m.before.cards_left for m in game.moments if m.line > stop), default=0))
    print(
        f"Reviews of {len(games)} whole games: median {statistics.median(times):.1f} s, slowest"
        f" {max(times):.1f} s; solved back to a median of {statistics.median(reach):g} cards left"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=25, help="of each kind, for each preset")
    parser.add_argument("--seed", type=int, default=1000)
    options = parser.parse_args()
    random = Random(options.seed)
    for title, source in [("From simulated play", from_play), ("Dealt four each", dealt)]:
        batches = (islice(source(rules, random), options.positions) for rules in PRESETS.values())
        report_positions(title, [position for batch in batches for position in batch])
    report_reviews([next(simulated_games(rules, random)) for rules in PRESETS.values()])


if __name__ == "__main__":
    main()
