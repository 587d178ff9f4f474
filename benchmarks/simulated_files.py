"""Distinct simulated games, as the lines that a recorder would write."""

from collections.abc import Iterator
from random import Random

from engine.events import Holds, Line, Seats, Tag
from engine.notation.writer import write_line
from engine.scoring.table import Table
from engine.simulation import blur, play_game

RULES = "san-jose"
PLAYERS = ("An", "Bình", "Chi", "Dũng")
HEAD = (Tag("Rules", RULES), Seats(PLAYERS))


def games(count: int, seed: int = 1, *, by_ranks: bool = False) -> Iterator[list[str]]:
    """Each starts with its `Game` line, and has every play but no hand as dealt."""
    table, random = Table(), Random(seed)
    for event in HEAD:
        table.apply(event, 0)
    for _ in range(count):
        table = Table(table.setup)
        events = list(play_game(table, random))
        events = blur(events, random) if by_ranks else events
        yield [write_line(Line(event)) for event in events if not isinstance(event, Holds)]


def file_of(played: list[list[str]]) -> bytes:
    head = [write_line(Line(event)) for event in HEAD]
    return "\n".join(line for game in [head, *played] for line in game).encode()
