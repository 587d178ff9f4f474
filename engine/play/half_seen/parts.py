"""Cards whose suits are chosen together, and what each choice takes out of the pack and the hands.

Most parts are one rank of one play. Plays whose suits depend on each other are joined into one.

Counts are packed into one integer, a byte each, so that a need is tried in one subtraction. In
what is free, each byte's top bit is set, and stays set unless the count falls below zero.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Final, NamedTuple, TypeAlias

from engine.cards import DECK, Card, Cards, by_rank, rank_of, seen
from engine.play.half_seen.choices import REMEMBERED, Choices, Link, suits_for
from engine.rules.rule_set import MAX_SEATS, Rules

# The bytes of a need: three that number its way, the cards that nobody is known to hold, and then
# each seat's known cards and its number of unknown ones.
WAY_NUMBER: Final = 0xFFF
ROOM_FOR_NUMBERS: Final = 1 << 23
_PACK: Final = 3
_SEAT: Final = len(DECK) + 1
_BYTES: Final = _PACK + len(DECK) + MAX_SEATS * _SEAT
_TOP_BITS: Final = int.from_bytes(b"\x80" * (_BYTES - _PACK), "little") << 8 * _PACK
_LOW_BITS: Final = _TOP_BITS - (_TOP_BITS >> 7)

_MOST_WAYS: Final = 500

Way: TypeAlias = tuple[Cards, ...]
"""The cards of each play in a part."""


class Hand(NamedTuple):
    """What was known of a hand before the first half-seen play."""

    seat: int
    known: Cards
    unknown: int
    doubled: Cards
    """The known cards whose second copy may be among the unknown ones."""

    @property
    def size(self) -> int:
        return len(self.known) + self.unknown


class Part:
    __slots__ = ("all_tried", "bytes", "needs", "ranks", "top_bits", "ways")

    def __init__(self, ways: Sequence[tuple[Way, int]], *, all_tried: bool = True) -> None:
        self.ways = tuple(way for way, _ in ways)
        self.needs = tuple(need | number for number, (_, need) in enumerate(ways))
        self.all_tried = all_tried
        """False if it allows more than the rules do, because they left too many ways."""
        ranks = {rank_of(card) for way in self.ways[:1] for cards in way for card in cards}
        self.ranks = sum(1 << rank for rank in ranks)
        touched = 0
        for _, need in ways:
            touched |= need
        self.top_bits = (touched + _LOW_BITS) & _TOP_BITS
        self.bytes = (self.top_bits >> 7) * 0xFF


def free_at_first(unplaced: Sequence[int], hands: Iterable[Hand]) -> int:
    free = (int.from_bytes(bytes(unplaced), "little") << 8 * _PACK) + ROOM_FOR_NUMBERS
    size = _PACK + len(DECK)
    for seat, known, unknown, _ in hands:
        if known:
            free += sum(_held(seat, card) for card in known) + unknown * one_unknown(seat)
            size = _PACK + len(DECK) + (seat + 1) * _SEAT
    return free | _TOP_BITS & (1 << 8 * size) - 1


def lacking(need: int, free: int) -> int:
    """The top bits of the counts that the need would overdraw."""
    return free & _TOP_BITS & ~(free - need)


def with_unknown(free: int, hand: Hand, count: int) -> int:
    """What was free at first, had the hand that many unknown cards."""
    return free + (count - hand.unknown) * one_unknown(hand.seat)


def one_unknown(seat: int) -> int:
    return _held(seat, len(DECK))


def copies_in(free: int, hand: Hand) -> list[int]:
    """How many of each card the hand can still get from what is free."""
    counts = free.to_bytes(_BYTES, "little")
    copies = [max(0, count - 0x80) if hand.unknown else 0 for count in counts[_PACK:][: len(DECK)]]
    for card in set(hand.known):
        copies[card] += max(0, counts[_PACK + len(DECK) + hand.seat * _SEAT + card] - 0x80)
    return copies


@lru_cache(REMEMBERED)
def parts_of(
    rules: str, decks: int, cards: Cards, choices: Choices | None, limit: Card | None
) -> tuple[Part, ...]:
    """Low to high. The top rank is one of `choices`, and the lowest card is at most `limit`."""
    ranks = [suits_for(tuple(held), decks) for held in by_rank(seen(cards)) if held]
    if choices:
        ranks[-1] = sorted({choice.end for choice in choices.each})
        if trait := Rules.parse(rules).suit_table.shared.get(choices.shape):
            ranks = [
                [
                    sum(alike, ())
                    for shared in sorted({trait.of(end[0]) for end in ranks[-1]})
                    for alike in product(
                        *([w for w in r if trait.of(w[0]) == shared] for r in ranks)
                    )
                ]
            ]
    if limit is not None and choices:
        ranks[0] = [way for way in ranks[0] if way[0] <= limit]
    return tuple(_from_the_pack(tuple(ways)) for ways in ranks)


def from_hand(parts: Sequence[Part], hand: Hand, known_ranks: int) -> list[Part]:
    """The same parts, for a player some of whose cards are known."""
    found, unknown = [], 0
    for part in parts:
        if part.ranks & known_ranks or not hand.unknown:
            known = tuple([card for card in hand.known if part.ranks >> card // 4 & 1])
            doubled = hand.doubled and tuple([card for card in hand.doubled if card in known])
            part, others = _from_hand(part, hand.seat, known, doubled, hand.unknown > 0)
            unknown += others
        elif part.ways:
            unknown += len(part.ways[0][0])
        found.append(part)
    # Counted apart, these do not tie the ranks to each other.
    return [_unknown_cards(hand.seat, unknown), *found] if unknown else found


@lru_cache(REMEMBERED)
def joined(first: Part, second: Part, link: Link) -> Part | None:
    """One part for a play and its answer. None if that leaves too many ways to keep."""
    below, above = map(len, next(iter(link), ((), ())))
    if len(first.ways) * len(second.ways) > 8 * _MOST_WAYS:
        return None
    ways = [
        (way + answer, (need & ~WAY_NUMBER) + (more & ~WAY_NUMBER))
        for way, need in zip(first.ways, first.needs, strict=True)
        for answer, more in zip(second.ways, second.needs, strict=True)
        if (way[-1][-below:], answer[0][-above:]) in link
    ]
    all_tried = first.all_tried and second.all_tried
    return Part(ways, all_tried=all_tried) if len(ways) <= _MOST_WAYS else None


def unjoined(part: Part) -> Part:
    """For a part that `joined` gave up on."""
    ways = [(way, need & ~WAY_NUMBER) for way, need in zip(part.ways, part.needs, strict=True)]
    return Part(ways, all_tried=False)


def in_groups(parts: Iterable[Part]) -> list[int]:
    """Sets of ranks, as bits, whose suits can be chosen without regard to the other ranks."""
    groups: list[int] = []
    single = 0
    for ranks in {part.ranks for part in parts}:
        if not ranks & ranks - 1:
            single |= ranks
            continue
        apart = [group for group in groups if not group & ranks]
        groups = [*apart, ranks | sum(groups) - sum(apart)]
    single &= ~sum(groups)
    return sorted(groups) + [1 << n for n in range(single.bit_length()) if single >> n & 1]


@lru_cache(REMEMBERED)
def _from_the_pack(ways: tuple[Cards, ...]) -> Part:
    return Part([((cards,), sum(map(_unplaced, cards))) for cards in ways])


@lru_cache(REMEMBERED)
def _from_hand(
    part: Part, seat: int, known: Cards, doubled: Cards, has_unknown: bool
) -> tuple[Part, int]:
    """Also how many of its cards are of ranks that the hand is not known to hold."""
    ranks = set(map(rank_of, known))
    ways: dict[tuple[Way, int], None] = {}
    all_tried = True
    for way in part.ways:
        sources = []
        for card in way[0]:
            drawn = _unplaced(card) + one_unknown(seat) * (rank_of(card) in ranks)
            may_draw = has_unknown and (card in doubled or card not in known)
            sources.append([_held(seat, card)] * (card in known) + [drawn] * may_draw)
        for either in [source for source in sources if len(source) > 1][5:]:
            either[:], all_tried = [0], False
        ways |= {(way, sum(needs)): None for needs in product(*sources)}
    # A known card first, since nobody else can use it.
    known_first = sorted(ways, key=lambda way: way[1] // one_unknown(seat))
    others = sum(rank_of(card) not in ranks for way in part.ways[:1] for card in way[0])
    found = Part(known_first, all_tried=all_tried)
    found.ranks = part.ranks
    return found, others


@lru_cache(REMEMBERED)
def _unknown_cards(seat: int, count: int) -> Part:
    return Part([((), count * one_unknown(seat))])


def _unplaced(card: Card) -> int:
    return 1 << 8 * (_PACK + card)


def _held(seat: int, card: Card) -> int:
    return 1 << 8 * (_PACK + len(DECK) + seat * _SEAT + card)
