"""What happened in a game, as a sentence with card faces in it."""

import re

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from engine.cards import DECK, UNSEEN, faces
from replays.reading.sentences import Told, sentence
from tournaments.templatetags.club import face, rules_name

register = template.Library()

_CARDS = {faces([card]): card for card in (*DECK, UNSEEN)}
_A_CARD = re.compile(rf"(?<![^\s(“])({'|'.join(map(re.escape, _CARDS))})")


@register.filter
def said(told: Told) -> SafeString:
    return with_faces(sentence(*told, name_rules=rules_name))


@register.filter
def with_faces(text: str) -> SafeString:
    parts = _A_CARD.split(str(text))
    shown = ((card_face(part) if n % 2 else part,) for n, part in enumerate(parts))
    return format_html_join("", "{}", shown)


@register.filter
def card_face(label: str) -> SafeString:
    """`label` is like `10♥`, or `??` for a card that nobody saw."""
    if (card := _CARDS[label]) != UNSEEN:
        return face(card)
    back = '<span class="card face-down" role="img" aria-label="{}"><b>?</b></span>'
    return format_html(back, _("a card that nobody saw"))
