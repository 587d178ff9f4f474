"""What one game hands on to the next: all that is needed to start it."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Literal, NamedTuple

from engine.events import ABSENT, PlayedAfter, Player, Players
from engine.rules.rule_set import Rules


class Ranking(NamedTuple):
    order: Players
    """Best to worst, with ties broken."""
    instant_win: bool = False


class Swap(NamedTuple):
    giver: Player
    receiver: Player
    cards: int
    kind: Literal["highest", "any"]


@dataclass(frozen=True, slots=True)
class Setup:
    rules: Rules = field(default_factory=Rules)
    stake: Decimal = Decimal(1)
    seats: Players = ()
    passes_implied: bool = False
    previous: Ranking | None = None
    face_down: bool = field(default=False, compare=False)
    """Whether accepted lines are replayed without the hands, which may have settled a price."""

    @property
    def dealer(self) -> Player | None:
        """None when the dealer is drawn."""
        return self._if_seated(-1)

    @property
    def leader(self) -> Player | None:
        """None when the lowest card decides."""
        return self._if_seated(0) if self.rules.opener == "winner" else None

    @property
    def swaps(self) -> list[Swap]:
        """The tributes, then their returns."""
        if self.rules.swap != "tribute" or not self.previous or self.previous.instant_win:
            return []
        order = self.previous.order
        tributes = [Swap(order[-1], order[0], 2, "highest")]
        if len(order) >= 4:
            tributes.append(Swap(order[-2], order[1], 1, "highest"))
        owed = [swap for swap in tributes if {swap.giver, swap.receiver} <= set(self.seats)]
        return owed + [Swap(swap.receiver, swap.giver, swap.cards, "any") for swap in owed]

    @property
    def played_after(self) -> PlayedAfter:
        """The line which says that a game goes by this result of the game before."""
        order, instant_win = self.previous or Ranking(())
        return PlayedAfter(tuple(p if p in self.seats else ABSENT for p in order), instant_win)

    def going_by(self, known: PlayedAfter) -> "Setup":
        previous = Ranking(known.players, known.instant_win) if known.players else None
        rules = Rules.parse(known.rules) if known.rules else self.rules
        return replace(self, previous=previous, rules=rules)

    def _if_seated(self, place: int) -> Player | None:
        player = self.previous.order[place] if self.previous else None
        return player if player in self.seats else None
