"""A correction in the making, which the Correct page carries from tap to tap, and Undo's form."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine import events
from engine.notation.limits import MAX_NAME
from engine.notation.lines import make_tag
from engine.notation.names import tidy_name
from engine.notation.stakes import write_stake
from engine.play.setup import Setup
from replays.models import Log
from replays.recording.edits import Edit, read_lines
from replays.store.line_length import write_to_fit
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.common.forms import LineField, errors_into

MAX_TEXT = 200_000
MAX_REASON = 300


class CorrectionForm(forms.Form):
    """The game as it should be. `cleaned_data` gets the `edit` that makes it so."""

    seq = forms.IntegerField()
    caught_up = forms.BooleanField(required=False)
    """Whether its sender has been shown that play is going on."""
    text = forms.CharField(max_length=MAX_TEXT)
    rules = forms.CharField(max_length=4000)
    stake = forms.CharField(max_length=30)
    first = LineField(max_length=MAX_NAME, required=False)
    second = LineField(max_length=MAX_NAME, required=False)
    seats_only = forms.BooleanField(required=False)
    onward = forms.BooleanField(required=False)

    def __init__(
        self, *args: Any, log: Log, sheet: Sheet, by_official: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.by_official = by_official
        self.roster, self.sheet = LogRoster(log), sheet
        self.session = log.session
        self.setup = sheet.table.game.setup if sheet.table.game else sheet.table.setup
        self.seated = tuple(map(self.roster.name, self.setup.seats))
        self.lines = [write_to_fit(line, self.roster.name) for line in sheet.portable_lines]
        self.settings = _settings(self.setup)
        self.initial.update(self.settings, seq=log.seq, text="\n".join(self.lines))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            with errors_into(self):
                for setting in self.settings:
                    data[setting] = make_tag(setting.title(), data[setting]).value
                data["edit"] = self._edit(data)
        return data

    def _edit(self, data: dict[str, Any]) -> Edit:
        return Edit(
            lines=read_lines(data["text"]),
            tags=self._tags(data),
            exchange=(data["first"], tidy_name(data["second"])) if data["first"] else None,
            seats_only=data["seats_only"],
            onward=data["onward"],
        )

    def _tags(self, data: dict[str, Any]) -> tuple[events.Tag, ...]:
        def differing_from(was: dict[str, str]) -> tuple[events.Tag, ...]:
            return tuple(events.Tag(n.title(), data[n]) for n in was if data[n] != was[n])

        tags = differing_from(self.settings)
        if data["onward"] and not tags and not data["first"]:
            # That alone extends an earlier correction that was made for this game only.
            return differing_from(_settings(self.sheet.table.setup))
        return tags


class ReasonForm(forms.Form):
    confirm = LineField(max_length=MAX_REASON, required=False)
    """The button that saves has a reason as its value, or none if one was typed."""
    reason = LineField(label=_("Another reason"), max_length=MAX_REASON, required=False)


class UndoForm(forms.Form):
    seq = forms.IntegerField(widget=forms.HiddenInput)
    reason = LineField(label=_("Reason"), max_length=MAX_REASON, required=False)


def _settings(setup: Setup) -> dict[str, str]:
    return {"rules": str(setup.rules), "stake": write_stake(setup.stake)}
