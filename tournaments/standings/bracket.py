"""A knockout with the names put in, to be drawn as a bracket."""

from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entry, Round, Tournament
from tournaments.standings.knockouts import Column, Match, columns_of, last_titles
from tournaments.standings.ranking import Standing
from tournaments.standings.reports import entries_shown
from tournaments.standings.results import Results


class Box(NamedTuple):
    table: int | None
    players: list[tuple[Entry, Standing]]
    """Best first. A bye has one and no table, and a table that is still to come has none."""
    through: list[int]
    """The entries who went on or, in the final, won."""


class BracketRound(NamedTuple):
    title: str
    round: Round | None
    boxes: list[Box]
    in_pairs: bool
    """Whether each two tables feed one of the next round. Otherwise that is seeded afresh."""


def bracket(tournament: Tournament, results: Results, most_tables: int) -> list[BracketRound]:
    """From the first round that has at most that many tables. Nothing until it is published."""
    backwards = reversed(columns_of(results))
    columns = list(takewhile(lambda each: len(each.matches) <= most_tables, backwards))
    if not any(each.round for each in columns):
        return []
    entries, _names = entries_shown(tournament)
    winners = [pk for pk, place in results.places.items() if place == 1 and tournament.finished]
    rounds = [
        BracketRound(
            _title(column, to_go),
            column.round,
            [_box(match, entries, match.through if to_go else winners) for match in column.matches],
            all(match.feeds == [n // 2] for n, match in enumerate(column.matches)),
        )
        for to_go, column in enumerate(columns)
    ]
    return rounds[::-1]


def _box(match: Match, entries: Mapping[int, Entry], through: list[int]) -> Box:
    players = [(entries[row.player], row) for row in match.rows]
    return Box(match.table, players, through)


def _title(column: Column, to_go: int) -> str:
    named = last_titles()
    if to_go < len(named):
        return named[to_go]
    return str(column.round) if column.round else _("To come")
