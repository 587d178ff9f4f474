"""How amounts, rules, cards, commands and QR codes look on a page, and its scripts' phrases."""

import json
from collections.abc import Iterable
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.conf import settings
from django.forms import BaseForm
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join, json_script
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.views.i18n import JSONCatalog
from markupsafe import Markup

from engine.cards import Cards, faces, is_red
from engine.rules.rule_set import Rules
from replays.amounts import currency_name
from replays.models import Score
from replays.reading.places import place_name
from replays.reading.rule_names import name_in_tag
from replays.reading.rule_words import FINDING_NAMES
from replays.screens.filters import amount, face, gain
from replays.screens.seats import seat_fields_html
from replays.screens.summary import table_now_html
from replays.upkeep.damage import Damage
from tournaments.common.authors import author_name
from tournaments.common.command_line import command
from tournaments.common.forms import filled
from tournaments.common.views import public_url
from tournaments.models import Player
from tournaments.models.titles import job_words, session_title
from tournaments.money.sources import party_name
from tournaments.rulesets.catalogue import name_of
from tournaments.rulesets.examples import Example
from tournaments.standings.records import TableResult

register = template.Library()
register.filter(amount)
register.filter(gain)
register.filter(face)
register.filter(table_now_html)
register.filter(author_name)
register.filter(currency_name)
register.filter(place_name)
register.filter(job_words)
register.filter(session_title)
register.filter(party_name)
register.simple_tag(command)


@register.filter
def from_iso(text: str) -> date:
    """A date that was kept in JSON."""
    return date.fromisoformat(text)


@register.filter
def damage_words(kept: dict[str, Any] | None) -> str:
    """What a check found, as it was kept in JSON. Nothing if it kept only its own words."""
    return Damage(kept["phrase"], **kept["facts"]) if kept else ""


@register.filter
def each(items: Iterable[object], attribute: str) -> list[object]:
    """That attribute of every item, for `join`."""
    return [getattr(item, attribute) for item in items]


@register.filter
def with_places(scores: Iterable[Score]) -> SafeString:
    """A void game has players, and no places."""
    scores = list(scores)
    last = max((score.place or 0 for score in scores), default=0)
    rows = (
        (format_html("{}:&nbsp;", place_name(s.place, last)) if s.place else "", s.participant)
        for s in scores
    )
    return format_html_join(", ", "{}{}", rows)


@register.filter
def rules_name(rules: Rules | str) -> str:
    """The club's own name for them, if it has one. A preset alone is not a game's whole rules."""
    return name_in_tag(rules) if isinstance(rules, str) else name_of(rules)


@register.filter
def finding_name(code: str) -> str:
    return str(FINDING_NAMES[code])


@register.filter
def seat_fields(form: BaseForm, known: Iterable[str]) -> Markup:
    return seat_fields_html(filled(form), known)


@register.simple_tag(takes_context=True)
def nav_link(context: template.RequestContext, name: str, label: str, *args: object) -> SafeString:
    path = reverse(name, args=args)
    current = mark_safe(' aria-current="page"') if context.request.path == path else ""
    return format_html('<a href="{}"{}>{}</a>', path, current, label)


@register.simple_tag
def script_phrases() -> SafeString:
    """In the page itself, so that a recorder kept for use with no network keeps its language."""
    return _script_phrases(get_language())


@cache
def _script_phrases(language: str) -> SafeString:
    response = JSONCatalog().get(HttpRequest())
    return json_script(json.loads(response.content)["catalog"], "phrases")


@register.simple_tag
def source_url(kind: str, source: int, currency: str, party: Player | None) -> str:
    """The page that a line of an account comes from."""
    if kind in ("games", "fee", "prize"):
        return reverse("session" if kind == "games" else "tournament", args=[source])
    whose = {"player": party.pk} if party else {}
    return reverse("payments", query={"currency": currency, **whose})


@register.filter
def only_this_computer(request: HttpRequest) -> bool:
    return urlsplit(public_url(request, "")).hostname in ("localhost", "127.0.0.1", "::1")


@register.filter
@lru_cache(maxsize=8)
def qr(address: str) -> SafeString:
    code = segno.make_qr(address, error="m")
    # The SVG holds only a path, never the address as text.
    return mark_safe(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", border=3))


@register.filter(expects_localtime=True)
def time_of_day(moment: datetime) -> str:
    # Django's own `T` is blank in the repeated hour of a clock change, when it is needed most.
    return f"{moment:%H:%M %Z}"


@register.filter
def payouts(game: TableResult) -> SafeString:
    return format_html_join(" › ", "{}&nbsp;{}", ((name, gain(won)) for name, won in game.payouts))


@register.simple_tag
def club_command(*words: str) -> str:
    """With this club's data folder, which only an organiser should be shown."""
    return command(*words, "--data", settings.DATA_DIR)


@register.filter
def in_cards(example: Example) -> SafeString:
    gaps = {gap: _pips(cards) for gap, cards in example.cards.items()}
    return format_html(escape(example.words), **gaps)


def _pips(cards: Cards) -> SafeString:
    # The selector keeps a phone from drawing the suit as an emoji.
    shown = (("red" if is_red(card) else "black", faces([card]) + "\ufe0e") for card in cards)
    return format_html_join(" ", '<b class="pip {}">{}</b>', shown)
