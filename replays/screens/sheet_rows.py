"""The score sheet's rows and cells as HTML.

Each is kept under all that it rests on, so none can be stale and a game's end draws one new row.
"""

import json
import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from engine.events import Player
from engine.messages.wording import Wording, plain
from replays import language as translations
from replays.formats import format_amount
from replays.language import gettext_lazy as _
from replays.reading.grid import Cell, Figure, Mark
from replays.reading.places import place_names
from replays.reading.rows import Row
from replays.screens import filters
from replays.screens.environment import render
from replays.screens.home import Home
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
_BETWEEN_TAGS = re.compile(r">\s+<")


class Layout(NamedTuple):
    """What all the rows of one sheet have in common."""

    home: Home
    may_mend: bool
    columns: tuple[tuple[Player, str], ...]
    unit: int
    language: str
    """The active one. The functions below take it so that what they keep is kept apart."""


def rows_html(rows: Iterable[Row], layout: Layout) -> Markup:
    return _joined(_row(row, layout) for row in rows)


def sums_html(amounts: Iterable[Decimal], unit: int, language: str) -> Markup:
    return _joined(_cell(amount, (), unit, language) for amount in amounts)


@lru_cache(maxsize=400)
def legend_html(marks: tuple[Mark, ...], language: str) -> Markup:
    shown = ((mark, _MEANINGS[mark]) for mark in marks)
    return each_as('<li><i class="mark {}"></i> {}</li>', shown)


@lru_cache(maxsize=4000)
def figure(amount: Decimal, unit: int, language: str) -> Figure:
    sign, size = filters.sign(amount), abs(amount) / unit
    whole, written = format_amount(size // 1), format_amount(size)
    tail = written.removeprefix(whole)
    if amount and unit > 1:
        return Figure(sign, re.sub(r"\D", "", whole), f"{tail}k")
    return Figure(sign, whole, tail)


@lru_cache(maxsize=8000)
def _row(row: Row, layout: Layout) -> str:
    outcome, names = load_outcome(json.loads(row.outcome)), dict(layout.columns)
    wording = Wording(names.__getitem__, translations)
    played: dict[Player, Cell] = {cell.player: cell for cell in row.cells}
    unit = 1 if row.in_points else layout.unit
    places = place_names(outcome.places or {})
    context = {
        "row": row,
        "layout": layout,
        "home": layout.home,
        "marks": _marks(row.marks, layout.language),
        "cells": _joined(
            _cell(cell.amount, cell.marks, unit, layout.language) if cell else "<td></td>"
            for cell in map(played.get, names)
        ),
        "voided": outcome.voided,
        "places": each_as("<li><b>{}</b> {}</li>", ((places[p], names[p]) for p in places)),
        "payments": [
            (names[payer], names[payee], amount, wording.say(why))
            for payer, payee, amount, why in outcome.transfers
        ],
        "findings": list(map(wording.say, outcome.findings)),
    }
    return _BETWEEN_TAGS.sub("><", render("sheet_row", **context)).strip()


@lru_cache(maxsize=4000)
def _cell(amount: Decimal, marks: tuple[Mark, ...], unit: int, language: str) -> str:
    sign, whole, tail = figure(amount, unit, language)
    return Markup('<td class="{}"><data value="{}">{}{}{}</data>{}</td>').format(
        filters.tone(amount),
        plain(amount),
        sign and Markup("<i>{}</i>").format(sign),
        whole,
        tail and Markup("<span>{}</span>").format(tail),
        _marks(marks, language),
    )


@lru_cache(maxsize=400)
def _marks(marks: tuple[Mark, ...], language: str) -> str:
    named = ((mark, _MEANINGS[mark]) for mark in marks)
    shown = each_as('<i class="mark {}" role="img" aria-label="{}"></i>', named)
    return shown and Markup("<small>{}</small>").format(shown)


def each_as(pattern: str, rows: Iterable[Iterable[object]]) -> Markup:
    """The HTML `pattern` for each row, with the row's values escaped in its gaps."""
    return _joined(pattern.format(*map(escape, row)) for row in rows)


def _joined(parts: Iterable[str]) -> Markup:
    """Of parts that are HTML already."""
    return Markup("".join(parts))
