"""What the pages of a round and its tables ask for."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.messages.wording import Wording
from engine.play.narration import narrate
from tournaments.common.forms import LineField, LongSelect
from tournaments.common.limits import FULL_TABLE, MAX_MINUTES
from tournaments.models import Entry, Tournament, in_name_order
from tournaments.rounds.score_sheets import MAX_SHEET
from tournaments.rounds.sheet_lines import BadLine
from tournaments.rounds.sheet_rows import READINGS
from tournaments.tables.seats import LineUp

_GAMES_ON_THE_CLOCK = 20
"""How many games ahead can be chosen, in a round that has no number of them."""


class EntryField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def __init__(self, entries: QuerySet[Entry], label: Any, **kwargs: Any) -> None:
        super().__init__(in_name_order(entries), label=label, widget=LongSelect, **kwargs)


class DrawForm(forms.Form):
    number = forms.IntegerField(min_value=1, max_value=9999)
    again = forms.BooleanField(required=False)


class MoveForm(forms.Form):
    """`to` is an entry to exchange seats with, a table to join, or neither to sit out."""

    def __init__(self, *args: Any, tournament: Tournament, free: list[int], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        present = tournament.entries.filter(status=Entry.Status.PRESENT)
        self.fields["entry"] = EntryField(present, _("Player"))
        self.fields["other"] = EntryField(present, _("Changes places with"), required=False)
        self.fields["table"] = forms.TypedChoiceField(
            label=_("Or goes to"),
            choices=[
                ("", "---------"),
                *((n, _("Table %(number)d") % {"number": n}) for n in free),
                (0, _("Sits out")),
            ],
            coerce=int,
            empty_value=None,
            required=False,
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and (data["other"] is None) == (data["table"] is None):
            raise forms.ValidationError(_("Choose either another player or a table."))
        return data


class SeenForm(forms.Form):
    seq = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def catch_up(self, seq: int) -> None:
        """Once its sender has been shown what changed, the same form can go through."""
        self.data = {name: self.data.get(name) for name in self.fields} | {"seq": seq}


class AnswerForm(SeenForm):
    """With no `dispute`, it only vouches for the results."""

    dispute = forms.IntegerField(
        required=False, min_value=1, max_value=2**53, widget=forms.HiddenInput
    )
    answer = LineField(
        label=_("Your answer to the player"),
        max_length=300,
        required=False,
        widget=forms.TextInput({"required": True}),
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("dispute") and not data.get("answer"):
            self.add_error("answer", _("Give the player an answer."))
        return data


class SheetForm(SeenForm):
    late = forms.BooleanField(required=False, widget=forms.HiddenInput)
    unclear_as = forms.ChoiceField(choices=[(each, each) for each in READINGS], required=False)
    text = forms.CharField(
        label=_("Key in the score sheet"),
        max_length=MAX_SHEET,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": FULL_TABLE,
                "spellcheck": "false",
                "autocapitalize": "off",
                "autocorrect": "off",
            }
        ),
    )
    readings: Sequence[tuple[str, str]] = ()
    """The answers to offer about an unclear row, each with what it would record."""

    def point_at(self, bad: BadLine) -> None:
        self.fields["text"].widget.attrs["data-refused-line"] = str(bad.line)
        say = Wording(translations=translation, drawn=True).say
        self.readings = [(key, say(narrate(event))) for key, event in bad.readings.items()]


class ExtraTimeForm(forms.Form):
    minutes = forms.IntegerField(
        label=_("Extra minutes in all"),
        help_text=_("Counted from the end of the round’s own time."),
        min_value=0,
        max_value=MAX_MINUTES,
    )


class DisputeForm(forms.Form):
    reason = LineField(label=_("What is wrong?"), max_length=300)


class FromGameForm(forms.Form):
    """Nothing is chosen beforehand: only the organiser knows how far a paper table has got."""

    from_game = forms.IntegerField(
        label=_("From which game?"), min_value=1, max_value=9999, required=False
    )

    def __init__(
        self, *args: Any, line_up: LineUp | None = None, joining: bool = False, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["from_game"]
        if line_up is None or line_up.first_open >= line_up.after_last:
            field.widget = forms.HiddenInput()
            return
        games = range(line_up.first_open, line_up.after_last)
        games = games if line_up.table.round.games else games[:_GAMES_ON_THE_CLOCK]
        choices = [(n, gettext("Game %(number)d") % {"number": n}) for n in games]
        after = [] if joining else [(line_up.after_last, gettext("After this round"))]
        field.widget = forms.Select({"required": True}, [("", "---------"), *choices, *after])
        field.help_text = _("Count the games that are on paper and not keyed in yet.")


class MoveChangeForm(FromGameForm):
    change = forms.IntegerField(min_value=1, max_value=2**53, widget=forms.HiddenInput)
