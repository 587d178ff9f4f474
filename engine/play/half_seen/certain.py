"""What every choice of cards agrees on. It is worked out only when somebody asks."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Final

from engine.cards import (
    DECK,
    RANKS,
    UNSEEN,
    Card,
    Cards,
    all_exact,
    in_order,
    rank_alone,
    rank_of,
    seen,
    without,
)
from engine.events import Player
from engine.play.half_seen.agreed import NOBODY, agreed
from engine.play.half_seen.entries import Entry, Use
from engine.play.half_seen.parts import in_groups, with_unknown
from engine.play.half_seen.record import Record
from engine.play.half_seen.search import GaveUp, Search, all_open
from engine.play.half_seen.stock import Stock, unseen_by_rank

_ROUNDS: Final = 3
_NONE: Final = (0,) * len(RANKS)


class Certain:
    def __init__(
        self, record: Record, in_hand: Mapping[Player, int], missing: Mapping[Player, int]
    ) -> None:
        """`in_hand` counts the cards that are left, and `missing` those played off the record."""
        self._start = start = record.start
        self._in_hand = in_hand
        self.entries, self._uses, self._stock = _unseen_filled_in(record)
        self._unseen = unseen_by_rank(self.entries[start.plays :], missing)
        self._exact: dict[Player, list[int]] = {player: [] for player in in_hand}
        self._unaccounted = dict(in_hand)
        for entry in self.entries[start.plays :]:
            if min(cards := entry.cards) < UNSEEN:
                self._exact[entry.player] += [card for card in cards if card < UNSEEN]
            if entry.move is None:
                self._unaccounted[entry.player] -= len(cards)
        self._ranks = {player: self._least_by_rank(player) for player in in_hand}
        """How many of each rank each player had, at the least, when the record began."""
        self._deduce()

    @cached_property
    def hands(self) -> dict[Player, Cards]:
        """As play began."""
        start, (entries, _, _) = self._start, self._whole
        open_seats = {p: hand.seat for p, hand in start.hands.items() if hand.unknown}
        found = self._sure([open_seats.get(entry.player, NOBODY) for entry in entries])
        hands = {}
        for player, hand in start.hands.items():
            exact = _either(found.get(hand.seat, ()), _either(hand.known, self._exact[player]))
            cards = _with_ranks(exact, self._ranks[player])
            unseen = [UNSEEN] * (hand.size - len(cards))
            hands[player] = in_order([*start.played[player], *cards[: hand.size], *unseen])
        return hands

    @cached_property
    def plays(self) -> list[Cards]:
        return [
            cards for cards, entry in zip(self._cards, self.entries, strict=False) if entry.move
        ]

    @cached_property
    def held(self) -> dict[Player, Cards]:
        """Now."""
        held = {}
        for player, count in self._in_hand.items():
            cards = self._cards[self.number_of_hand(player)][:count]
            held[player] = (*cards, *[UNSEEN] * (count - len(cards)))
        return held

    def unknown(self, player: Player) -> int:
        """How many of the cards that the player holds now are of no known rank."""
        return self._in_hand[player] - len(self.ranks_held(player))

    def ranks_held(self, player: Player) -> Cards:
        """The others, without the search for their suits."""
        return self._whole[0][self.number_of_hand(player)].cards[: self._in_hand[player]]

    def number_of_hand(self, player: Player) -> int:
        """The cards in a hand now are asked about as one more entry."""
        return len(self._whole[0]) - len(self._in_hand) + self._start.hands[player].seat

    def ways(self, number: int, rank: int) -> set[Cards]:
        """What that entry's cards of that rank can be."""
        _, uses, groups = self._whole
        ranks = next((group for group in groups if group >> rank & 1), 0)
        uses = [use for use in uses if use[0].ranks & ranks]
        parts = all_open([part for part, _ in uses])
        free, search, found = self._free_for(ranks), Search(), set()
        for at, (part, owners) in enumerate(uses):
            if number in owners and part.ranks >> rank & 1:
                for way, need in zip(part.ways, part.needs, strict=True):
                    cards = tuple(c for c in way[owners.index(number)] if rank_of(c) == rank)
                    try:
                        tried = [*parts[:at], (at, (need,), part), *parts[at + 1 :]]
                        fits = cards in found or search.pick(tried, free)
                    except GaveUp:
                        fits = True
                    if fits and cards:
                        found.add(cards)
        return found

    @cached_property
    def _cards(self) -> list[Cards]:
        entries = self._whole[0]
        found = self._sure([NOBODY if all_exact(e.cards) else n for n, e in enumerate(entries)])
        return [_filled_in(entry.cards, found.get(n)) for n, entry in enumerate(entries)]

    @cached_property
    def _whole(self) -> tuple[list[Entry], list[Use], list[int]]:
        """The plays, then the other cards of known rank: perhaps played unseen, then held."""
        start, uses = self._start, self._uses[:]
        entries = [entry for entry in self.entries if entry.move]
        shown = {entry.player: entry.cards for entry in self.entries if not entry.move}
        if shown:
            uses = [use for use in uses if use[1][0] < len(entries)]
        first, held = len(entries), []
        for player in self._in_hand:
            kept, perhaps = self._not_counted(player)
            entries += [Entry(player, perhaps)] if perhaps else []
            held.append(Entry(player, in_order([*kept, *shown.get(player, ())])))
        entries += held
        for number in range(first, len(entries)):
            if entries[number].cards:
                start.add(uses, entries, number)
        return entries, uses, in_groups([part for part, _ in uses])

    def _not_counted(self, player: Player) -> tuple[Cards, Cards]:
        """The cards of known rank that are in no entry: those still held, and those that may be."""
        ranks, counted = self._ranks[player], self._stock.counted[player]
        if ranks == counted:
            return (), ()
        known, exact = self._start.hands[player].known, self._exact[player]
        unseen, kept, perhaps = self._unseen.get(player, _NONE), [], []
        for rank, more in enumerate(map(int.__sub__, ranks, counted)):
            if more:
                used = [card for card in exact if rank_of(card) == rank]
                cards = [rank_alone(rank)] * more
                if len(used) == counted[rank] and not unseen[rank]:
                    own = _either([card for card in known if rank_of(card) == rank], used)
                    cards = [*own[len(used) :], *cards][:more]
                perhaps += cards[: unseen[rank]]
                kept += cards[unseen[rank] :]
        return tuple(kept), tuple(perhaps)

    def _least_by_rank(self, player: Player) -> list[int]:
        counted, known = self._stock.counted[player], self._start.hands[player].known
        if not known:
            return counted
        exact = [0] * len(RANKS)
        for card in _either(known, self._exact[player]):
            exact[card // 4] += 1
        return list(map(max, exact, counted))

    def _unknown(self, player: Player) -> int:
        return max(0, self._start.hands[player].size - sum(self._ranks[player]))

    def _deduce(self) -> None:
        """Where one hand alone is in doubt, it has what nobody else can have had."""
        in_doubt = [player for player in self._ranks if self._unknown(player)]
        in_doubt = [player for player in in_doubt if self._unaccounted[player]] or in_doubt
        if not self._start.whole_pack_dealt or len(in_doubt) != 1:
            return
        [last], left = in_doubt, self._start.in_play
        for player, ranks in self._ranks.items():
            if player != last:
                left = list(map(int.__sub__, left, ranks))
                if unknown := self._unknown(player):
                    unseen = self._unseen.get(player, _NONE)
                    left = [n - min(most, unknown) for n, most in zip(left, unseen, strict=True)]
        deduced = list(map(max, left, self._ranks[last]))
        if sum(deduced) <= self._start.hands[last].size:
            self._ranks[last] = deduced

    def _free_for(self, ranks: int) -> int:
        """With only as many unknown cards in each hand as the other ranks leave for these."""
        start = self._start
        free = start.free
        if not ranks & start.partly_known:
            return free
        for player, hand in start.hands.items():
            if hand.unknown and (known := start.known_ranks[player] & ranks):
                counts = [n for rank, n in enumerate(self._ranks[player]) if known >> rank & 1]
                own = sum(known >> rank_of(card) & 1 for card in hand.known)
                free = with_unknown(
                    free, hand, min(sum(counts), sum(counts) - own + self._unknown(player))
                )
        return free

    def _sure(self, holders: Sequence[int]) -> dict[int, list[int]]:
        """The exact cards that each holder has for certain. `holders` has one for each entry."""
        _, uses, groups = self._whole
        found: dict[int, list[Card]] = defaultdict(list)
        group_of = {ranks: ranks for ranks in groups}
        settled = dict.fromkeys(groups, 0)
        in_doubt: dict[int, list[Use]] = defaultdict(list)
        for use in uses:
            part, owners = use
            if not part.ranks:
                continue
            if not (ranks := group_of.get(part.ranks)):
                ranks = group_of[part.ranks] = next(g for g in groups if g & part.ranks)
            if len(part.ways) == 1:
                settled[ranks] += part.needs[0]
                for number, cards in zip(owners, part.ways[0], strict=True):
                    found[holders[number]] += cards
            else:
                in_doubt[ranks].append(use)
        for ranks, among in in_doubt.items():
            # Put in order, with the holders numbered as they come, the same questions recur.
            among.sort(key=lambda use: use[0].needs)
            numbers, owned, touched = {NOBODY: NOBODY}, [], 0
            for part, owners in among:
                named = [numbers.setdefault(holders[n], len(numbers) - 1) for n in owners]
                owned.append((part, tuple(named)))
                touched |= part.bytes
            names, free = list(numbers)[1:], self._free_for(ranks) - settled[ranks]
            for number, card in agreed(tuple(owned), len(names), free & touched):
                found[names[number]].append(card)
        found.pop(NOBODY, None)
        return found


def _unseen_filled_in(record: Record) -> tuple[Sequence[Entry], list[Use], Stock]:
    """Unseen plays, narrowed to the cards that all the other plays have left for them."""
    start, entries, uses, stock = record.start, record.entries, record.uses, record.stock
    for _ in range(_ROUNDS if UNSEEN in [entry.cards[-1] for entry in entries] else 0):
        narrowed = tuple(
            entry.narrowed(choices)
            if entry.cards[-1] == UNSEEN
            and entry.by_the_rules
            and (choices := stock.allowed(entry, counted=True))
            else entry
            for entry in entries
        )
        if all(new.cards is old.cards for new, old in zip(narrowed, entries, strict=True)):
            return narrowed, uses, stock
        more = start.uses(narrowed)
        if (after := Stock(start, narrowed, more)).overdrawn:
            break
        entries, uses, stock = narrowed, more, after
    return entries, uses, stock


def _filled_in(cards: Cards, exact: list[int] | None) -> Cards:
    if not exact:
        return cards
    counts = [0] * len(RANKS)
    for card in seen(cards):
        counts[rank_of(card)] += 1
    known = _with_ranks(_either(exact, [card for card in cards if card in DECK]), counts)
    return in_order([*known, *[UNSEEN] * cards.count(UNSEEN)])


def _with_ranks(exact: list[int], counts: Sequence[int]) -> list[int]:
    """The exact cards, and ranks alone to make up each rank's count."""
    lacking = list(counts)
    for card in exact:
        lacking[card // 4] -= 1
    return exact + [rank_alone(rank) for rank, n in enumerate(lacking) if n > 0 for _ in range(n)]


def _either(first: Iterable[Card], second: Sequence[Card]) -> list[Card]:
    """`second`, and then the copies in `first` that it lacks."""
    return [*second, *without(first, second)]
