from html import escape
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from replays.screens.filters import amount
from tournaments.common.addresses import addresses
from tournaments.standings.reports import Ranking
from tournaments.tables.board import Board, TableState

register = template.Library()


@register.simple_tag
def networks_to_choose_from() -> int | None:
    """None where the address in QR codes does not follow this computer's networks."""
    return len(addresses()) if settings.LAN_PORT and not settings.PUBLIC_URL else None


@register.simple_tag
def table_cards(board: Board, name: str, may_referee: bool = False) -> SafeString:
    """That template for each table. A published table's is kept under its session's revision."""
    make, language = _card if board.round.is_draft else _kept_card, get_language()
    return SafeString("".join(make(state, name, may_referee, language) for state in board.tables))


@register.filter
def leader_rows(ranking: Ranking) -> SafeString:
    """A template takes ten times as long over the big screen's 1,000 rows."""
    badge = format_html(' <span class="badge">{}</span>', _("Withdrawn"))
    scores = {score: amount(score) for score in {line.figures.score for line in ranking.lines}}
    rows = (
        f'<tr><td class="place">{figures.place or "–"}</td>'
        f'<th scope="row">{escape(str(entry))}{badge if entry.withdrawn else ""}</th>'
        f'<td class="number"><strong>{scores[figures.score]}</strong></td></tr>'
        for entry, figures, *_rest in ranking.lines
    )
    return SafeString("\n".join(rows))


def _card(state: TableState, name: str, may_referee: bool, _language: object) -> str:
    return render_to_string(name, {"state": state, "may_referee": may_referee})


def _key(state: TableState, *how: object) -> tuple[object, ...]:
    return state.session.pk, state.session.revision, *how


_kept_card = cached(LRUCache(2000), key=_key, lock=Lock())(_card)
