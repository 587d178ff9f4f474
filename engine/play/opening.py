"""The opening of a game where the lowest card decides."""

from typing import NamedTuple

from engine.cards import DECK, Card, Cards, seen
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
        lowest = DECK[0] if hands.whole_pack_dealt else _lowest_known(hands)
        if lowest is not None and lowest < self._lowest_offered(hands):
            fault = (
                Fault.OPENS_WITHOUT_LOWEST if self.must_hold_lowest else Fault.OPENER_LACKS_LOWEST
            )
            raise Refusal(fault, player=self.player, cards=self.cards, lowest=(lowest,))

    def disproof(self, hands: Hands) -> tuple[Player, Card] | None:
        """A lower card that has shown up since, and who had it."""
        lowest = _lowest_known(hands)
        if lowest is None or lowest >= self._lowest_offered(hands):
            return None
        return next((p, lowest) for p in hands.seats if lowest in hands.at_start(p))

    def in_doubt(self, hands: Hands) -> bool:
        """Whether a lower card could still be among those unknown."""
        own = hands.at_start(self.player)[0]
        offered = self.cards[0] if self.must_hold_lowest else own
        others = (player for player in hands.seats if hands.unknown[player])
        return any(hands.possible(player)[0] < offered for player in others)

    def _lowest_offered(self, hands: Hands) -> Card:
        if self.must_hold_lowest:
            return self.cards[0]
        return min([*self.cards, *hands.played[self.player], *hands.possible(self.player)])


def known_opener(hands: Hands) -> Player | None:
    """The one player who can hold the lowest card dealt, if what is known leaves no doubt."""
    lowest = min(card for player in hands.seats for card in hands.possible(player))
    holders = [player for player in hands.seats if lowest in hands.possible(player)]
    return holders[0] if len(holders) == 1 and lowest in hands.known[holders[0]] else None


def _lowest_known(hands: Hands) -> Card | None:
    return min((card for p in hands.seats for card in seen(hands.at_start(p))[:1]), default=None)
