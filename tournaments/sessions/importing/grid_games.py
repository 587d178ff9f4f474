"""A grid's games, and how the notation writes them."""

from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from engine.events import Line, NewGame, Scores, Seats, Tag
from engine.notation.lines import make_tag

POINTS = "payout=points"


class GridGame(NamedTuple):
    line: int
    day: date | None
    scores: dict[str, Decimal]
    in_points: bool
    note: str


def notation(games: Sequence[GridGame], stake: str | None) -> Iterator[tuple[int, Line]]:
    """One evening's lines, each with the row that it comes from."""
    first, in_points = games[0], False
    seats: tuple[str, ...] = ()
    if first.day:
        yield first.line, Line(Tag("Date", first.day.isoformat()))
    if stake:
        yield first.line, Line(make_tag("Stake", stake))
    for number, game in enumerate(games, 1):
        yield game.line, Line(NewGame(number))
        if game.in_points != in_points:
            yield game.line, Line(make_tag("Rules", POINTS if game.in_points else "classic"))
        if tuple(game.scores) != seats:
            yield game.line, Line(Seats(tuple(game.scores)))
        seats, in_points = tuple(game.scores), game.in_points
        yield game.line, Line(Scores(seats, tuple(game.scores.values())), game.note or None)
