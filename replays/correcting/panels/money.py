"""The lines that move money: chops, leftovers, frozen players, payments and rulings."""

from collections.abc import Iterable
from decimal import Decimal

from engine import events
from engine.events import Event, Line
from engine.messages.refusals import Fault, Refusal
from engine.notation.stakes import write_stake
from engine.rules.valuables import Valuables, price
from engine.scoring.extras import chops_of, possible_chops
from replays.correcting import rewriting
from replays.correcting.form import MAX_REASON
from replays.correcting.panel import Given, Questions, Wrong
from replays.correcting.panels.line import LinePanel
from replays.correcting.questions import (
    Buttons,
    OneOf,
    SomeOf,
    Stepper,
    Text,
    with_price,
)
from replays.formats import format_amount
from replays.language import gettext as _
from replays.language import gettext_lazy
from replays.reading.reasons import FOR_A_PENALTY, FOR_A_VOID_GAME
from replays.reading.sentences import sentence


class _Priced(LinePanel):
    """A tap on a price adds that to whatever the line already has."""

    def valuables(self, label: str, usual: Iterable[Valuables] = ()) -> Questions:
        priced = {name: self._priced((name,)) for name in self.draft.rules.prices}
        if self.at is None:
            offered = {"+".join(held): self._priced(held) for held in usual}
            return {"more": Buttons(label, priced | offered)}
        kept = {str(n): priced.get(name, _(name)) for n, name in enumerate(self.old.valuables)}
        return {
            "kept": SomeOf(label, kept, kept, required=False),
            "more": Buttons(_("And also"), priced, required=False),
        }

    def event(self, given: Given) -> Event:
        kept = [self.old.valuables[int(n)] for n in given.get("kept", ())]
        if not (valuables := (*kept, *filter(None, given["more"].split("+")))):
            raise Wrong("more", _("Tap one."))
        return super().event(
            given | {"valuables": valuables, "ruling": self.old and self.old.ruling}
        )

    def _priced(self, held: Valuables) -> str:
        cost = price(held, self.draft.rules.prices) * self.draft.stake
        return with_price(" + ".join(map(_, held)), format_amount(cost))


class Chop(_Priced):
    kinds, title = (events.Chops,), gettext_lazy("Chop")

    def ask(self) -> Questions:
        usual = (chop.valuables for chop in possible_chops(self.draft.rules))
        return {
            "player": self.who(_("Who bombed last?")),
            "other": self.who(_("Who was bombed last?"), "other"),
            **self.valuables(_("What was bombed?"), usual),
        }

    def notes(self) -> list[str]:
        """A chop that the plays show is paid already, and must not be noted again."""
        name, game = self.draft.roster.name, self.draft.sheet.table.game
        counted = [
            Line(events.Chops(name(chop.bomber), name(chop.bombed), chop.valuables))
            for chop in (chops_of(game) if game else ())
            if chop.counted
        ]
        already = _("Already counted from the plays:")
        return [*super().notes(), *(f"{already} {sentence(chop)}" for chop in counted)]


class Leftovers(_Priced):
    kinds, title = (events.Stuck,), gettext_lazy("Leftovers")

    def ask(self) -> Questions:
        end = rewriting.ending(self.draft.lines)
        return {
            "player": self.who(_("Who was left with them?"), likely=end.players[-1] if end else ""),
            **self.valuables(_("What was left in the hand?")),
        }


class Frozen(LinePanel):
    kinds, title = (events.Frozen,), gettext_lazy("Frozen")

    def ask(self) -> Questions:
        frozen = self.old.players if self.old else ()
        return {"players": SomeOf(_("Who played no card?"), self.draft.seats, frozen)}


class _Explained(LinePanel):
    """Its line holds a reason, which is tapped or typed."""

    def why(self, *offered: str) -> Questions:
        was = self.old.reason if self.old else ""
        return {
            "reason": OneOf(_("Why?"), filter(None, [was, *offered]), was, required=False),
            "typed": Text(_("Another reason"), longest=MAX_REASON, required=False),
        }

    def event(self, given: Given) -> Event:
        if not (reason := given["typed"] or given["reason"]):
            raise Wrong("reason", _("Give a reason."))
        return super().event(given | {"reason": reason})


class Penalty(_Explained):
    kinds, title = (events.Penalty,), gettext_lazy("Penalty")

    def ask(self) -> Questions:
        was = self.old.stakes if self.old else 1
        costs = {str(n): format_amount(n * self.draft.stake) for n in sorted({*range(1, 7), was})}
        return {
            "player": self.who(_("Who is penalised?")),
            "stakes": OneOf(_("How much to each other player?"), costs, str(was)),
            **self.why(*map(_, FOR_A_PENALTY)),
        }

    def event(self, given: Given) -> Event:
        return super().event(given | {"stakes": int(given["stakes"])})


class Void(_Explained):
    kinds, title = (events.Void,), gettext_lazy("Void this game")

    def ask(self) -> Questions:
        return self.why(*map(_, FOR_A_VOID_GAME))


class SidePayment(_Explained):
    kinds, title = (events.Pays,), gettext_lazy("Side payment")

    def ask(self) -> Questions:
        was = write_stake(self.old.stakes) if self.old else "1"
        return {
            "player": self.who(_("Who pays?")),
            "other": self.who(_("To whom?"), "other"),
            "stakes": Stepper(_("How many stakes?"), was, meaning=self._paid),
            **self.why(_("A house rule"), _("A side bet")),
        }

    def _paid(self, typed: str) -> Decimal:
        if (stakes := self.read_stakes(typed)) <= 0:
            raise Refusal(Fault.NOTHING_PAID)
        return stakes
