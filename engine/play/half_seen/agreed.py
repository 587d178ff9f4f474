"""The cards that every choice of suits gives to the same holder.

Who holds what is one integer, with a deck of bits for each holder, and then as many again for the
second copies. What two choices agree on is then the bits that both have.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from sys import maxsize
from typing import Final, TypeAlias

from engine.cards import DECK, SUITS, Card
from engine.play.half_seen.choices import REMEMBERED
from engine.play.half_seen.parts import ROOM_FOR_NUMBERS, WAY_NUMBER, Part
from engine.play.half_seen.search import GaveUp, Open, Search, all_open
from engine.rules.rule_set import MAX_SEATS

NOBODY: Final = -1
_WIDEST: Final = 2000
"""The most tries at one step of a sweep. It is reached while most suits are still free."""

_Held: TypeAlias = list[list[int]]
"""Who holds what, by the numbers of a part and of its way."""
Owned: TypeAlias = tuple[Part, tuple[int, ...]]
"""A part, and the holder of each of its plays: a small number, or `NOBODY`."""


@lru_cache(REMEMBERED)
def agreed(owned: tuple[Owned, ...], holders: int, free: int) -> list[tuple[int, Card]]:
    """Each holder and card, twice if both copies are certain."""
    search, second = Search(patience=maxsize), len(DECK) * max(holders, MAX_SEATS)
    narrowed = search.narrow(all_open([part for part, _ in owned]), free | ROOM_FOR_NUMBERS)
    if narrowed is None:
        return []
    (undecided, free), held = narrowed, [_holdings(each, second) for each in owned]
    try:
        sure = _at_a_glance(undecided, held, free) and _by_sweeping(undecided, held, free, second)
    except GaveUp:
        sure = _by_searching(undecided, held, free, second)
    for number, need in search.picked.items():
        more = held[number][need & WAY_NUMBER]
        sure |= more | (sure & more) << second
    return [divmod(at % second, len(DECK)) for at in _bits_in(sure) if at < 2 * second]


@lru_cache(REMEMBERED)
def _holdings(owned: Owned, second: int) -> list[int]:
    """Who holds what, for each way of the part."""
    (part, holders), found = owned, []
    for way in part.ways:
        bits = 0
        for holder, cards in zip(holders, way, strict=True):
            for card in cards if holder != NOBODY else ():
                bit = 1 << holder * len(DECK) + card
                bits |= bit << second if bits & bit else bit
        found.append(bits)
    return found


def _at_a_glance(parts: Open, held: _Held, free: int) -> int:
    """What a few easy choices agree on. Mostly that is nothing, which settles the question."""
    parts, common = sorted(parts, key=lambda each: -len(each[1])), -1
    for turn in range(len(SUITS)):
        left, bits = free, 0
        for number, needs, part in parts:
            first = turn * len(needs) // len(SUITS)
            for need in (*needs[first:], *needs[:first]):
                if (left - need) & part.top_bits == part.top_bits:
                    left, bits = left - need, bits | held[number][need & WAY_NUMBER]
                    break
            else:
                return common
        if not (common := common & bits):
            break
    return common


def _by_sweeping(parts: Open, held: _Held, free: int, second: int) -> int:
    """Tries every choice, a part at a time. Those that leave the same for the rest are merged."""
    parts, wanted = _most_bound_first(parts), [0]
    for _, _, part in parts[:0:-1]:
        wanted.append(wanted[-1] | part.bytes)
    so_far = {free: 0}
    for number, needs, part in parts:
        if len(so_far) * len(needs) > _WIDEST:
            raise GaveUp
        before, so_far, bits, later = so_far, {}, part.top_bits, wanted.pop()
        for numbered in needs:
            need, more = numbered & ~WAY_NUMBER, held[number][numbered & WAY_NUMBER]
            for left, sure in before.items():
                if (left := left - need) & bits == bits:
                    left &= later
                    so_far[left] = so_far.get(left, -1) & (sure | more | (sure & more) << second)
    return next(iter(so_far.values()), 0)


def _by_searching(parts: Open, held: _Held, free: int, second: int) -> int:
    """Looks for a choice without each card in turn, which is quick where there are many."""
    search, sure = Search(), 0

    def choice(among: Open) -> int | None:
        if not search.pick(among, free):
            return None
        bits = 0
        for number, _, _ in parts:
            bits |= held[number][search.picked[number] & WAY_NUMBER]
        return bits

    with suppress(GaveUp):
        doubtful = (choice(parts) or 0) & (1 << second) - 1
        doubtful &= choice([(n, needs[::-1], part) for n, needs, part in parts]) or 0
        while bit := doubtful & -doubtful:
            others: Open = [
                (n, [need for need in needs if not held[n][need & WAY_NUMBER] & bit], part)
                for n, needs, part in parts
            ]
            if (other := choice(others)) is None:
                sure, doubtful = sure | bit, doubtful - bit
            else:
                doubtful &= other
    return sure


def _most_bound_first(parts: Open) -> Open:
    """Each next part has few ways, and many cards that the parts before it can take."""
    # A wide part that comes late is tried against the most, so among equals it goes first.
    rest = sorted(parts, key=lambda each: (-len(each[1]), -each[2].top_bits.bit_count()))
    weights = [(part.top_bits, min(len(needs), len(SUITS)) ** -2) for _, needs, part in rest]
    ordered, once, twice = [], 0, 0
    bound = [bits.bit_count() * weight for bits, weight in weights]
    while rest:
        at = bound.index(max(bound))
        ordered.append(rest.pop(at))
        taken, _ = weights.pop(at)
        once, twice = once | taken, twice | once & taken
        bound = [((b & once).bit_count() + (b & twice).bit_count()) * w for b, w in weights]
    return ordered


def _bits_in(bits: int) -> Iterator[int]:
    while lowest := bits & -bits:
        yield lowest.bit_length() - 1
        bits -= lowest
