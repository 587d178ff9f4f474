"""One form for whatever is wrong with a game. Only the parts that were changed are applied."""

from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from engine import events
from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME, MAX_PENALTY
from engine.notation.names import tidy_name
from engine.notation.stakes import write_stake
from engine.play.setup import Setup
from replays.models import Log
from replays.reading.games import written
from replays.recording.edits import Edit, read_lines
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.common.forms import LineField, errors_into
from tournaments.rulesets.forms import RulesForm


class CorrectionForm(RulesForm):
    seq = forms.IntegerField(widget=forms.HiddenInput)
    caught_up = forms.BooleanField(widget=forms.HiddenInput, required=False)
    """Whether its sender has been shown that play is going on."""
    text = forms.CharField(
        label=_("The game’s lines"),
        max_length=200_000,
        widget=forms.Textarea({"rows": 14, "spellcheck": "false", "autocapitalize": "off"}),
    )
    first = forms.ChoiceField(label=_("Exchange"), required=False)
    second = LineField(
        label=_("With"),
        max_length=MAX_NAME,
        required=False,
        help_text=_("Another player at the table, or whoever really sat there."),
        widget=forms.TextInput({"list": "seated", "autocomplete": "off"}),
    )
    seats_only = forms.BooleanField(
        label=_("Only the seats were wrong: each keeps their own result"), required=False
    )
    void = forms.BooleanField(label=_("Void this game"), required=False)
    penalised = forms.ChoiceField(label=_("Penalise"), required=False)
    penalty = forms.IntegerField(
        label=_("Stakes to each other player"),
        min_value=1,
        max_value=MAX_PENALTY,
        initial=1,
        required=False,
    )
    onward = forms.BooleanField(
        label=_("The later games had these rules, stake and seats too"), required=False
    )
    reason = LineField(label=_("Reason"), max_length=300, help_text=_("It stays in the history."))

    def __init__(self, *args: Any, log: Log, sheet: Sheet, **kwargs: Any) -> None:
        self._roster, self.sheet = LogRoster(log), sheet
        self._setup = sheet.table.game.setup if sheet.table.game else sheet.table.setup
        self._handed_on = sheet.table.setup
        super().__init__(*args, rules=self._setup.rules, stake=self._setup.stake, **kwargs)
        self.lines = written(sheet.text, self._roster)
        self.settings = {"rules": str(self._setup.rules), "stake": write_stake(self._setup.stake)}
        self.initial.update(seq=log.seq, text="\n".join(self.lines))
        self.seated = [self._roster.name(player) for player in self._setup.seats]
        players = [(name, name) for name in self.seated]
        for field in ("first", "penalised"):
            self.fields[field].choices = [("", _("Nobody")), *players]  # type: ignore[attr-defined]
        results = [line.event for line in sheet.lines if isinstance(line.event, events.Result)]
        self._result = events.renamed(results[0], self._roster.name) if results else None
        if isinstance(self._result, events.Result):
            self._add_result_fields(self._result, players)

    def places(self) -> list[tuple[BoundField, BoundField | None]]:
        numbers = range(1, len(self.seated) + 1) if self._result else ()
        return [
            (self[f"place{n}"], self[f"left{n}"] if f"left{n}" in self.fields else None)
            for n in numbers
        ]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("first") and not data.get("second"):
            self.add_error("second", _("Say who to exchange with."))
        if not self.errors:
            with errors_into(self):
                data["edit"] = self._edit(data)
        return data

    def _add_result_fields(self, result: events.Result, players: list[tuple[str, str]]) -> None:
        for place, (name, left) in enumerate(
            zip(result.players, result.cards_left, strict=True), 1
        ):
            label = _("Place %(place)d") % {"place": place}
            self.fields[f"place{place}"] = forms.ChoiceField(
                label=label, choices=players, initial=name
            )
            if left:
                self.fields[f"left{place}"] = forms.IntegerField(
                    label=_("Cards left"), min_value=1, max_value=99, initial=left
                )

    def _edit(self, data: dict[str, Any]) -> Edit:
        result = events.Result(
            tuple(data[place.name] for place, _left in self.places()),
            tuple(data[left.name] if left else None for _place, left in self.places()),
        )
        added: list[events.Event] = [events.Void(data["reason"])] if data["void"] else []
        if data["penalised"]:
            added.append(events.Penalty(data["penalised"], data["penalty"] or 1, data["reason"]))
        return Edit(
            lines=read_lines(data["text"]),
            result=result if self._result and result != self._result else None,
            tags=self._tags(data),
            exchange=(data["first"], self._meant(data["second"])) if data["first"] else None,
            seats_only=data["seats_only"],
            added=tuple(added),
            onward=data["onward"],
        )

    def _tags(self, data: dict[str, Any]) -> tuple[events.Tag, ...]:
        def differing_from(setup: Setup) -> tuple[events.Tag, ...]:
            was = {"Rules": str(setup.rules), "Stake": write_stake(setup.stake)}
            now = {"Rules": data["rules"], "Stake": data["stake"]}
            return tuple(events.Tag(tag, now[tag]) for tag in now if now[tag] != was[tag])

        tags = differing_from(self._setup)
        if data["onward"] and not tags and not data["first"]:
            # The box alone extends an earlier correction that was made for this game only.
            return differing_from(self._handed_on)
        return tags

    def _meant(self, typed: str) -> str:
        """A seated player typed without accents is that player, and not a newcomer."""
        name = tidy_name(typed)
        try:
            return self._roster.name(self._roster.find(name, self._setup.seats))
        except Refusal as refusal:
            if refusal.fault is not Fault.NOT_SEATED:
                raise
            return name


class UndoForm(forms.Form):
    seq = forms.IntegerField(widget=forms.HiddenInput)
    reason = LineField(label=_("Reason"), max_length=300, required=False)
