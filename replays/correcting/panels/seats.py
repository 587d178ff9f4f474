"""Who sat there."""

from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME
from engine.notation.lines import make_seats
from engine.notation.names import tidy_name
from replays.correcting import rewriting
from replays.correcting.form import Fields
from replays.correcting.panel import Given, Panel, Questions, Wrong, about
from replays.correcting.questions import (
    OneOf,
    SomeOf,
    Text,
    Tick,
)
from replays.errors import in_words
from replays.language import gettext as _
from replays.language import gettext_lazy


class _Naming(Panel):
    """Somebody may be typed in, who has not been at this table yet."""

    def newcomer(self) -> Text:
        return Text(_("Or somebody else"), longest=MAX_NAME, meaning=self._meant, required=False)

    def _meant(self, typed: str) -> str:
        """A known player typed without accents is that player, and not a newcomer."""
        roster = self.draft.roster
        with in_words(roster.wording):
            name = tidy_name(typed)
            try:
                return roster.name(roster.find(name, tuple(roster.names)))
            except Refusal as refusal:
                if refusal.fault is not Fault.NOT_SEATED:
                    raise
        return self.corrector.names_meant([name])[0]


class Exchange(_Naming):
    title = gettext_lazy("Two players were mixed up")

    def ask(self) -> Questions:
        draft = self.draft
        first, second = draft.edit.exchange or ("", "")
        seated = rewriting.seats_in(draft.edit.lines or []) or draft.recorded.seated
        known = filter(None, [*seated, *draft.roster.names.values(), second])
        only_seats = _("Only the seats were wrong: each keeps their own result")
        return {
            "first": OneOf(_("Whose name is wrong?"), seated, first),
            "second": OneOf(_("Who really sat there?"), known, second, required=False),
            "newcomer": self.newcomer(),
            "seats_only": Tick(only_seats, draft.edit.seats_only),
        }

    def answer(self, given: Given) -> Fields:
        if (second := given["newcomer"] or given["second"]) in ("", given["first"]):
            raise Wrong("second", _("Say who to exchange with."))
        return {"first": given["first"], "second": second, "seats_only": given["seats_only"]}

    def removals(self) -> dict[str, tuple[str, Fields]]:
        none = {"first": "", "second": "", "seats_only": False}
        return {"exchange": (_("Remove"), none)} if self.draft.edit.exchange else {}


class Players(_Naming):
    title = gettext_lazy("More or fewer played")

    def ask(self) -> Questions:
        seats = self.draft.seats
        return {
            "players": SomeOf(_("Who played this game?"), [*seats, *self.draft.bystanders], seats),
            "newcomer": self.newcomer(),
        }

    def answer(self, given: Given) -> Fields:
        named = dict.fromkeys(filter(None, [*given["players"], given["newcomer"]]))
        with about("players"):
            seats = make_seats(tuple(named)).players
        if seats == self.draft.seats:
            return {}
        return self.draft.written(rewriting.reseated(self.draft.lines, seats))
