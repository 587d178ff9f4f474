"""Charges for 2s and bombs: seen in the plays, or noted by the table."""

from itertools import chain
from typing import NamedTuple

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
        self.hands = hands
        self._finish = finish
        self._rules = rules
        self.counted_chops: list[Chop] = []
        """Those seen in the plays."""
        self.noted_chops: list[Chop] = []
        self._trick_has_chop = False
        self._noted: dict[Player, Charge] = {}

    @property
    def chops(self) -> list[Chop]:
        return self.counted_chops + self.noted_chops

    @property
    def in_chops(self) -> set[Player]:
        return {player for chop in self.chops for player in (chop.bomber, chop.bombed)}

    def new_trick(self) -> None:
        self._trick_has_chop = False

    def bomb(self, bomber: Player, target: Top, line: int) -> None:
        earlier = self.counted_chops[-1].charge.valuables if self._trick_has_chop else ()
        charge = Charge(earlier + valuables.in_play(target.combination, self._rules.prices), line)
        escaped = not self.hands.count(target.player)
        self.count(Chop(bomber, target.player, charge, escaped))

    def count(self, chop: Chop) -> None:
        """A trick has one chop, so this takes the place of any before it."""
        if self._trick_has_chop:
            self.counted_chops.pop()
        self.counted_chops.append(chop)
        self._trick_has_chop = True

    def leftovers(self, player: Player) -> Charge:
        finish = self._finish
        if player in finish.stranded:
            twos = self.hands.last_played(player, finish.stranded[player], self._rules.prices)
            return Charge(twos, finish.line)
        if finish.by == "result":
            return self._noted.get(player, Charge((), finish.line))
        return Charge(self.hands.valuables(player, self._rules.prices), finish.line)

    def note(self, extra: Extra, line: int) -> None:
        self._check_paid(extra)
        self._check_moment(extra)
        match extra:
            case Frozen(players):
                if active := [player for player in players if player in self.in_chops]:
                    raise Refusal(Fault.NOT_FROZEN, player=active[0])
                self._finish.freeze(players)
            case Chops():
                self._note_chop(extra, line)
            case Stuck():
                self._note_leftovers(extra, line)

    def fit_the_pack(self, *, chopped: Valuables = (), left: Valuables = ()) -> bool:
        """Whether one deck has the cards for the game's chops and leftovers, and for these too."""
        chopped = sum((chop.charge.valuables for chop in self.chops), chopped)
        left = sum((charge.valuables for charge in self._noted.values()), left)
        # A noted chop may be of a 2 that was recorded, but no 2 is both played and left.
        played = valuables.twos_in(chain(*self.hands.played.values()))
        return valuables.could_be(chopped + left) and valuables.could_be(played + left)

    def _note_chop(self, chop: Chops, line: int) -> None:
        bomber, bombed, held = chop.player, chop.other, chop.valuables
        if bomber == bombed:
            raise Refusal(Fault.CHOPS_SELF, player=bomber)
        if frozen := [player for player in (bomber, bombed) if player in self._finish.frozen]:
            raise Refusal(Fault.FROZEN_CHOP, player=frozen[0])
        if not valuables.could_be(held):
            raise Refusal(Fault.CHOP_IMPOSSIBLE, valuables=held)
        if chop.ruling is None and not self.fit_the_pack(chopped=held):
            raise Refusal(Fault.PACK_TOO_SMALL, valuables=held)
        self.noted_chops.append(Chop(bomber, bombed, Charge(held, line)))

    def _note_leftovers(self, stuck: Stuck, line: int) -> None:
        player, more = stuck.player, stuck.valuables
        if player in self._finish.stranded:
            raise Refusal(Fault.LEFTOVERS_IMPOSSIBLE, player=player, valuables=more)
        if player in self._finish.went_out:
            raise Refusal(Fault.NOT_LEFT_WITH_CARDS, player=player)
        held = self.leftovers(player).valuables + more
        by_all = sum((charge.valuables for charge in self._noted.values()), more)
        fits = valuables.could_be(held, within=self._finish.most_left(player))
        if not (fits and valuables.could_be(by_all)):
            raise Refusal(Fault.LEFTOVERS_IMPOSSIBLE, player=player, valuables=held)
        if stuck.ruling is None and not self.fit_the_pack(left=more):
            raise Refusal(Fault.PACK_TOO_SMALL, valuables=more)
        self._noted[player] = Charge(held, line)

    def _check_moment(self, extra: Extra) -> None:
        if self._finish.scores:
            raise Refusal(Fault.IN_THE_SCORES)
        match self._finish.by:
            case "play":
                raise Refusal(Fault.ALREADY_COUNTED)
            case "claim":
                raise Refusal(Fault.NOTHING_PLAYED)
            case None if not isinstance(extra, Chops):
                raise Refusal(Fault.EXTRAS_NEED_RESULT)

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
