"""What half-seen plays cost: whole games beside their exact records, and the slowest line.

    python -m benchmarks.half_seen [GAMES]

Every time is processor time. Each reading is by a new process, so no cache starts warm. The two
files are read by turns, and the best time of each counts.
"""

import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from copy import deepcopy
from multiprocessing import get_context
from random import Random
from time import process_time
from typing import Final

from benchmarks.figures import Figure, show
from engine import Refusal, Scoresheet
from engine.cards import UNSEEN, blurred, could_be
from engine.events import Event, Holds, Line, Play, Seats, Tag
from engine.notation.writer import write, write_line
from engine.scoring.table import Table
from engine.simulation import blur, play_game

GAMES: Final = 2000
TABLES: Final = (("classic", 4), ("san-jose", 4), ("northern", 4), ("classic", 8))
CROWDED: Final = ("classic", "viet-cong, swap=trade", "northern, suits=follow_triples, swap=trade")


def measure(count: int = GAMES) -> list[Figure]:
    return [*(_whole_games(rules, seats, count) for rules, seats in TABLES), _slowest(count // 40)]


def games(rules: str, seats: int, count: int) -> Iterator[Event]:
    """With every play, but no hand as dealt."""
    table, random = Table(), Random(1)
    for event in (Tag("Rules", rules), Seats(tuple("ABCDEFGH"[:seats]))):
        yield from table.apply(event, 0)
    for _ in range(count):
        table = Table(table.setup)
        yield from (event for event in play_game(table, random) if not isinstance(event, Holds))


def seconds_to_read(text: str) -> float:
    began = process_time()
    Scoresheet(text)
    return process_time() - began


def line_times(rules: str, count: int) -> list[float]:
    """Eight players, from ranks alone to mostly unseen, with a wrong play tried before each."""
    random, played, times = Random(1), list(games(rules, 8, count)), []
    gc.disable()  # A collection would charge one line for all that the benchmark holds.
    for unseen in (0, 0.2, 0.8):
        sheet, true = Scoresheet(), blur(played, random, unseen=unseen)
        for event in true:
            if isinstance(event, Play) and random.random() < 0.1:
                times.append(_try_on_a_copy(sheet, event, random))
            began = process_time()
            sheet.record(write_line(Line(event)))
            times.append(process_time() - began)
    return times


def _try_on_a_copy(sheet: Scoresheet, play: Play, random: Random) -> float:
    game = deepcopy(sheet._reader.table.game)
    assert game
    shift = 4 * random.randrange(4)
    low = [card for card in play.cards if card != UNSEEN]
    cards = blurred(min(51, could_be(card)[0] + shift) for card in low) or play.cards
    began = process_time()
    with suppress(Refusal):
        game.apply(Play(play.player, cards), 0)
    return process_time() - began


def _whole_games(rules: str, seats: int, count: int) -> Figure:
    played = list(games(rules, seats, count * 4 // seats))
    texts = [write(map(Line, events)) for events in (played, blur(played, Random(1)))]
    with _new_processes() as pool:
        times = list(pool.map(seconds_to_read, texts * 3))
    exact, ranks, lines = min(times[::2]), min(times[1::2]), len(played)
    return (
        f"Ranks alone, {rules}, {seats} players",
        "at least 0.25 × the exact record’s speed",
        f"{exact / ranks:.2f} ×: {lines / ranks:,.0f} lines a second against {lines / exact:,.0f}",
        exact / ranks >= 0.25,
    )


def _slowest(count: int) -> Figure:
    with _new_processes() as pool:
        times = [t for each in pool.map(line_times, CROWDED, [count] * 3) for t in each]
    worst = max(times) * 1000
    work = f"The slowest of {len(times):,} half-seen lines, eight players"
    return work, "under 50 ms", f"{worst:.0f} ms", worst < 50


def _new_processes() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)


if __name__ == "__main__":
    show(measure(*map(int, sys.argv[1:2])))
