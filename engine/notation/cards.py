"""Cards as people write them."""

import re
from typing import Final

from engine.cards import DECK, RANKS, UNSEEN, Cards, card_of, codes, in_order, rank_alone
from engine.messages.refusals import Fault, Refusal
from engine.notation.text import excerpt

_SPELLINGS: Final = (
    ("bích", "bich", "s", "♠", "♤"),
    ("chuồn", "chuon", "tép", "tep", "c", "♣", "♧"),
    ("rô", "ro", "d", "♦", "♢"),
    ("cơ", "co", "h", "♥", "♡", "❤"),
)
_TIDY: Final = {codes([card]): card for card in DECK}
_SUITS: Final = {word: suit for suit, words in enumerate(_SPELLINGS) for word in words}
_SUIT: Final = "|".join(sorted(_SUITS, key=len, reverse=True))
_GAP: Final = r"[\s,\-\u2010-\u2015]*"
_CARD: Final = re.compile(rf"(?:(10|[2-9tjqka])\s*({_SUIT}|\?)[\ufe0e\ufe0f]?|\?\?){_GAP}")


def starts_with_card(text: str) -> bool:
    return _CARD.match(text.lower()) is not None


def tidy_cards(text: str) -> Cards:
    """The cards, if they are written exactly as in an export. Otherwise an empty tuple."""
    cards = [_TIDY.get(code, UNSEEN) for code in text.split()]
    return () if UNSEEN in cards else tuple(sorted(cards))


def read_cards(text: str, *, may_be_unseen: bool = False, half_seen: bool = False) -> Cards:
    """`may_be_unseen` allows `??`, and `half_seen` allows both that and `9?`."""
    if tidy := tidy_cards(text):
        return tidy
    text = text.strip().lower()
    cards: list[int] = []
    position = 0
    while position < len(text) or not cards:
        found = _CARD.match(text, position)
        if found is None:
            raise Refusal(Fault.BAD_CARD, text=excerpt(_word_at(text, position).upper()))
        if found[1]:
            rank = RANKS.index(found[1].upper().replace("10", "T"))
            if found[2] == "?" and not half_seen:
                raise Refusal(Fault.SUIT_NEEDED, cards=(rank_alone(rank),))
            cards.append(rank_alone(rank) if found[2] == "?" else card_of(rank, _SUITS[found[2]]))
        elif may_be_unseen or half_seen:
            cards.append(UNSEEN)
        else:
            raise Refusal(Fault.UNSEEN_CARD)
        position = found.end()
    return in_order(cards)


def _word_at(text: str, position: int) -> str:
    return text[text.rfind(" ", 0, position + 1) + 1 :].split(" ")[0]
