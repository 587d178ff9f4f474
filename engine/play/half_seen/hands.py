"""What is known of the hands, once some play has been half seen."""

from collections.abc import Mapping, Sequence

from engine.cards import (
    DECK,
    TWO,
    UNSEEN,
    Card,
    Cards,
    all_exact,
    blurred,
    could_be,
    is_exact,
    rank_alone,
    seen,
)
from engine.events import Player
from engine.play.half_seen.certain import Certain
from engine.play.half_seen.prices import of_twos, of_twos_in
from engine.play.half_seen.record import Record
from engine.play.hands import Hands
from engine.rules.valuables import Prices, Valuables, in_hand


class HalfSeenHands(Hands):
    """Takes over from `Hands` in mid-game. Its `record` has the cards, and it answers from that."""

    def __init__(self, hands: Hands, record: Record) -> None:
        self.seats, self.dealt_each, self.last_card_waits = hands.seats, hands.dealt_each, False
        self.played = {player: cards[:] for player, cards in hands.played.items()}
        self.record = record
        self._counts = {player: hand.size for player, hand in record.start.hands.items()}
        self._missing: dict[Player, int] = {}
        self._certain: Certain | None = None

    @property
    def certain(self) -> Certain:
        if self._certain is None:
            self._certain = self.certain_if(self.record)
        return self._certain

    @property
    def whole_pack_dealt(self) -> bool:
        return self.record.start.whole_pack_dealt

    @property
    def known(self) -> Mapping[Player, list[Card]]:  # type: ignore[override]
        return {player: list(seen(held)) for player, held in self.certain.held.items()}

    @property
    def unknown(self) -> Mapping[Player, int]:  # type: ignore[override]
        return {player: self.certain.unknown(player) for player in self.seats}

    def certain_if(self, record: Record) -> Certain:
        return Certain(record, dict(self._counts), dict(self._missing))

    def count(self, player: Player) -> int:
        return self._counts[player]

    def held(self, player: Player) -> Cards:
        return self.certain.held[player]

    def at_start(self, player: Player) -> Cards:
        return self.certain.hands[player]

    def possible(self, player: Player) -> list[Card]:
        """By counting alone, which is quick, so a few of them may turn out not to fit."""
        copies = self.record.stock.copies(player) if self._counts[player] else [0] * len(DECK)
        return [card for card in DECK for _ in range(copies[card])]

    def most_by_rank(self, player: Player) -> list[int]:
        return [min(most, self._counts[player]) for most in self.record.stock.ranks(player)]

    def playable(self, player: Player) -> list[Card]:
        if self.record.start.hands[player].unknown:
            return [card for card in self.held(player) if is_exact(card)]
        return self.possible(player)

    def could_be(self, card: Card, player: Player) -> Sequence[Card]:
        if is_exact(card):
            return (card,)
        elsewhere = [c for p in self.seats if p != player for c in self.at_start(p)]
        elsewhere += self.played[player]
        decks = self.record.start.decks
        return [each for each in could_be(card) if elsewhere.count(each) < decks] or could_be(card)

    def valuables(self, player: Player, prices: Prices) -> Valuables:
        """Bombs count by their ranks, and 2s if their price is certain."""
        ranks = blurred(self.certain.ranks_held(player))
        twos = of_twos(self.certain, player, prices) if rank_alone(TWO) in ranks else ()
        return (twos or ()) + in_hand(ranks, prices)

    def last_played(self, player: Player, cards: Cards, prices: Prices) -> Valuables:
        if all_exact(cards):
            return in_hand(cards, prices)
        entries = enumerate(self.record.entries)
        number = max(n for n, entry in entries if entry.player == player and entry.move)
        return of_twos_in(self.certain, number, prices) or ()

    def keep(self, record: Record) -> None:
        self.record, self._certain = record, None

    def play(self, player: Player, cards: Cards) -> int:
        """The play is in the record by now."""
        self.played[player] += cards
        self._counts[player] -= len(cards)
        return self._counts[player]

    def lose(self, player: Player) -> None:
        """The rest of the hand went in plays that were not recorded."""
        self._missing[player], self._certain = self._counts[player], None
        self.play(player, (UNSEEN,) * self._counts[player])
