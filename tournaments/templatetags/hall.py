from collections.abc import Mapping
from decimal import Decimal
from operator import itemgetter
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.common.addresses import addresses
from tournaments.tables.board import Board, TableState

register = template.Library()

_Scores = tuple[Decimal | None, ...]
"""In the round, for each of a table's seats."""


@register.simple_tag
def networks_to_choose_from() -> int | None:
    """None where the address in QR codes does not follow this computer's networks."""
    return len(addresses()) if settings.LAN_PORT and not settings.PUBLIC_URL else None


@register.simple_tag
def table_cards(
    board: Board, name: str, scores: Mapping[int, Decimal] | None, may_referee: bool = False
) -> SafeString:
    """That template for each table. A published table's is kept under its session's revision."""
    make, language = _card if board.round.is_draft else _kept_card, get_language()
    cards = (
        make(state, name, _once_done(state, scores or {}), may_referee, language)
        for state in board.tables
    )
    return SafeString("".join(cards))


def _once_done(state: TableState, scores: Mapping[int, Decimal]) -> _Scores:
    return tuple(scores.get(seat.entry_id) for seat in state.every_seat) if state.done else ()


def _card(
    state: TableState, name: str, scores: _Scores, may_referee: bool, _language: object
) -> str:
    pairs = zip(state.every_seat, scores, strict=False)
    scored = [(seat.entry, score) for seat, score in pairs if score is not None]
    scored.sort(key=itemgetter(1), reverse=True)
    return render_to_string(name, {"state": state, "scored": scored, "may_referee": may_referee})


def _key(state: TableState, *how: object) -> tuple[object, ...]:
    return state.session.pk, state.session.revision, *how


_kept_card = cached(LRUCache(2000), key=_key, lock=Lock())(_card)
