"""How amounts and cards look on a page. The site's own templates have these filters too."""

import re
from decimal import Decimal
from functools import cache

from markupsafe import Markup

from engine.cards import DECK, SUITS, UNSEEN, Card, blurred, faces, is_exact, rank_label, suit_of
from replays.formats import format_amount
from replays.language import gettext as _

_CARDS = {faces([card]): card for card in (*DECK, UNSEEN, *blurred(DECK))}
_A_CARD = re.compile(rf"(?<![^\s(“])({'|'.join(map(re.escape, _CARDS))})")


def amount(value: Decimal | int, currency: str = "") -> str:
    return format_amount(Decimal(value or 0), currency).replace("-", "−")


def gain(value: Decimal, currency: str = "") -> Markup:
    """With its sign, and in the colour of a win or a loss."""
    figure = format_amount(abs(value), currency)
    return Markup('<span class="amount {}">{}{}</span>').format(tone(value), sign(value), figure)


def sign(value: Decimal) -> str:
    return "+" if value > 0 else "−" if value < 0 else ""


def tone(value: Decimal) -> str:
    return "won" if value > 0 else "lost" if value < 0 else "even"


def face(card: Card) -> Markup:
    """The same markup as static/cards.js makes."""
    if card == UNSEEN:
        return _picture("face-down", _("a card that nobody saw"), "?")
    if not is_exact(card):
        label = _("{rank}, suit not noted").format(rank=rank_label(card))
        return _picture("rank-only", label, rank_label(card))
    return _picture(f"suit-{SUITS[suit_of(card)]}", faces([card]), rank_label(card))


def card_face(label: str) -> Markup:
    """`label` is like `10♥`, `10?` for a rank alone, or `??` for a card that nobody saw."""
    return face(_CARDS[label])


def with_faces(text: str) -> Markup:
    """A sentence, with a picture for each card that it names."""
    parts = _A_CARD.split(str(text))
    return Markup().join(card_face(part) if n % 2 else part for n, part in enumerate(parts))


@cache
def _picture(kind: str, label: str, text: str) -> Markup:
    card = Markup('<span class="card {}" role="img" aria-label="{}"><b>{}</b></span>')
    return card.format(kind, label, text)
