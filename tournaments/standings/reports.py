"""Standings with the names put in, for a page, a spreadsheet or the API."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from math import inf
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.common import versions
from tournaments.models import Entry, Round, Stage, TieBreak, Tournament
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Phase, Results

_WHOLE = slice(None)


class Line(NamedTuple):
    entry: Entry
    figures: Standing
    rounds: list[tuple[int, Decimal | None, bool]]
    """Each round's number, its score, if any, and whether it is the credit for sitting out."""
    tie_breaks: list[tuple[str, Decimal | int | None]]
    level: bool
    """Whether somebody else has the same score."""


class Ranking(NamedTuple):
    title: str
    rounds: list[Round]
    lines: list[Line]


class MovedCut(NamedTuple):
    round: Round
    left_out: list[Entry]
    let_in: list[Entry]


def entries_of(tournament: Tournament, only: Collection[int] | None = None) -> dict[int, Entry]:
    entries = tournament.entries.select_related("player")
    return (entries if only is None else entries.filter(pk__in=only)).in_bulk()


def tie_break_names(tournament: Tournament) -> list[str]:
    return [str(TieBreak(name).label) for name in tournament.tie_breaks]


def rankings(
    tournament: Tournament, phases: Iterable[Phase], part: slice = _WHOLE
) -> Iterator[Ranking]:
    """That `part` of each table of standings."""
    entries, names = _entries_shown(tournament)
    shown = [
        (
            phase,
            table,
            group,
            sorted(group, key=lambda row: (row.place or inf, names[row.player]))[part],
        )
        for phase in phases
        for table, group in zip(phase.tables, phase.groups, strict=True)
    ]
    tie_breaks = list(zip(tournament.tie_breaks, tie_break_names(tournament), strict=True))
    for phase, table, group, rows in shown:
        scores = Counter(row.score for row in group if row.place)
        lines = [
            Line(
                entries[row.player],
                row,
                [
                    (r.number, row.rounds.get(r.number), r.number in row.sat_out)
                    for r in phase.rounds
                ],
                [(label, getattr(row, name)) for name, label in tie_breaks],
                bool(row.place) and scores[row.score] > 1,
            )
            for row in rows
        ]
        yield Ranking(title_of(phase, table), phase.rounds, lines)


def title_of(phase: Phase, table: int | None) -> str:
    if not phase.rounds:
        return _("Before round 1")
    first, last = phase.rounds[0], phase.rounds[-1]
    if first.stage.kind == Stage.Kind.FINAL:
        return _("Final")
    if table:
        numbers = {"round": first.number, "table": table}
        return _("Knockout: round %(round)d, table %(table)d") % numbers
    if first == last:
        return str(first)
    return _("Rounds %(first)d to %(last)d") % {"first": first.number, "last": last.number}


def overall(
    tournament: Tournament, results: Results, part: slice = _WHOLE
) -> list[tuple[int | None, Entry]]:
    (entries, names), places = _entries_shown(tournament), results.places
    shown = sorted(results.everybody, key=lambda pk: (places.get(pk, inf), names[pk]))[part]
    return [(places.get(pk), entries[pk]) for pk in shown]


def upsets(tournament: Tournament, results: Results) -> list[MovedCut]:
    moved = [(phase.rounds[0], phase.upset) for phase in results.phases if phase.upset]
    if not moved:
        return []
    entries = entries_of(tournament, [pk for _, upset in moved for side in upset for pk in side])
    return [
        MovedCut(round, *([entries[pk] for pk in side] for side in upset)) for round, upset in moved
    ]


@cached(
    LRUCache(4), key=lambda each: (versions.of_entries(each), get_language()), condition=Condition()
)
def _entries_shown(tournament: Tournament) -> tuple[dict[int, Entry], dict[int, str]]:
    """With what their names sort by. Loading them takes longer than ranking them."""
    entries = entries_of(tournament)
    return entries, {pk: entry.player.order for pk, entry in entries.items()}
