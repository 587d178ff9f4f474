"""Tributes and their returns: which are still owed, and whether each was honest."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.cards import UNSEEN, Card, Cards, blurred, could_be, in_order, seen, without
from engine.events import Gives, Player
from engine.messages.refusals import Fault, Refusal
from engine.play.hands import Hands
from engine.play.setup import Swap


class Gift(NamedTuple):
    swap: Swap
    cards: Cards
    line: int


class Tributes:
    def __init__(self, owed: list[Swap]) -> None:
        self.owed = owed
        self.given: list[Gift] = []

    def unpaid(self) -> list[Refusal]:
        """The objection to starting play now, if there is one."""
        return [
            Refusal(Fault.SWAP_DUE, player=giver, other=receiver, count=cards)
            for giver, receiver, cards, _ in self.owed[:1]
        ]

    def check(self, gift: Gives, hands: Hands) -> None:
        between = {"player": gift.player, "other": gift.other}
        swap = self._owed_between(gift.player, gift.other)
        if swap is None:
            raise Refusal(Fault.GIFT_NOT_OWED, **between)
        if len(gift.cards) != swap.cards:
            raise Refusal(Fault.GIFT_SIZE, due_count=swap.cards, count=len(gift.cards), **between)
        if swap.kind == "any":
            if self._owed_between(gift.other, gift.player):
                raise Refusal(Fault.RETURN_TOO_SOON, **between)
            return
        kept = _higher(
            without(hands.known[gift.player], gift.cards), gift.cards, gift.player, hands
        )
        if len(kept) > gift.cards.count(UNSEEN):
            raise Refusal(Fault.TRIBUTE_HELD_BACK, cards=gift.cards, kept=kept, **between)

    def record(self, gift: Gives, line: int) -> None:
        if swap := self._owed_between(gift.player, gift.other):
            self.owed.remove(swap)
            self.given.append(Gift(swap, gift.cards, line))

    def held_back(self, tribute: Gift, hands: Hands) -> Cards:
        """The giver's cards that beat the tribute, if the return cannot explain them all."""
        giver = tribute.swap.giver
        back = self.returned_to(giver)
        higher = _higher(seen(hands.at_start(giver)), tribute.cards, giver, hands)
        # A card known by its rank alone may be one that came back.
        kept = tuple(without(without(higher, back), blurred(without(seen(back), higher))))
        return kept if len(kept) > back.count(UNSEEN) else ()

    def returned_to(self, giver: Player) -> Cards:
        return tuple([c for gift in self.given if gift.swap.receiver == giver for c in gift.cards])

    def _owed_between(self, giver: Player, receiver: Player) -> Swap | None:
        return next((s for s in self.owed if s.giver == giver and s.receiver == receiver), None)


def _higher(cards: Iterable[Card], than: Cards, giver: Player, hands: Hands) -> Cards:
    """Whichever of the suits that are left they have, if those are not known."""
    low = than[0]
    maybe = [card for card in cards if (card if card < UNSEEN else could_be(card)[-1]) > low]
    return in_order([card for card in maybe if hands.could_be(card, giver)[0] > low])
