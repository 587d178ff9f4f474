"""A knockout as a whole: its rounds down to the final, and which table leads to which."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Round, Stage
from tournaments.standings.cuts import through_from_a_table
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Phase, Results


class Match(NamedTuple):
    table: int | None
    """None for a bye, and for a match that is empty or still to come."""
    rows: list[Standing]
    """Best first."""
    through: list[int]
    """Its entries who went on to a round that has been published."""
    feeds: list[int]
    """The matches of the next column that it leads to, counted from 0."""


class Column(NamedTuple):
    round: Round | None
    """None for one that is still to come, or that had nothing but byes."""
    matches: list[Match]
    """From the top down."""


def columns_of(results: Results) -> list[Column]:
    """From the knockout's first round to the final. Empty until that round is published."""
    phases = [phase for phase in results.phases if phase.is_knockout]
    if not phases:
        return []
    last = results.phases[-1]
    final = last if last.rounds[0].stage.kind == Stage.Kind.FINAL else None
    if phases[0].matches:
        return [*_bracket(phases, final), _final(final)]
    seeded = map(_seeded_afresh, phases, [*phases[1:], final])
    return [*seeded, *([] if final else _still_to_come(last)), _final(final)]


def last_titles() -> list[str]:
    """Of a knockout's last columns, from the final back."""
    return [_("Final"), _("Semi-finals"), _("Quarter-finals")]


def _bracket(phases: Sequence[Phase], final: Phase | None) -> Iterator[Column]:
    """The column that has `n` matches holds those numbered from `n`."""
    by_count = {
        1 << max(phase.matches.values()).bit_length() - 1: (phase, following)
        for phase, following in zip(phases, [*phases[1:], final], strict=True)
        if phase.matches
    }
    count = max(by_count)
    while count > 1:
        matches = [Match(None, [], [], [n // 2]) for n in range(count)]
        phase, following = by_count.get(count, (None, None))
        if phase:
            byes = [(None, [Standing(player)]) for player in phase.byes]
            for table, rows in [*zip(phase.tables, phase.groups, strict=True), *byes]:
                n = phase.matches[rows[0].player] - count
                matches[n] = Match(table, rows, _through(rows, following), [n // 2])
        yield Column(phase.rounds[0] if phase else None, matches)
        count //= 2


def _seeded_afresh(phase: Phase, following: Phase | None) -> Column:
    groups = following.groups if following else []
    went_to = {row.player: n for n, rows in enumerate(groups) for row in rows}
    matches = []
    for table, rows in zip(phase.tables, phase.groups, strict=True):
        through = _through(rows, following)
        feeds = sorted({went_to[player] for player in through if player in went_to})
        matches.append(Match(table, rows, through, feeds))
    return Column(phase.rounds[0], matches)


def _still_to_come(last: Phase) -> Iterator[Column]:
    """If nobody withdraws."""
    size, tables = last.rounds[0].tournament.table_size, len(last.groups)
    while (tables := ceil(tables * through_from_a_table(size) / size)) > 1:
        yield Column(None, [Match(None, [], [], []) for _ in range(tables)])


def _final(final: Phase | None) -> Column:
    if final is None:
        return Column(None, [Match(None, [], [], [])])
    return Column(final.rounds[0], [Match(1, final.groups[0], [], [])])


def _through(rows: Sequence[Standing], following: Phase | None) -> list[int]:
    through = following.cut.through if following and following.cut else []
    return [row.player for row in rows if row.player in through]
