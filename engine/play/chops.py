"""Charges for 2s and bombs: seen in the plays, or noted after a `Result`."""

from typing import NamedTuple

from engine.cards import DECK
from engine.events import Chops, Extra, Frozen, Player, Stuck
from engine.messages.refusals import Fault, Refusal
from engine.play.finish import Finish
from engine.play.hands import Hands
from engine.play.trick import Top
from engine.rules import valuables
from engine.rules.rule_set import Rules
from engine.rules.valuables import Valuables


class Charge(NamedTuple):
    valuables: Valuables
    line: int


class Chop(NamedTuple):
    bomber: Player
    bombed: Player
    charge: Charge
    """Everything bombed in the trick."""
    escaped: bool = False
    """Whether the bombed player went out with that play."""


class Charges:
    def __init__(self, hands: Hands, finish: Finish, rules: Rules) -> None:
        self._hands = hands
        self._finish = finish
        self._rules = rules
        self.chops: list[Chop] = []
        self._trick_has_chop = False
        self._noted: dict[Player, Charge] = {}

    def new_trick(self) -> None:
        self._trick_has_chop = False

    def bomb(self, bomber: Player, target: Top, line: int) -> None:
        earlier = self.chops.pop().charge.valuables if self._trick_has_chop else ()
        charge = Charge(earlier + valuables.in_play(target.combination, self._rules.prices), line)
        escaped = not self._hands.count(target.player)
        self.chops.append(Chop(bomber, target.player, charge, escaped))
        self._trick_has_chop = True

    def leftovers(self, player: Player) -> Charge:
        finish = self._finish
        if player in finish.stranded:
            return Charge(
                valuables.in_hand(finish.stranded[player], self._rules.prices), finish.line
            )
        if finish.by == "result":
            return self._noted.get(player, Charge((), finish.line))
        return Charge(valuables.in_hand(self._hands.known[player], self._rules.prices), finish.line)

    def note(self, extra: Extra, line: int) -> None:
        self._check_paid(extra)
        if self._finish.by != "result":
            raise Refusal(Fault.EXTRAS_NEED_RESULT)
        match extra:
            case Frozen(players):
                in_chops = {p for chop in self.chops for p in (chop.bomber, chop.bombed)}
                if active := [player for player in players if player in in_chops]:
                    raise Refusal(Fault.NOT_FROZEN, player=active[0])
                self._finish.freeze(players)
            case Chops(bomber, bombed, bombed_with):
                if bomber == bombed:
                    raise Refusal(Fault.CHOPS_SELF, player=bomber)
                if frozen := [p for p in (bomber, bombed) if p in self._finish.frozen]:
                    raise Refusal(Fault.FROZEN_CHOP, player=frozen[0])
                if not valuables.could_be(bombed_with, within=len(DECK)):
                    raise Refusal(Fault.CHOP_IMPOSSIBLE, valuables=bombed_with)
                self.chops.append(Chop(bomber, bombed, Charge(bombed_with, line)))
            case Stuck(player, more):
                if player in self._finish.stranded:
                    raise Refusal(Fault.LEFTOVERS_IMPOSSIBLE, player=player, valuables=more)
                if player in self._finish.went_out:
                    raise Refusal(Fault.NOT_LEFT_WITH_CARDS, player=player)
                held = self.leftovers(player).valuables + more
                by_all = sum((charge.valuables for charge in self._noted.values()), more)
                fits = valuables.could_be(held, within=self._finish.most_left(player))
                if not (fits and valuables.could_be(by_all, within=len(DECK))):
                    raise Refusal(Fault.LEFTOVERS_IMPOSSIBLE, player=player, valuables=held)
                self._noted[player] = Charge(held, line)

    def _check_paid(self, extra: Extra) -> None:
        rules = self._rules
        match extra:
            case Frozen() if not rules.freezes:
                raise Refusal(Fault.NO_FREEZING)
            case Chops() if not rules.pays_chops:
                raise Refusal(Fault.NO_CHOPS)
            case Stuck() if not rules.pays_leftovers:
                raise Refusal(Fault.NO_LEFTOVERS)
            case Chops() | Stuck() if not set(extra.valuables) <= set(rules.prices):
                raise Refusal(Fault.PAIR_RUNS_UNPRICED)
