"""What is known of the hands. It grows as cards are shown."""

from collections.abc import Sequence
from itertools import compress

from engine.cards import DECK, UNSEEN, Card, Cards, could_be, is_exact, rank_of, seen, without
from engine.events import Player, Players
from engine.messages.refusals import Fault, Refusal
from engine.rules.rule_set import Rules, decks_for
from engine.rules.valuables import Prices, Valuables, in_hand


class Hands:
    def __init__(self, seats: Players, rules: Rules) -> None:
        self.seats = seats
        self.dealt_each = rules.hand_size(len(seats))
        self.last_card_waits = rules.opener_takes_last_card(len(seats))
        self.known: dict[Player, list[Card]] = {player: [] for player in seats}
        self.unknown = dict.fromkeys(seats, self.dealt_each)
        self.played: dict[Player, list[Card]] = {player: [] for player in seats}
        decks = decks_for(len(seats))
        self.unplaced = [decks] * len(DECK)
        """For each card, the copies that nobody is known to have had."""
        self._undealt = decks * len(DECK) - self.dealt_each * len(seats)

    @property
    def whole_pack_dealt(self) -> bool:
        return self._undealt == (1 if self.last_card_waits else 0)

    def count(self, player: Player) -> int:
        return len(self.known[player]) + self.unknown[player]

    def held(self, player: Player) -> Cards:
        """The hand now, with `UNSEEN` for each unknown card."""
        return (*sorted(self.known[player]), *[UNSEEN] * self.unknown[player])

    def at_start(self, player: Player) -> Cards:
        """The hand as play began, after swaps."""
        return (*sorted(self.played[player] + self.known[player]), *[UNSEEN] * self.unknown[player])

    def possible(self, player: Player) -> list[Card]:
        """Every card that some deal would put in this hand now."""
        unplaced = self._unplaced_cards() if self.unknown[player] else []
        return sorted(self.known[player] + unplaced)

    def most_by_rank(self, player: Player) -> list[int]:
        """How many cards of each rank some deal would put in this hand now."""
        unknown = self.unknown[player] + self.last_card_waits
        most = [min(unknown, sum(self.unplaced[low : low + 4])) for low in DECK[::4]]
        for card in self.known[player]:
            most[rank_of(card)] += 1
        return most

    def playable(self, player: Player) -> list[Card]:
        """The cards of a known hand that a play can be made from."""
        return self.known[player]

    def could_be(self, card: Card, player: Player) -> Sequence[Card]:
        """What one of the player's cards can have been, low to high."""
        if is_exact(card):
            return (card,)
        known, draws = self.known[player], self.unknown[player] or self.last_card_waits
        found = [c for c in could_be(card) if c in known or (draws and self.unplaced[c])]
        return found or could_be(card)

    def valuables(self, player: Player, prices: Prices) -> Valuables:
        """The 2s and bombs that are known to be in the hand."""
        return in_hand(self.known[player], prices)

    def last_played(self, _player: Player, cards: Cards, prices: Prices) -> Valuables:
        """The same for `cards`, which were the player's last play."""
        return in_hand(cards, prices)

    def check(self, player: Player, cards: Cards, *, extra: int = 0) -> None:
        """Refuses cards that no deal could put in this hand, were it `extra` cards larger."""
        known = self.known[player]
        for card in cards:
            if card == UNSEEN or (copies := cards.count(card)) <= self.unplaced[card]:
                continue
            if copies > self.unplaced[card] + known.count(card):
                raise self._not_held(player, card, copies)
        room = self.unknown[player] + extra
        if len(cards) > room:
            new = seen(without(cards, known))
            if len(new) > room or len(cards) > len(known) + room:
                raise Refusal(Fault.HAND_FULL, player=player, cards=new or cards)

    def show(self, player: Player, cards: Cards) -> None:
        self._take(player, cards)
        self.known[player] += cards
        self._deduce()

    def play(self, player: Player, cards: Cards) -> int:
        """Returns how many cards the player has left."""
        self._take(player, cards)
        self.played[player] += cards
        if not self.unknown[player]:
            self._deduce()
        return len(self.known[player]) + self.unknown[player]

    def swap(self, *gifts: tuple[Player, Cards, Player]) -> None:
        """Moves each gift from its giver to its receiver, all at the same moment."""
        claimed: list[Card] = []
        for giver, cards, receiver in gifts:
            self.check(giver, cards)
            claimed += without(seen(cards), self.known[giver])
            for card in claimed:
                if claimed.count(card) > self.unplaced[card]:
                    raise Refusal(Fault.CARD_ELSEWHERE, player=giver, cards=(card,), other=receiver)
        for giver, cards, _ in gifts:
            self._take(giver, seen(cards))
            if UNSEEN in cards:
                self._forget(giver)
                self.unknown[giver] -= cards.count(UNSEEN)
        for _, cards, receiver in gifts:
            self.known[receiver] += seen(cards)
            self.unknown[receiver] += cards.count(UNSEEN)
        self._deduce()

    def give_last_card(self, opener: Player) -> None:
        if self.last_card_waits:
            self.last_card_waits = False
            self._undealt -= 1
            self.unknown[opener] += 1
            self._deduce()

    def _take(self, player: Player, cards: Cards) -> None:
        """Out of the hand: from its known cards where possible, and else from the unknown ones."""
        known = self.known[player]
        for card in cards:
            if card in known:
                known.remove(card)
            else:
                self.unplaced[card] -= 1
                self.unknown[player] -= 1

    def _forget(self, player: Player) -> None:
        for card in self.known[player]:
            self.unplaced[card] += 1
        self.unknown[player] += len(self.known[player])
        self.known[player] = []

    def _deduce(self) -> None:
        if self._undealt or all(self.unknown.values()):
            return
        in_doubt = [player for player, count in self.unknown.items() if count]
        if len(in_doubt) == 1:
            [player] = in_doubt
            self.known[player] += self._unplaced_cards()
            self.unknown[player], self.unplaced = 0, [0] * len(DECK)

    def _unplaced_cards(self) -> list[Card]:
        copies = self.unplaced
        return [card for card in compress(DECK, copies) for _ in range(copies[card])]

    def _not_held(self, player: Player, card: Card, copies: int) -> Refusal:
        decks = decks_for(len(self.seats))
        if copies > decks:
            return Refusal(Fault.CARD_REPEATED, player=player, cards=(card,))
        for other in self.seats:
            if other != player and card in self.known[other]:
                return Refusal(Fault.CARD_ELSEWHERE, player=player, cards=(card,), other=other)
        return Refusal(Fault.CARD_PLAYED, player=player, cards=(card,))
