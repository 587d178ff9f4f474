"""Standings with the names put in, for a page, a spreadsheet or the API."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import chain
from math import inf
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.accounts.hidden_standings import User, may_see_standings
from tournaments.common import versions
from tournaments.models import Entry, Round, Stage, TieBreak, Tournament
from tournaments.standings.knockouts import columns_of, last_titles
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Phase, Results, results_at_version

WHOLE = slice(None)


class Line(NamedTuple):
    entry: Entry
    figures: Standing
    tie_breaks: list[tuple[str, str]]
    """Each one's field of `figures`, and its name."""
    level: bool
    """Whether somebody else has the same score."""
    moved: int
    """The places gained since the round before."""


class Ranking(NamedTuple):
    title: str
    rounds: list[Round]
    lines: list[Line]
    group: list[Standing]
    """Everybody in it, of whom `lines` may be a part."""

    @property
    def best_scores(self) -> dict[int, Decimal | None]:
        """By the round's number. A sit-out's credit is nobody's best."""
        numbers = [each.number for each in self.rounds]
        return {
            n: max(
                (row.rounds[n] for row in self.group if n in row.rounds and n not in row.sat_out),
                default=None,
            )
            for n in numbers
        }


class Placing(NamedTuple):
    place: int | None
    entry: Entry
    score: Decimal | None
    stage: str
    """What the score is from: the last that they played in. Empty if there was no cut."""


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
    tournament: Tournament, phases: Iterable[Phase], part: slice = WHOLE
) -> Iterator[Ranking]:
    """That `part` of each table of standings."""
    entries, names = entries_shown(tournament)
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
        before = _places_before(phase)
        lines = [
            Line(
                entries[row.player],
                row,
                tie_breaks,
                bool(row.place) and scores[row.score] > 1,
                before.get(row.player, row.place) - row.place if row.place else 0,
            )
            for row in rows
        ]
        yield Ranking(title_of(phase, table), phase.rounds, lines, group)


def title_of(phase: Phase, table: int | None = None) -> str:
    if not phase.rounds:
        return _("Before round 1")
    first, last = phase.rounds[0], phase.rounds[-1]
    if first.stage.kind == Stage.Kind.FINAL:
        return _("Final")
    if table:
        numbers = {"round": first.number, "table": table}
        return _("Knockout: round %(round)d, table %(table)d") % numbers
    if phase.is_knockout:
        return _("Knockout: round %(round)d") % {"round": first.number}
    if first == last:
        return str(first)
    return _("Rounds %(first)d to %(last)d") % {"first": first.number, "last": last.number}


def overall(
    tournament: Tournament, results: Results, part: slice = WHOLE
) -> list[tuple[int | None, Entry]]:
    (entries, names), places = entries_shown(tournament), results.places
    shown = sorted(results.everybody, key=lambda pk: (places.get(pk, inf), names[pk]))[part]
    return [(places.get(pk), entries[pk]) for pk in shown]


def placings(tournament: Tournament, results: Results, part: slice = WHOLE) -> list[Placing]:
    """`overall`, with the score that earned each place."""
    shown = overall(tournament, results, part)
    earned: dict[int, tuple[Decimal | None, str]] = {
        entry.pk: (None, "") for _place, entry in shown
    }
    last_rounds = (column.round for column in reversed(columns_of(results)))
    titles = dict(zip(last_rounds, last_titles(), strict=False))
    for phase in results.phases:
        stage = titles.get(phase.rounds[0], title_of(phase)) if len(results.phases) > 1 else ""
        for row in chain(*phase.groups):
            if row.place and row.player in earned:
                earned[row.player] = row.score, stage
    return [Placing(place, entry, *earned[entry.pk]) for place, entry in shown]


def scores_in(results: Results, round: Round) -> dict[int, Decimal]:
    """Each entry's score in that round."""
    rows = (r for each in results.phases if round in each.rounds for g in each.groups for r in g)
    return {row.player: row.rounds[round.number] for row in rows if round.number in row.rounds}


def scores_to_show(tournament: Tournament, round: Round, user: User) -> dict[int, Decimal]:
    if not may_see_standings(tournament, user):
        return {}
    return scores_in(results_at_version(tournament, versions.of_tournament(tournament)), round)


def upsets(tournament: Tournament, results: Results) -> list[MovedCut]:
    moved = [(phase.rounds[0], phase.upset) for phase in results.phases if phase.upset]
    if not moved:
        return []
    entries = entries_of(tournament, [pk for _, upset in moved for side in upset for pk in side])
    return [
        MovedCut(round, *([entries[pk] for pk in side] for side in upset)) for round, upset in moved
    ]


def _places_before(phase: Phase) -> dict[int, int]:
    """As they stood before the latest round in which anybody has had a game."""
    latest = max((row.last_played for row in phase.groups[0]), default=0)
    if not latest or latest == phase.rounds[0].number:
        return {}
    return {row.player: row.place for row in phase.groups_before(latest)[0] if row.place}


@cached(
    LRUCache(4), key=lambda each: (versions.of_entries(each), get_language()), condition=Condition()
)
def entries_shown(tournament: Tournament) -> tuple[dict[int, Entry], dict[int, tuple[str, int]]]:
    """With what their names sort by. Loading them takes longer than ranking them."""
    entries = entries_of(tournament)
    return entries, {pk: entry.player.order for pk, entry in entries.items()}
