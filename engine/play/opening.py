"""The opening of a game where the lowest card decides."""

from typing import NamedTuple

from engine.cards import DECK, Card, Cards, could_be, is_exact, seen
from engine.events import Player
from engine.messages.refusals import Fault, Refusal
from engine.play.hands import Hands


class Opening(NamedTuple):
    player: Player
    cards: Cards
    """Empty for a pass."""
    must_hold_lowest: bool
    """Whether the lowest card has to be in `cards`, or only in the player's hand."""
    line: int

    def check(self, hands: Hands) -> None:
        """Refuses an opening that is wrong on what is known before it is played."""
        lowest = lowest_dealt(hands)
        if lowest is not None and lowest < self._lowest_offered(hands):
            fault = (
                Fault.OPENS_WITHOUT_LOWEST if self.must_hold_lowest else Fault.OPENER_LACKS_LOWEST
            )
            raise Refusal(fault, player=self.player, cards=self.cards, lowest=(lowest,))

    def disproof(self, hands: Hands) -> tuple[Player, Card] | None:
        """A lower card that has shown up since, and who had it."""
        known = [(p, card) for p in hands.seats for card in seen(hands.at_start(p))[:1]]
        at_most = {(p, card): hands.could_be(card, p)[-1] for p, card in known}
        lowest = min(known, key=at_most.__getitem__, default=None)
        return lowest if lowest and at_most[lowest] < self._lowest_offered(hands) else None

    def in_doubt(self, hands: Hands) -> bool:
        """Whether a lower card could still be among those unknown."""
        own = self.cards if self.must_hold_lowest else hands.at_start(self.player)
        offered = could_be(own[0])[-1]
        return offered > DECK[0] and any(
            hands.could_be(card, player)[0] < offered
            for player in hands.seats
            for card in set(hands.at_start(player))
            if not is_exact(card)
        )

    def _lowest_offered(self, hands: Hands) -> Card:
        cards = self.cards if self.must_hold_lowest else (*self.cards, *hands.at_start(self.player))
        return min(hands.could_be(card, self.player)[0] for card in set(cards))


def known_opener(hands: Hands) -> Player | None:
    """The one player who can hold the lowest card dealt, if what is known leaves no doubt."""
    lowest = min(card for player in hands.seats for card in hands.possible(player))
    holders = [player for player in hands.seats if lowest in hands.possible(player)]
    return holders[0] if len(holders) == 1 and lowest in hands.known[holders[0]] else None


def lowest_dealt(hands: Hands) -> Card | None:
    """As far as is known before the opening."""
    if hands.whole_pack_dealt:
        return DECK[0]
    return min((card for p in hands.seats for card in seen(hands.at_start(p))[:1]), default=None)
