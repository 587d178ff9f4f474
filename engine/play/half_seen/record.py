"""Every play of a half-seen game, with one choice of suits that shows them all to be possible."""

from collections.abc import Iterable
from functools import cached_property
from typing import Final

from engine.cards import UNSEEN, Cards
from engine.events import Player
from engine.play.half_seen.choices import beaten
from engine.play.half_seen.entries import Entry, Start, Use
from engine.play.half_seen.parts import WAY_NUMBER, Part, in_groups, lacking
from engine.play.half_seen.search import GaveUp, Open, Search
from engine.play.half_seen.stock import Stock
from engine.play.trick import Move

_FIRST_LOOK: Final = 3000
"""Enough for any one rank. Past it, the cards are counted before the search goes on."""


class Record:
    """A value: a line makes a new record, or none if no choice of cards allows it."""

    def __init__(
        self,
        start: Start,
        entries: tuple[Entry, ...],
        uses: list[Use],
        picked: list[int],
        free: int,
        proved: bool = True,
    ) -> None:
        self.start = start
        self.entries = entries
        self.uses = uses
        self._picked = picked
        """A need for each use, which together fit in `start.free` and leave `_free`."""
        self._free = free
        self.proved = proved
        """False if the search gave up, since a true record is never refused."""

    @staticmethod
    def of(start: Start, plays: Iterable[tuple[Player, Cards, Move, int]]) -> "Record":
        """With the exact plays that came before the start."""
        entries = tuple(Entry(player, cards, line, move) for player, cards, move, line in plays)
        return Record(start, entries, [], [], start.free)

    def __deepcopy__(self, _memo: object) -> "Record":
        return self

    @property
    def all_tried(self) -> bool:
        return self.proved and all(part.all_tried for part, _ in self.uses)

    @property
    def trick(self) -> range:
        """The numbers of the entries in the last trick."""
        last = lead = len(self.entries)
        while lead and self.entries[(lead := lead - 1)].move is not Move.LEAD:
            pass
        return range(lead, last)

    def with_entry(self, play: Entry) -> "Record | None":
        start, entries = self.start, (*self.entries, play)
        if play.move is not Move.LEAD and len(entries) > 1:
            earlier = entries[-2]
            if play.cards[-1] == UNSEEN or earlier.cards[-1] == UNSEEN:
                return self.with_entries(_looking_back(start, entries))
        uses = self.uses[:]
        took_the_last = start.add(uses, entries, len(self.entries))
        return self._fitted(entries, uses, len(self.uses) - took_the_last)

    def with_entries(self, entries: tuple[Entry, ...]) -> "Record | None":
        """For a change to any entries."""
        uses, same = self.start.uses(entries), 0
        for old, new in zip(self.uses, uses, strict=False):
            if old[0].needs != new[0].needs:
                break
            same += 1
        return self._fitted(entries, uses, same)

    @cached_property
    def stock(self) -> "Stock":
        return Stock(self.start, self.entries, self.uses)

    def _fitted(self, entries: tuple[Entry, ...], uses: list[Use], same: int) -> "Record | None":
        """Keeps the suits of the first `same` uses, if the others can be fitted around them."""
        picked, free = self._picked[:same], sum(self._picked[same:], self._free)
        for part, _ in uses[same:]:
            bits = part.top_bits
            for need in part.needs if self.proved else ():
                if (free - need) & bits == bits:
                    picked.append(need)
                    free -= need
                    break
            else:
                return self._searched(entries, uses, same)
        return Record(self.start, entries, uses, picked, free, self.proved)

    def _searched(self, entries: tuple[Entry, ...], uses: list[Use], same: int) -> "Record | None":
        start, parts = self.start, [part for part, _ in uses]
        picked = self._picked[:same] + [0] * (len(parts) - same)
        changed, known = 0, start.partly_known
        for part in parts[same if self.proved else 0 :]:
            changed |= part.ranks
        groups, search = in_groups(parts), Search(_FIRST_LOOK)
        try:
            try:
                found = _pick_again(start, parts, picked, _touching(groups, changed), search)
            except GaveUp:
                found = None
            # The number of unknown cards in a hand is all that ties the groups to each other.
            if found is None or (found and lacking(sum(picked), start.free)):
                if Stock(start, entries, uses).overdrawn:
                    return None
                ranks = _touching(groups, changed | known)
                found = _pick_again(start, parts, picked, [sum(ranks)], Search())
        except GaveUp:
            return Record(start, entries, uses, picked, start.free - sum(picked), proved=False)
        return Record(start, entries, uses, picked, start.free - sum(picked)) if found else None


def _looking_back(start: Start, entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Each play of the trick, narrowed to what the play after it can have beaten."""
    narrowed = list(entries)
    for number in range(len(entries) - 1, start.plays, -1):
        top, play = narrowed[number - 1 : number + 1]
        if play.move is Move.LEAD or not (play.by_the_rules and top.choices and play.choices):
            break
        if (tops := beaten(start.rules, top.choices, play.choices)) is top.choices:
            break
        narrowed[number - 1] = top.narrowed(tops)
    return tuple(narrowed)


def _touching(groups: list[int], ranks: int) -> list[int]:
    return [group for group in groups if group & ranks]


def _pick_again(
    start: Start, parts: list[Part], picked: list[int], groups: list[int], search: Search
) -> bool:
    """Chooses the suits of each group afresh, as near as may be to those picked before."""
    settled = 0
    for number, part in enumerate(parts):
        if not part.needs:
            return False
        if not part.ranks:
            picked[number] = part.needs[0]
            settled += part.needs[0]
    if lacking(settled, start.free):
        return False
    for ranks in groups:
        among: Open = [
            (number, part.needs[(at := picked[number] & WAY_NUMBER) :] + part.needs[:at], part)
            for number, part in enumerate(parts)
            if part.ranks & ranks
        ]
        if not search.pick(among, start.free - settled):
            return False
        for number, _, _ in among:
            picked[number] = search.picked[number]
    return True
