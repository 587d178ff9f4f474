"""The question that is answered by tapping cards."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.cards import RANKS, SUITS, UNSEEN, Card, Cards, card_of, in_order, rank_alone
from replays.correcting.questions import SomeOf
from replays.language import gettext as _

# Seven ranks are as many as a thumb can tell apart in one row.
_HALVES = range(7), range(7, len(RANKS))


class Key(NamedTuple):
    card: Card
    rank: int | None
    values: list[str]
    """One for each time that it can be tapped."""


class Block(NamedTuple):
    columns: int
    keys: list[Key]


class Pack(SomeOf):
    """The whole pack, once for each deck, and `unseen` card backs. It may offer ranks alone too."""

    widget = "pack"

    def __init__(
        self,
        label: str,
        chosen: Cards = (),
        *,
        decks: int,
        unseen: int = 0,
        ranks_alone: bool = False,
        required: bool = True,
    ) -> None:
        self.ranks_alone = ranks_alone
        self.blocks = []
        for deck in range(decks):
            for half in _HALVES:
                suits = range(len(SUITS))
                keys = [_key(card_of(rank, suit), rank, [deck]) for suit in suits for rank in half]
                if ranks_alone and deck == 0:
                    keys += [
                        _key(rank_alone(rank), rank, range(len(SUITS) * decks)) for rank in half
                    ]
                self.blocks.append(Block(len(half), keys))
        if backs := range(max(unseen, chosen.count(UNSEEN))):
            self.blocks.append(Block(len(_HALVES[0]), [_key(UNSEEN, None, [n]) for n in backs]))
        super().__init__(
            label,
            (value for block in self.blocks for key in block.keys for value in key.values),
            (f"{card}.{chosen[:n].count(card)}" for n, card in enumerate(chosen)),
            required=required,
        )

    def read(self, values: Sequence[str]) -> Cards:
        return in_order(int(value.partition(".")[0]) for value in super().read(values))

    def _unanswered(self) -> str:
        return _("Tap the cards.")


def _key(card: Card, rank: int | None, copies: Iterable[int]) -> Key:
    return Key(card, rank, [f"{card}.{copy}" for copy in copies])
