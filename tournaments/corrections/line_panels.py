"""The questions that add or change one line of a game. A field is named as its event names it."""

from collections.abc import Iterable
from dataclasses import fields
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine import events
from engine.events import Event, Line
from engine.messages.refusals import Fault, Refusal
from engine.notation.stakes import write_stake
from engine.rules.rule_set import decks_for
from engine.rules.valuables import Valuables, price
from engine.scoring.extras import chops_of, possible_chops
from replays.amounts import read_amount
from replays.formats import format_amount
from replays.reading.reasons import FOR_A_PENALTY, FOR_A_VOID_GAME
from replays.reading.sentences import sentence
from tournaments.common.forms import LineField, errors_into
from tournaments.corrections import rewriting
from tournaments.corrections.draft import Fields
from tournaments.corrections.fields import (
    CardsField,
    Chips,
    SeveralChips,
    Stepper,
    buttons,
    one_of,
    some_of,
    with_price,
)
from tournaments.corrections.forms import MAX_REASON
from tournaments.corrections.panel import Panel


class LinePanel(Panel):
    """Changes the line `at`, or adds one. By itself it asks nothing, and can only remove."""

    kind: ClassVar[type | None] = None
    title = gettext_lazy("Keep or remove")

    @property
    def old(self) -> Any:
        return None if self.at is None else self.draft.lines[self.at].event

    def ask(self) -> None:
        self.fields.update(self.questions())
        for name in self.fields:
            if self.fields[name].initial is None and hasattr(self.old, name):
                self.initial[name] = getattr(self.old, name)

    def questions(self) -> dict[str, forms.Field]:
        return {}

    def event(self, data: dict[str, Any]) -> Event:
        if self.kind is None:
            return self.old  # type: ignore[no-any-return]
        return self.kind(**{f.name: data[f.name] for f in fields(self.kind)})  # type: ignore[no-any-return]

    def answer(self) -> Fields:
        lines, event = self.draft.lines, self.event(self.cleaned_data)
        if self.at is None:
            return self.draft.written(rewriting.added(lines, event))
        return self.draft.written(rewriting.changed(lines, self.at, event))

    def removals(self) -> dict[str, tuple[str, Fields]]:
        if self.at is None:
            return {}
        return {
            "line": (_("Remove"), self.draft.written(rewriting.removed(self.draft.lines, self.at)))
        }

    def notes(self) -> list[str]:
        return [] if self.at is None else [sentence(self.draft.lines[self.at])]

    def _who(self, label: str) -> forms.Field:
        return one_of(label, self.draft.seats)

    def _cards(self, label: str, name: str = "cards", **kwargs: Any) -> forms.Field:
        decks = decks_for(len(self.draft.seats))
        return CardsField(label=label, decks=decks, initial=getattr(self.old, name, ()), **kwargs)

    def _cost(self, stakes: int | Decimal) -> str:
        return format_amount(stakes * self.draft.stake)


class _Priced(LinePanel):
    """A tap on a price adds that to whatever the line already has."""

    def _valuables(self, label: str, usual: Iterable[Valuables] = ()) -> dict[str, forms.Field]:
        prices = self.draft.rules.prices
        priced = {name: self._priced((name,)) for name in prices}
        if self.at is None:
            offered = {"+".join(held): self._priced(held) for held in usual}
            return {"more": buttons(label, (priced | offered).items())}
        kept = [(str(n), priced.get(name, _(name))) for n, name in enumerate(self.old.valuables)]
        return {
            "kept": forms.MultipleChoiceField(
                label=label,
                choices=kept,
                initial=list(dict(kept)),
                widget=SeveralChips,
                required=False,
            ),
            "more": buttons(_("And also"), priced.items(), required=False),
        }

    def _priced(self, held: Valuables) -> str:
        stakes = price(held, self.draft.rules.prices)
        return with_price(" + ".join(map(_, held)), self._cost(stakes))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["ruling"] = self.old and self.old.ruling
        kept = [self.old.valuables[int(n)] for n in data.get("kept", ())]
        data["valuables"] = (*kept, *filter(None, data.get("more", "").split("+")))
        if not data["valuables"] and not self.errors:
            self.add_error("more", _("Tap one."))
        return data


class Chop(_Priced):
    kind, title = events.Chops, gettext_lazy("Chop")

    def questions(self) -> dict[str, forms.Field]:
        rules = self.draft.rules
        return {
            "player": self._who(_("Who bombed last?")),
            "other": self._who(_("Who was bombed last?")),
            **self._valuables(_("What was bombed?"), (c.valuables for c in possible_chops(rules))),
        }

    def notes(self) -> list[str]:
        """A chop that the plays show is paid already, and must not be noted again."""
        form, already = self.draft.form, _("Already counted from the plays:")
        name, game = form.roster.name, form.sheet.table.game
        counted = [
            Line(events.Chops(name(chop.bomber), name(chop.bombed), chop.valuables))
            for chop in (chops_of(game) if game else ())
            if chop.counted
        ]
        return [*super().notes(), *(f"{already} {sentence(chop)}" for chop in counted)]


class Leftovers(_Priced):
    kind, title = events.Stuck, gettext_lazy("Leftovers")

    def questions(self) -> dict[str, forms.Field]:
        who, end = self._who(_("Who was left with them?")), rewriting.ending(self.draft.lines)
        if end and self.at is None:
            who.initial = end.players[-1]
        return {"player": who, **self._valuables(_("What was left in the hand?"))}


class Frozen(LinePanel):
    kind, title = events.Frozen, gettext_lazy("Frozen")

    def questions(self) -> dict[str, forms.Field]:
        return {"players": some_of(_("Who played no card?"), self.draft.seats)}

    def event(self, data: dict[str, Any]) -> Event:
        return events.Frozen(tuple(data["players"]))


class _Explained(LinePanel):
    """Its line holds a reason, which is tapped or typed."""

    def _why(self, *offered: str) -> dict[str, forms.Field]:
        reasons = dict.fromkeys([*([self.old.reason] if self.old else []), *offered])
        return {
            "reason": one_of(_("Why?"), filter(None, reasons), required=False),
            "typed": LineField(label=_("Another reason"), max_length=MAX_REASON, required=False),
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["reason"] = data.get("typed") or data.get("reason")
        if not data["reason"] and not self.errors:
            self.add_error("reason", _("Give a reason."))
        return data


class Penalty(_Explained):
    kind, title = events.Penalty, gettext_lazy("Penalty")

    def questions(self) -> dict[str, forms.Field]:
        amounts = sorted({*range(1, 7), self.old.stakes if self.old else 1})
        return {
            "player": self._who(_("Who is penalised?")),
            "stakes": forms.TypedChoiceField(
                label=_("How much to each other player?"),
                choices=[(n, self._cost(n)) for n in amounts],
                coerce=int,
                initial=self.old.stakes if self.old else 1,
                widget=Chips,
            ),
            **self._why(*map(_, FOR_A_PENALTY)),
        }


class Void(_Explained):
    kind, title = events.Void, gettext_lazy("Void this game")

    def questions(self) -> dict[str, forms.Field]:
        return self._why(*map(_, FOR_A_VOID_GAME))


class SidePayment(_Explained):
    kind, title = events.Pays, gettext_lazy("Side payment")

    def questions(self) -> dict[str, forms.Field]:
        return {
            "player": self._who(_("Who pays?")),
            "other": self._who(_("To whom?")),
            "stakes": forms.CharField(
                label=_("How many stakes?"),
                max_length=30,
                initial=write_stake(self.old.stakes) if self.old else "1",
                widget=Stepper,
            ),
            **self._why(_("A house rule"), _("A side bet")),
        }

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if "stakes" in data:
            with errors_into(self, "stakes"):
                data["stakes"] = read_amount(
                    data["stakes"], self.draft.form.session.currency, signed=True
                )
                if data["stakes"] <= 0:
                    raise Refusal(Fault.NOTHING_PAID)
        return data


class Move(LinePanel):
    """A play or a pass."""

    title = gettext_lazy("A play")
    _MARKS: ClassVar = {
        "": gettext_lazy("An ordinary play"),
        "stacks": gettext_lazy("Stack"),
        "bombs": gettext_lazy("Bomb"),
    }

    def questions(self) -> dict[str, forms.Field]:
        marks = dict(self._MARKS)
        if self.draft.rules.stacking == "no":
            del marks["stacks"]
        return {
            "player": self._who(_("Who?")),
            "cards": self._cards(_("Which cards? Tap none for a pass."), required=False),
            "mark": forms.ChoiceField(
                label=_("If all the others had passed"),
                choices=list(marks.items()),
                initial=getattr(self.old, "mark", None) or "",
                widget=Chips,
                required=False,
            ),
            "stood": forms.BooleanField(
                label=_("It broke a rule, and stood at the table"),
                initial=bool(self.old and self.old.ruling),
                required=False,
            ),
        }

    def event(self, data: dict[str, Any]) -> Event:
        ruling = (self.old and self.old.ruling) or _("The table agreed") if data["stood"] else None
        if not data["cards"]:
            return events.Pass(data["player"], ruling)
        return events.Play(data["player"], data["cards"], data["mark"] or None, ruling)

    def removals(self) -> dict[str, tuple[str, Fields]]:
        if self.at is None:
            return {}
        rest = self.draft.written(rewriting.without_plays_from(self.draft.lines, self.at))
        return super().removals() | {"rest": (_("Remove it and all later plays"), rest)}

    def other_taps(self) -> list[tuple[str, str]]:
        return [(_("Add a play before it"), f"missed {self.at}")] if self.old else []


class MissedMove(Move):
    """Goes in before the line `at`."""

    title = gettext_lazy("A play that was left out")

    @property
    def old(self) -> Any:
        return None

    def answer(self) -> Fields:
        event = self.event(self.cleaned_data)
        return self.draft.written(rewriting.added(self.draft.lines, event, before=self.at))

    def removals(self) -> dict[str, tuple[str, Fields]]:
        return {}

    def notes(self) -> list[str]:
        return [_("It came just before this:") + f" {note}" for note in super().notes()]


class InstantWin(LinePanel):
    kind, title = events.Claims, gettext_lazy("Instant win")

    def questions(self) -> dict[str, forms.Field]:
        who = {"player": self._who(_("Who won at once?"))}
        shown = self.old and self.old.cards
        return who | (
            {"cards": self._cards(_("Tap the cards shown"), required=False)} if shown else {}
        )

    def event(self, data: dict[str, Any]) -> Event:
        return events.Claims(data["player"], data.get("cards", ()))


class Dealer(LinePanel):
    kind, title = events.Deals, gettext_lazy("Dealer")

    def questions(self) -> dict[str, forms.Field]:
        return {"player": self._who(_("Who dealt?"))}


class Hand(LinePanel):
    kind, title = events.Holds, gettext_lazy("A hand as dealt")

    def questions(self) -> dict[str, forms.Field]:
        return {
            "player": self._who(_("Whose hand?")),
            "cards": self._cards(_("Tap the whole hand")),
        }


class Gift(LinePanel):
    kind, title = events.Gives, gettext_lazy("Tribute or return")

    def questions(self) -> dict[str, forms.Field]:
        return {
            "player": self._who(_("Who gives?")),
            "other": self._who(_("To whom?")),
            "cards": self._cards(_("Tap the cards given"), unseen=2),
        }


class Trade(LinePanel):
    kind, title = events.Trades, gettext_lazy("Trade")

    def questions(self) -> dict[str, forms.Field]:
        return {
            "player": self._who(_("Who trades?")),
            "other": self._who(_("With whom?")),
            "cards": self._cards(_("Tap the cards that the first player gives"), unseen=7),
            "taken": self._cards(_("Tap the cards given in return"), "taken", unseen=7),
        }


class CardsShown(LinePanel):
    kind, title = events.Left, gettext_lazy("Cards left")

    def questions(self) -> dict[str, forms.Field]:
        return {
            "player": self._who(_("Who shows their cards?")),
            "cards": self._cards(_("Tap the cards left in the hand")),
        }
