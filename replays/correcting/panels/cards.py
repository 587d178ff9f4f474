"""The lines of the deal and of play."""

from typing import Any, ClassVar

from engine import events
from engine.events import Event
from engine.rules.rule_set import decks_for
from replays.correcting import rewriting
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.pack import Pack
from replays.correcting.panel import Given, Questions
from replays.correcting.panels.line import LinePanel
from replays.correcting.questions import (
    OneOf,
    Tick,
)
from replays.language import gettext as _
from replays.language import gettext_lazy

_MOST_BACKS = 14
"""Two rows of them."""


class _WithCards(LinePanel):
    def cards(self, label: str, name: str = "cards", **options: Any) -> Pack:
        decks = decks_for(len(self.draft.seats))
        return Pack(label, getattr(self.old, name, ()), decks=decks, **options)


class Move(_WithCards):
    """A play or a pass."""

    kinds: ClassVar[tuple[type, ...]] = (events.Play, events.Pass)
    title = gettext_lazy("A play")

    def ask(self) -> Questions:
        marks = {"": _("An ordinary play"), "stacks": _("Stack"), "bombs": _("Bomb")}
        if self.draft.rules.stacking == "no":
            del marks["stacks"]
        mark, which = getattr(self.old, "mark", None) or "", _("Which cards? Tap none for a pass.")
        return {
            "player": self.who(_("Who?")),
            "cards": self.cards(which, unseen=_MOST_BACKS, ranks_alone=True, required=False),
            "mark": OneOf(_("If all the others had passed"), marks, mark, required=False),
            "stood": Tick(_("It broke a rule, and stood at the table"), bool(self._ruling)),
        }

    @property
    def _ruling(self) -> str | None:
        return self.old.ruling if self.old else None

    def event(self, given: Given) -> Event:
        ruling = self._ruling or _("The table agreed") if given["stood"] else None
        if not given["cards"]:
            return events.Pass(given["player"], ruling)
        return events.Play(given["player"], given["cards"], given["mark"] or None, ruling)

    def removals(self) -> dict[str, tuple[str, Fields]]:
        if self.at is None:
            return {}
        rest = self.draft.written(rewriting.without_plays_from(self.draft.lines, self.at))
        return super().removals() | {"rest": (_("Remove it and all later plays"), rest)}

    def other_taps(self) -> list[tuple[str, str]]:
        return [(_("Add a play before it"), f"missed {self.at}")] if self.old else []


class MissedMove(Move):
    """Goes in before the line `at`."""

    kinds, title = (), gettext_lazy("A play that was left out")

    @classmethod
    def fits(cls, draft: Draft, at: int | None) -> bool:
        return at is None or at < len(draft.lines)

    @property
    def old(self) -> Any:
        return None

    def answer(self, given: Given) -> Fields:
        lines = rewriting.added(self.draft.lines, self.event(given), before=self.at)
        return self.draft.written(lines)

    def removals(self) -> dict[str, tuple[str, Fields]]:
        return {}

    def notes(self) -> list[str]:
        return [_("It came just before this:") + f" {note}" for note in super().notes()]


class WentOut(LinePanel):
    """For a player to whom the record still gives cards."""

    kinds, title = (events.Out,), gettext_lazy("Went out, with plays missing")

    def ask(self) -> Questions:
        return {"player": self.who(_("Who?"))}

    def answer(self, given: Given) -> Fields:
        lines, player = self.draft.lines, given["player"]
        if self.at is not None:
            if player == self.old.player:
                return {}
            lines = rewriting.removed(lines, self.at)
        return self.draft.written(rewriting.gone_out(lines, player))


class InstantWin(_WithCards):
    kinds, title = (events.Claims,), gettext_lazy("Instant win")

    def ask(self) -> Questions:
        questions: Questions = {"player": self.who(_("Who won at once?"))}
        if self.old and self.old.cards:
            questions["cards"] = self.cards(_("Tap the cards shown"), required=False)
        return questions

    def event(self, given: Given) -> Event:
        return events.Claims(given["player"], given.get("cards", ()))


class Dealer(LinePanel):
    kinds, title = (events.Deals,), gettext_lazy("Dealer")

    def ask(self) -> Questions:
        return {"player": self.who(_("Who dealt?"))}


class Hand(_WithCards):
    kinds, title = (events.Holds,), gettext_lazy("A hand as dealt")

    def ask(self) -> Questions:
        return {"player": self.who(_("Whose hand?")), "cards": self.cards(_("Tap the whole hand"))}


class Gift(_WithCards):
    kinds, title = (events.Gives,), gettext_lazy("Tribute or return")

    def ask(self) -> Questions:
        return {
            "player": self.who(_("Who gives?")),
            "other": self.who(_("To whom?"), "other"),
            "cards": self.cards(_("Tap the cards given"), unseen=2),
        }


class Trade(_WithCards):
    kinds, title = (events.Trades,), gettext_lazy("Trade")

    def ask(self) -> Questions:
        return {
            "player": self.who(_("Who trades?")),
            "other": self.who(_("With whom?"), "other"),
            "cards": self.cards(_("Tap the cards that the first player gives"), unseen=7),
            "taken": self.cards(_("Tap the cards given in return"), "taken", unseen=7),
        }


class CardsShown(_WithCards):
    kinds, title = (events.Left,), gettext_lazy("Cards left")

    def ask(self) -> Questions:
        return {
            "player": self.who(_("Who shows their cards?")),
            "cards": self.cards(_("Tap the cards left in the hand"), ranks_alone=True),
        }
