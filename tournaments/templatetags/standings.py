"""Parts of the standings that are too many for a template: it takes ten times as long over each."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from html import escape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from replays.screens.filters import amount
from tournaments.common import versions
from tournaments.models import Entry
from tournaments.standings.ranking import Standing
from tournaments.standings.reports import Line, Ranking

register = template.Library()
register.filter("hiding_version", versions.of_hiding)


@register.filter
def with_team(entry: Entry) -> str:
    """The style draws the team under the name."""
    if not entry.team:
        return str(entry)
    return format_html('<span data-team="{}">{}</span>', entry.team, entry)


@register.filter
def movement(moved: int) -> SafeString:
    return _arrow(moved, get_language())


@lru_cache(maxsize=4096)
def _arrow(moved: int, _language: str) -> SafeString:
    """The style draws the arrow and the number, so that a copied place is only the place."""
    if not moved:
        return SafeString("")
    by = abs(moved)
    if moved > 0:
        way, words = "up", ngettext("Up %(by)d place", "Up %(by)d places", by)
    else:
        way, words = "down", ngettext("Down %(by)d place", "Down %(by)d places", by)
    arrow = '<span class="moved {}" role="img" aria-label="{}" data-by="{}"></span>'
    return format_html(arrow, way, words % {"by": by}, by)


@register.filter
def leader_rows(ranking: Ranking) -> SafeString:
    badge = format_html(' <span class="badge">{}</span>', _("Withdrawn"))
    scores = {score: amount(score) for score in {line.figures.score for line in ranking.lines}}
    language = get_language()
    rows = (
        f'<tr><td class="place">{line.figures.place or "–"}{_arrow(line.moved, language)}</td>'
        f'<th scope="row">{escape(str(line.entry))}{badge if line.entry.withdrawn else ""}</th>'
        f'<td class="number"><strong>{scores[line.figures.score]}</strong></td></tr>'
        for line in ranking.lines
    )
    return SafeString("\n".join(rows))


@register.simple_tag
def by_round(
    figures: Standing, best: Mapping[int, Decimal | None], record: str
) -> dict[str, SafeString]:
    """A row's scores as `cells`, which link to the `record`, and as a `strip` for a phone."""
    cells, strip = [], []
    for number, top in best.items():
        score = figures.rounds.get(number)
        text = "–" if score is None else amount(score)
        if score is not None and number in figures.sat_out:
            text = f"({text})"
        elif score is not None and score == top:
            text = f"<mark>{text}</mark>"
        strip.append(f"<span>{text}</span>")
        if score is not None:
            text = f'<a href="{escape(record)}#round-{number}">{text}</a>'
        cells.append(f'<td class="round detail">{text}</td>')
    return {"cells": SafeString("".join(cells)), "strip": SafeString("".join(strip))}


@register.simple_tag
def tie_breaks_of(line: Line) -> dict[str, SafeString]:
    """As `cells`, and `named` for a phone."""
    found = ((name, getattr(line.figures, field)) for field, name in line.tie_breaks)
    figures = [(name, "" if figure is None else amount(figure)) for name, figure in found]
    cells = (f'<td class="number detail quiet">{figure}</td>' for _name, figure in figures)
    named = (f"{escape(name)}&nbsp;{figure}" for name, figure in figures if figure)
    return {"cells": SafeString("".join(cells)), "named": SafeString(" · ".join(named))}
