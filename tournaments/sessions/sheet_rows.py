"""The score sheet's rows and cells as HTML.

Each is kept under all that it rests on, so none can be stale and a game's end draws one new row.
"""

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from engine.events import Player
from engine.messages.wording import Wording, plain
from replays.formats import format_amount
from replays.reading.grid import Cell, Figure, Mark
from replays.reading.places import place_names
from replays.reading.rows import Row
from replays.store.snapshots import load_outcome

_MEANINGS = {
    Mark.WINNER: _("won"),
    Mark.DEALER: _("dealt"),
    Mark.CHOP: _("chop (chặt)"),
    Mark.CHOPPED: _("was chopped"),
    Mark.FROZEN: _("frozen (cóng)"),
    Mark.CORRECTED: _("corrected"),
    Mark.FINDING: _("see the audit"),
}


class Layout(NamedTuple):
    """What all the rows of one sheet have in common."""

    session_id: int
    may_mend: bool
    columns: tuple[tuple[Player, str], ...]
    unit: int
    language: str
    """The active one. The functions below take it so that what they keep is kept apart."""


def rows_html(rows: Iterable[Row], layout: Layout) -> SafeString:
    return _joined(_row(row, layout) for row in rows)


def sums_html(amounts: Iterable[Decimal], unit: int, language: str) -> SafeString:
    return _joined(_cell(amount, (), unit, language) for amount in amounts)


@lru_cache(maxsize=400)
def legend_html(marks: tuple[Mark, ...], language: str) -> SafeString:
    shown = ((mark, _MEANINGS[mark]) for mark in marks)
    return format_html_join("", '<li><i class="mark {}"></i> {}</li>', shown)


@lru_cache(maxsize=4000)
def figure(amount: Decimal, unit: int, language: str) -> Figure:
    sign = "+" if amount > 0 else "−" if amount < 0 else ""
    size = abs(amount) / unit
    whole, written = format_amount(size // 1), format_amount(size)
    tail = written.removeprefix(whole)
    if amount and unit > 1:
        return Figure(sign, re.sub(r"\D", "", whole), f"{tail}k")
    return Figure(sign, whole, tail)


@lru_cache(maxsize=8000)
def _row(row: Row, layout: Layout) -> SafeString:
    outcome, names = load_outcome(json.loads(row.outcome)), dict(layout.columns)
    wording = Wording(names.__getitem__, translation)
    played: dict[Player, Cell] = {cell.player: cell for cell in row.cells}
    unit = 1 if row.in_points else layout.unit
    places = place_names(outcome.places or {})
    context = {
        "row": row,
        "layout": layout,
        "marks": _marks(row.marks, layout.language),
        "cells": _joined(
            _cell(cell.amount, cell.marks, unit, layout.language) if cell else "<td></td>"
            for cell in map(played.get, names)
        ),
        "voided": outcome.voided,
        "places": format_html_join(
            "", "<li><b>{}</b> {}</li>", ((places[player], names[player]) for player in places)
        ),
        "payments": [
            (names[payer], names[payee], amount, wording.say(why))
            for payer, payee, amount, why in outcome.transfers
        ],
        "findings": list(map(wording.say, outcome.findings)),
    }
    return render_to_string("tournaments/sessions/sheet_row.html", context)


@lru_cache(maxsize=4000)
def _cell(amount: Decimal, marks: tuple[Mark, ...], unit: int, language: str) -> str:
    sign, whole, tail = figure(amount, unit, language)
    return format_html(
        '<td class="{}"><data value="{}">{}{}{}</data>{}</td>',
        "won" if amount > 0 else "lost" if amount < 0 else "even",
        plain(amount),
        sign and format_html("<i>{}</i>", sign),
        whole,
        tail and format_html("<span>{}</span>", tail),
        _marks(marks, language),
    )


@lru_cache(maxsize=400)
def _marks(marks: tuple[Mark, ...], language: str) -> str:
    named = ((mark, _MEANINGS[mark]) for mark in marks)
    shown = format_html_join("", '<i class="mark {}" role="img" aria-label="{}"></i>', named)
    return shown and format_html("<small>{}</small>", shown)


def _joined(parts: Iterable[str]) -> SafeString:
    """Of parts that are HTML already."""
    return mark_safe("".join(parts))
