"""A card is a small integer, so that the higher card is the greater number.

After the deck come the half-seen cards: one that nobody saw, and each rank without its suit.
"""

from collections.abc import Iterable, Sequence
from typing import Final, TypeAlias, TypeVar

_T = TypeVar("_T")

Card: TypeAlias = int
Cards: TypeAlias = tuple[Card, ...]
"""Low to high. Two decks can put a card in twice."""

RANKS: Final = "3456789TJQKA2"
SUITS: Final = "SCDH"
SUIT_SYMBOLS: Final = "♠♣♦♥"

DECK: Final[Cards] = tuple(range(len(RANKS) * len(SUITS)))
UNSEEN: Final[Card] = len(DECK)
"""A card that nobody saw. It sorts after every real one."""
_RANKS_ALONE: Final[Cards] = tuple(range(UNSEEN + 1, UNSEEN + 1 + len(RANKS)))

ACE: Final = RANKS.index("A")
TWO: Final = RANKS.index("2")

_CODES: Final = (
    *(rank + suit for rank in RANKS for suit in SUITS),
    "??",
    *(rank + "?" for rank in RANKS),
)
_FACES: Final = tuple(
    code.replace("T", "10").translate(str.maketrans(SUITS, SUIT_SYMBOLS)) for code in _CODES
)
_ORDER: Final = (*DECK, UNSEEN, *(rank * 4 + 3.5 for rank in range(len(RANKS))))


def card_of(rank: int, suit: int) -> Card:
    return rank * 4 + suit


def rank_alone(rank: int) -> Card:
    """A card whose suit was not noted."""
    return _RANKS_ALONE[rank]


def rank_of(card: Card) -> int:
    return card // 4 if card <= UNSEEN else card - _RANKS_ALONE[0]


def suit_of(card: Card) -> int:
    return card % 4


def is_red(card: Card) -> bool:
    return SUITS[suit_of(card)] in "DH"


def is_exact(card: Card) -> bool:
    return card < UNSEEN


def all_exact(cards: Sequence[Card]) -> bool:
    return not cards or max(cards) < UNSEEN


def could_be(card: Card) -> Cards:
    """The cards of the deck that it may stand for, low to high."""
    if card <= UNSEEN:
        return DECK if card == UNSEEN else (card,)
    return DECK[card_of(rank_of(card), 0) : card_of(rank_of(card) + 1, 0)]


def in_order(cards: Iterable[Card]) -> Cards:
    """Low to high, with a rank alone after the exact cards of that rank, and the unseen last."""
    return tuple(sorted(cards, key=_ORDER.__getitem__))


def blurred(cards: Iterable[Card]) -> Cards:
    """Without their suits."""
    return in_order(card if card == UNSEEN else rank_alone(rank_of(card)) for card in cards)


def seen(cards: Sequence[Card]) -> Cards:
    return tuple([card for card in cards if card != UNSEEN] if UNSEEN in cards else cards)


def without(cards: Iterable[_T], taken: Iterable[_T]) -> list[_T]:
    """`cards` less one copy for each of `taken` that is among them."""
    rest = list(cards)
    for card in taken:
        if card in rest:
            rest.remove(card)
    return rest


def by_rank(cards: Iterable[Card]) -> list[list[Card]]:
    ranks: list[list[Card]] = [[] for _ in RANKS]
    for card in sorted(cards):
        ranks[rank_of(card)].append(card)
    return ranks


def codes(cards: Iterable[Card]) -> str:
    """As a file has them: `3S TH J? ??`."""
    return " ".join([_CODES[card] for card in cards])


def rank_label(card: Card) -> str:
    return RANKS[rank_of(card)].replace("T", "10")


def faces(cards: Iterable[Card]) -> str:
    """As a player reads them: `3♠ 10♥ J? ??`."""
    return " ".join([_FACES[card] for card in cards])
