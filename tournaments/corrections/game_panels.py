"""The questions about a whole game: how it ended, who sat there, its rules, and its typed lines."""

from decimal import Decimal
from functools import reduce
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine import events
from engine.events import Line
from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME
from engine.notation.lines import make_seats
from engine.notation.names import tidy_name
from engine.notation.stakes import write_amount
from engine.notation.writer import write_line
from engine.rules import extras
from engine.scoring.extras import side_payments
from engine.scoring.payouts import Reason, net
from engine.spelling import tone_folded
from replays.amounts import read_amount
from replays.recording.edits import read_lines
from tournaments.common.forms import LineField, errors_into
from tournaments.corrections import rewriting
from tournaments.corrections.draft import Draft, Fields
from tournaments.corrections.fields import Stepper, buttons, one_of, some_of
from tournaments.corrections.forms import MAX_TEXT
from tournaments.corrections.named_extras import Noted, noted_at
from tournaments.corrections.panel import Panel
from tournaments.players.asking import AsksAboutNames
from tournaments.rulesets.forms import RulesForm


class Winner(Panel):
    """Starts a result, whose other places are then tapped into order."""

    title = gettext_lazy("Give the result")

    def ask(self) -> None:
        self.fields["player"] = buttons(_("Who won?"), ((p, p) for p in self.draft.seats))

    def answer(self) -> Fields:
        result = rewriting.likely_result(
            self.draft.lines, self.draft.seats, self.draft.rules, self.cleaned_data["player"]
        )
        return self.draft.written(rewriting.added(self.draft.lines, result))


class Count(Panel):
    """The cards left of the player in seat `at`."""

    title = gettext_lazy("Cards left")

    def ask(self) -> None:
        seats, rules = self.draft.seats, self.draft.rules
        self.player = seats[(self.at or 0) % len(seats)]
        most = rules.hand_size(len(seats)) + rules.opener_takes_last_card(len(seats))
        label = _("How many cards did %(player)s have left?") % {"player": self.player}
        self.fields["count"] = buttons(label, ((n, str(n)) for n in range(1, most + 1)))

    def answer(self) -> Fields:
        count = int(self.cleaned_data["count"])
        return self.draft.written(rewriting.with_cards_left(self.draft.lines, self.player, count))


class Numbers(Panel):
    title = gettext_lazy("Plain numbers")

    def ask(self) -> None:
        amounts = self._so_far()
        for seat, player in enumerate(self.draft.seats):
            self.fields[f"seat{seat}"] = forms.CharField(
                label=player,
                max_length=30,
                initial=write_amount(amounts.get(player, Decimal(0))),
                widget=Stepper,
                required=False,
            )
        if not self.draft.rules.in_points:
            choices = enumerate(self.draft.seats)
            label = _("Make them add up, by filling in the number of")
            self.fields["rest"] = buttons(label, choices, required=False)

    def _so_far(self) -> dict[str, Decimal]:
        """Side payments and penalties stay as lines of their own, so the numbers leave them out."""
        if isinstance(end := rewriting.ending(self.draft.lines), events.Scores):
            return dict(zip(end.players, end.amounts, strict=True))
        outcome, name = self.draft.outcome, self.draft.form.roster.name
        if outcome is None:
            return {}
        apart = (Reason.SIDE_PAYMENT, Reason.PENALTY)
        paid = net(
            outcome.setup.seats, (t for t in outcome.transfers if t.reason.phrase not in apart)
        )
        return {name(p): n / outcome.setup.stake for p, n in (outcome.points or paid).items()}

    def notes(self) -> list[str]:
        return [_("In stakes, with chops and leftovers included.")]

    def clean(self) -> dict[str, Any]:
        data, seats = self.cleaned_data, self.draft.seats
        amounts = {}
        for seat, player in enumerate(seats):
            if (typed := data.get(f"seat{seat}")) and str(seat) != data.get("rest"):
                with errors_into(self, f"seat{seat}"):
                    amounts[player] = read_amount(
                        typed, self.draft.form.session.currency, signed=True
                    )
        if self.errors:
            return data
        missing = [seat for seat, player in enumerate(seats) if player not in amounts]
        if len(missing) == 1 and not self.draft.rules.in_points:
            amounts[seats[missing.pop()]] = -sum(amounts.values(), Decimal(0))
        for seat in missing:
            self.add_error(f"seat{seat}", _("Give a number."))
        data["amounts"] = amounts
        return data

    def answer(self) -> Fields:
        lines = rewriting.with_amounts(self.draft.lines, self.cleaned_data["amounts"])
        return self.draft.written(lines)


class NamedExtra(Panel):
    """The rules' own extra number `at`, which writes side payments."""

    def ask(self) -> None:
        self.extra = self._extra()
        self.title = self.extra.name
        self.fields["player"] = buttons(_("Who?"), ((p, p) for p in self.draft.seats))

    def _extra(self) -> extras.NamedExtra:
        return self.draft.rules.extras[self.at or 0]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "player" in data:
            with errors_into(self, "player"):
                data["payments"] = side_payments(
                    self.extra, data["player"], seats=self.draft.seats, winner=self.draft.winner
                )
        return data

    def answer(self) -> Fields:
        return self.draft.written(
            reduce(rewriting.added, self.cleaned_data["payments"], self.draft.lines)
        )

    def removals(self) -> dict[str, tuple[str, Fields]]:
        lines = self.draft.lines
        kept = [
            line
            for line in lines
            if not (isinstance(line.event, events.Pays) and line.event.reason == self.extra.name)
        ]
        return {"all": (_("Remove"), self.draft.written(kept))} if kept != lines else {}


class NotedExtra(NamedExtra):
    """The one whose payments begin at line `at`. It can go to another player, or be removed."""

    @property
    def _noted(self) -> Noted:
        noted = noted_at(self.draft, self.at or 0)
        assert noted is not None
        return noted

    def _extra(self) -> extras.NamedExtra:
        return self._noted.extra

    def _replaced(self, payments: list[events.Pays]) -> Fields:
        lines, old = self.draft.lines, self._noted.lines
        return self.draft.written([*lines[: old.start], *map(Line, payments), *lines[old.stop :]])

    def answer(self) -> Fields:
        return self._replaced(self.cleaned_data["payments"])

    def removals(self) -> dict[str, tuple[str, Fields]]:
        return {"all": (_("Remove"), self._replaced([]))}

    def notes(self) -> list[str]:
        return [self._noted.words]


class _AtTheTable(Panel, AsksAboutNames):
    def __init__(self, *args: Any, draft: Draft, **kwargs: Any) -> None:
        super().__init__(*args, draft=draft, **kwargs)
        self.at_table, self.by_official = draft.form.session, draft.form.by_official


class _Naming(_AtTheTable):
    """Somebody may be typed in, who has not been at this table yet."""

    def _newcomer(self) -> forms.Field:
        return LineField(label=_("Or somebody else"), max_length=MAX_NAME, required=False)

    def clean_newcomer(self) -> str:
        """A known player typed without accents is that player, and not a newcomer."""
        if not (typed := self.cleaned_data["newcomer"]):
            return ""
        roster = self.draft.form.roster
        try:
            return roster.name(roster.find(tidy_name(typed), tuple(roster.names)))
        except Refusal as refusal:
            if refusal.fault is Fault.NOT_SEATED:
                return self.names_meant([tidy_name(typed)])[0]
            raise forms.ValidationError(roster.wording.say(refusal.remark)) from None


class Exchange(_Naming):
    title = gettext_lazy("Two players were mixed up")

    def ask(self) -> None:
        form = self.draft.form
        first, second = self.draft.edit.exchange or ("", "")
        seated = rewriting.seats_in(self.draft.edit.lines or []) or form.seated
        known = dict.fromkeys(filter(None, [*seated, *form.roster.names.values(), second]))
        self.fields.update(
            first=one_of(_("Whose name is wrong?"), seated, initial=first),
            second=one_of(_("Who really sat there?"), known, initial=second, required=False),
            newcomer=self._newcomer(),
            seats_only=forms.BooleanField(
                label=_("Only the seats were wrong: each keeps their own result"),
                initial=self.draft.edit.seats_only,
                required=False,
            ),
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["second"] = data.pop("newcomer", "") or data.get("second")
        if not self.errors and data["second"] in ("", data["first"]):
            self.add_error("second", _("Say who to exchange with."))
        return data

    def answer(self) -> Fields:
        return self.cleaned_data

    def removals(self) -> dict[str, tuple[str, Fields]]:
        none = {"first": "", "second": "", "seats_only": False}
        return {"exchange": (_("Remove"), none)} if self.draft.edit.exchange else {}


class Players(_Naming):
    title = gettext_lazy("More or fewer played")

    def ask(self) -> None:
        seats = self.draft.seats
        everybody = [*seats, *self.draft.bystanders]
        self.fields["players"] = some_of(_("Who played this game?"), everybody, initial=seats)
        self.fields["newcomer"] = self._newcomer()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            named = dict.fromkeys(filter(None, [*data["players"], data["newcomer"]]))
            with errors_into(self, "players"):
                data["seats"] = make_seats(tuple(named)).players
        return data

    def answer(self) -> Fields:
        if (seats := self.cleaned_data["seats"]) == self.draft.seats:
            return {}
        return self.draft.written(rewriting.reseated(self.draft.lines, seats))


class RulesAndStake(Panel, RulesForm):
    title = gettext_lazy("The rules or the stake")
    template = "tournaments/corrections/panels/rules.html"

    def __init__(self, *args: Any, draft: Draft, **kwargs: Any) -> None:
        kwargs["currency"] = draft.form.session.currency
        super().__init__(*args, draft=draft, rules=draft.rules, stake=draft.stake, **kwargs)

    def add_prefix(self, field_name: str) -> str:
        """Only the stake has a namesake in the draft. The rest are as on every other page."""
        return super().add_prefix(field_name) if field_name == "stake" else field_name

    def answer(self) -> Fields:
        return {setting: self.cleaned_data[setting] for setting in ("rules", "stake")}


class Typing(_AtTheTable):
    title = gettext_lazy("Type it")

    def ask(self) -> None:
        self.fields["text"] = forms.CharField(
            label=_("The game’s lines"),
            max_length=MAX_TEXT,
            initial="\n".join(map(write_line, self.draft.lines)),
            help_text=_(
                "To keep an illegal play that stood at the table, end its line with: %(example)s"
            )
            % {"example": f'stands "{_("The table agreed")}"'},
            widget=forms.Textarea({"rows": 12, "spellcheck": "false", "autocapitalize": "off"}),
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "text" in data:
            with errors_into(self, "text"):
                data["lines"] = self._with_names_meant(read_lines(data["text"]))
        return data

    def _with_names_meant(self, lines: list[Line]) -> list[Line]:
        seats = (line.event.players for line in lines if isinstance(line.event, events.Seats))
        new = list({n: n for names in seats for n in names if not self.draft.form.roster.known(n)})
        meant = dict(zip(map(tone_folded, new), self.names_meant(new), strict=True))

        def named(typed: str) -> str:
            return (
                typed
                if self.draft.form.roster.known(typed)
                else meant.get(tone_folded(typed), typed)
            )

        return [Line(event and events.renamed(event, named), comment) for event, comment in lines]

    def answer(self) -> Fields:
        return self.draft.written(self.cleaned_data["lines"])
