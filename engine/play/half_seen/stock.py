"""Which cards a hand can still have, by counting and with no search."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from engine.cards import DECK, RANKS, UNSEEN, Cards, rank_of, seen, without
from engine.events import Player
from engine.play.half_seen.choices import REMEMBERED, Choice, Choices
from engine.play.half_seen.entries import Entry, Start, Use
from engine.play.half_seen.parts import copies_in


class Stock:
    """What counting alone leaves for each hand. It may allow too much, and never too little."""

    def __init__(self, start: Start, entries: Sequence[Entry], uses: Iterable[Use]) -> None:
        self._start, self._uses = start, uses
        self.counted = {player: [0] * len(RANKS) for player in start.hands}
        """Each player's cards of each rank in the entries."""
        for entry in entries[start.plays :]:
            counts = self.counted[entry.player]
            for rank in _ranks_in(entry.cards):
                counts[rank] += 1
        self._unplaced = start.unplaced[:]
        self._kept: dict[Player, list[int]] = {}
        self._unknown: dict[Player, int] = {}
        for player, hand in start.hands.items():
            drawn, kept = self.counted[player][:], [0] * len(RANKS)
            for rank in map(rank_of, hand.known):
                if drawn[rank]:
                    drawn[rank] -= 1
                else:
                    kept[rank] += 1
            self._kept[player], self._unknown[player] = kept, hand.unknown - sum(drawn)
            self._unplaced = [left - n for left, n in zip(self._unplaced, drawn, strict=True)]

    @property
    def overdrawn(self) -> bool:
        return min(*self._unplaced, *self._unknown.values()) < 0

    def has_room(self, player: Player, cards: Cards) -> bool:
        """Whether the hand has unknown cards enough for those that it is not known to hold."""
        kept = [rank for rank, count in enumerate(self._kept[player]) for _ in range(count)]
        return len(without(_ranks_in(cards), kept)) <= self._unknown[player]

    def ranks(self, player: Player) -> list[int]:
        """The most cards of each rank that the player can have besides those counted."""
        unknown, kept = self._unknown[player], self._kept[player]
        return [n + min(left, unknown) for n, left in zip(kept, self._unplaced, strict=True)]

    def copies(self, player: Player) -> list[int]:
        """Likewise for each card."""
        ranks, copies = self.ranks(player), copies_in(self._free, self._start.hands[player])
        return [min(copies[card], ranks[card // 4]) for card in DECK]

    def allowed(self, entry: Entry, *, counted: bool) -> Choices | None:
        """The choices for an unseen play that its player can have had the cards for."""
        assert entry.choices
        ranks, copies = self.ranks(entry.player), self.copies(entry.player)
        own = _ranks_in(entry.cards)
        spare = own if counted else ()

        def fits(choice: Choice) -> bool:
            cards = choice.play.cards
            more = without(_ranks_in(cards), spare) if spare else _ranks_in(cards)
            if any(more.count(rank) > ranks[rank] for rank in more):
                return False
            end = () if rank_of(cards[-1]) in own else cards[-choice.play.shape.width :]
            return all(end.count(card) <= copies[card] for card in end)

        return entry.choices.where(fits)

    @cached_property
    def _free(self) -> int:
        """Less the cards that can only have been one thing."""
        forced = (part.needs[0] for part, _ in self._uses if len(part.needs) == 1)
        return self._start.free - sum(forced)


def unseen_by_rank(
    entries: Iterable[Entry], missing: Mapping[Player, int]
) -> dict[Player, list[int]]:
    """The most cards of each rank that can be among those that each player played unseen."""
    most = {player: [count] * len(RANKS) for player, count in missing.items()}
    for entry in entries:
        if entry.cards[-1] == UNSEEN:
            counts = most.setdefault(entry.player, [0] * len(RANKS))
            more = [entry.cards.count(UNSEEN)] * len(RANKS)
            if entry.choices and entry.by_the_rules:
                more = _widest(entry.choices)[:]
                for rank in _ranks_in(entry.cards):
                    more[rank] -= 1
            counts[:] = [count + n for count, n in zip(counts, more, strict=True)]
    return most


@lru_cache(REMEMBERED)
def _widest(choices: Choices) -> list[int]:
    widths = [0] * len(RANKS)
    for play, _ in choices.each:
        for rank in _ranks_in(play.cards):
            widths[rank] = max(widths[rank], play.shape.width)
    return widths


@lru_cache(REMEMBERED)
def _ranks_in(cards: Cards) -> tuple[int, ...]:
    return tuple(map(rank_of, seen(cards)))
