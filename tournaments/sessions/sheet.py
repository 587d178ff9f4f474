"""A session's score sheet as HTML, which its page and the recorder both show.

The whole is kept under the session's revision. A row is kept under all that it rests on, so the
end of a game draws one new row.
"""

import json
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from engine.events import Player
from engine.messages.wording import Wording
from replays.models import Game
from replays.reading import grid
from replays.reading.games import last_game
from replays.reading.grid import Cell, Mark
from replays.reading.places import place_names
from replays.reading.rows import Row, amounts_in, rows_of
from replays.reading.short_names import short_names
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry, load_outcome
from tournaments.accounts.access import Visit
from tournaments.common.amounts import format_amount
from tournaments.sessions.sheet_plot import plot

GAMES_ON_A_PAGE = 50
_LETTERS_ON_THE_PLOT = 11
_MARKS = {
    Mark.WINNER: _("won"),
    Mark.DEALER: _("dealt"),
    Mark.CHOP: _("chop (chặt)"),
    Mark.CHOPPED: _("was chopped"),
    Mark.FROZEN: _("frozen (cóng)"),
    Mark.CORRECTED: _("corrected"),
    Mark.FINDING: _("see the audit"),
}


class _Layout(NamedTuple):
    """What all the rows of one sheet have in common."""

    session_id: int
    may_mend: bool
    columns: tuple[tuple[Player, str], ...]
    unit: int
    language: str


def _key(visit: Visit, page: int = 1, *_known: object, **_named: object) -> tuple[object, ...]:
    session = visit.session
    # An import leaves the revision at 0, and the number of one that failed may be used again.
    return session.pk, session.revision or session.log.head, visit.may_mend, page, get_language()


@cached(LRUCache(20_000_000, getsizeof=len), key=_key, lock=Lock())
def sheet_html(
    visit: Visit, page: int = 1, last: Game | None = None, roster: LogRoster | None = None
) -> SafeString:
    """Page 1 has the latest games. A caller that has the log's last game and roster saves queries."""
    log = visit.session.log
    last, roster = last or last_game(log), roster or LogRoster(log)
    finished = last.number - (not last.over)
    page = min(page, max(1, -(-finished // GAMES_ON_A_PAGE)))
    newest = finished - (page - 1) * GAMES_ON_A_PAGE
    oldest = max(1, newest - GAMES_ON_A_PAGE + 1)
    rows = rows_of(log, oldest, newest) if finished else []

    end = load_carry(last.end)
    players = [p for p in roster.names if p in end.totals or p in end.setup.seats]
    names = list(map(roster.name, players))
    totals = [end.totals.get(player, Decimal(0)) for player in players]
    start = load_carry(log.games.get(number=oldest).start).totals if oldest > 1 else {}
    carried = [start.get(player, Decimal(0)) for player in players]

    amounts = {*amounts_in(rows), *totals, *carried}
    unit, language = grid.unit_of(amounts), get_language()
    fit = grid.fit(len(players), max((len(_figure(a, unit, language)) for a in amounts), default=1))
    columns = tuple(zip(players, names, strict=True))
    layout = _Layout(visit.session.pk, visit.may_mend, columns, unit, language)
    headings = short_names(names, fit.letters)
    marks = {mark for row in rows for mark in row.all_marks}
    running = grid.running_totals(carried, players, (row.cells for row in rows))
    context = {
        "session": visit.session,
        "size": fit.size,
        "names": format_html_join(
            "",
            '<th scope="col" title="{}"><span>{}</span></th>',
            zip(names, headings, strict=True),
        ),
        "upright": any(len(word) > fit.letters for name in headings for word in name.split()),
        "totals": _sums(totals, layout),
        "carried": oldest > 1 and _sums(carried, layout),
        "rows": _joined([_row_html(row, layout) for row in reversed(rows)]),
        "legend": _legend(tuple(mark for mark in Mark if mark in marks), language),
        "in_thousands": unit == grid.THOUSAND,
        "oldest": oldest,
        "newest": newest,
        "earlier": oldest > 1 and page + 1,
        "later": page - 1,
        **_plot(short_names(names, _LETTERS_ON_THE_PLOT), running, layout),
    }
    return render_to_string("tournaments/sessions/sheet.html", context)


def _plot(names: list[str], running: list[list[Decimal]], layout: _Layout) -> dict[str, Any]:
    if (drawn := plot(names, running)) is None:
        return {}
    lines = format_html_join(
        "",
        '<g class="line-{1}"><polyline points="{2} 262,{4}"/><text x="265" y="{4}">{0}</text></g>',
        drawn.lines,
    )
    lowest, highest = (
        _figure(each, layout.unit, layout.language) for each in (drawn.lowest, drawn.highest)
    )
    return {"lines": lines, "lowest": lowest, "highest": highest, "zero": drawn.zero}


@lru_cache(maxsize=8000)
def _row_html(row: Row, layout: _Layout) -> SafeString:
    outcome = load_outcome(json.loads(row.outcome))
    names = dict(layout.columns)
    wording = Wording(names.__getitem__, translation)
    played = {cell.player: cell for cell in row.cells}
    context = {
        "row": row,
        "layout": layout,
        "marks": _marks(row.marks, layout.language),
        "cells": _joined([_cell(played.get(player), layout) for player in names]),
        "setup": outcome.setup,
        "voided": outcome.voided,
        "places": format_html_join(
            "",
            "<li><b>{}</b> {}</li>",
            ((place, names[player]) for player, place in place_names(outcome.places or {}).items()),
        ),
        "payments": [
            (names[payer], names[payee], amount, wording.say(why))
            for payer, payee, amount, why in outcome.transfers
        ],
        "findings": list(map(wording.say, outcome.findings)),
    }
    return render_to_string("tournaments/sessions/sheet_row.html", context)


def _sums(amounts: Sequence[Decimal], layout: _Layout) -> SafeString:
    return _joined([_cell(Cell("", amount, ()), layout) for amount in amounts])


def _cell(cell: Cell | None, layout: _Layout) -> str:
    if cell is None:
        return "<td></td>"
    return _filled_cell(cell.amount, cell.marks, layout.unit, layout.language)


@lru_cache(maxsize=4000)
def _filled_cell(amount: Decimal, marks: tuple[Mark, ...], unit: int, language: str) -> str:
    return format_html(
        '<td class="{}"><data value="{}">{}</data>{}</td>',
        "won" if amount > 0 else "lost" if amount < 0 else "even",
        f"{amount.normalize():f}",
        _figure(amount, unit, language),
        _marks(marks, language),
    )


@lru_cache(maxsize=4000)
def _figure(amount: Decimal, unit: int, language: str) -> str:
    sign = "+" if amount > 0 else "−" if amount < 0 else ""
    with translation.override(language):
        return sign + format_amount(abs(amount) / unit) + ("k" if amount and unit > 1 else "")


@lru_cache(maxsize=400)
def _marks(marks: tuple[Mark, ...], language: str) -> str:
    with translation.override(language):
        shown = format_html_join(
            "",
            '<i class="mark {}" role="img" aria-label="{}"></i>',
            ((m, _MARKS[m]) for m in marks),
        )
    return format_html("<small>{}</small>", shown) if marks else ""


@lru_cache(maxsize=400)
def _legend(marks: tuple[Mark, ...], language: str) -> SafeString:
    with translation.override(language):
        return format_html_join(
            "", '<li><i class="mark {}"></i> {}</li>', ((mark, _MARKS[mark]) for mark in marks)
        )


def _joined(parts: Sequence[str]) -> SafeString:
    """Of parts that are HTML already."""
    return mark_safe("".join(parts))
