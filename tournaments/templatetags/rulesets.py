"""How a rule's example looks on a page."""

from django import template
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from engine.cards import Cards, faces, is_red
from tournaments.rulesets.examples import Example

register = template.Library()


@register.filter
def in_cards(example: Example) -> SafeString:
    gaps = {gap: _pips(cards) for gap, cards in example.cards.items()}
    return format_html(escape(example.words), **gaps)


def _pips(cards: Cards) -> SafeString:
    # The selector keeps a phone from drawing the suit as an emoji.
    shown = (("red" if is_red(card) else "black", faces([card]) + "\ufe0e") for card in cards)
    return format_html_join(" ", '<b class="pip {}">{}</b>', shown)
