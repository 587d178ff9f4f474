"""What a tournament's players' pages ask for."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from tournaments.common.forms import EditForm, LineField, errors_as_invalid
from tournaments.entries.teams import read_team
from tournaments.models import Entry, Tournament
from tournaments.players.asking import AsksAboutNames
from tournaments.players.picking import PickedPlayersField, members
from tournaments.rounds.forms import EntryField, FromGameForm


class NamesField(forms.CharField):
    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "autocapitalize": "words", "spellcheck": "false"})
        help_text = _("One to a line. A new name adds a player to the club.")
        super().__init__(max_length=200_000, widget=widget, help_text=help_text, **kwargs)


class NamesForm(forms.Form):
    names = NamesField(label=_("Add players"), rows=3)


class MembersForm(forms.Form):
    players = PickedPlayersField(
        label=_("Pick members"), error_messages={"required": _("Tick at least one player.")}
    )

    def __init__(self, *args: Any, tournament: Tournament) -> None:
        super().__init__(*args)
        entered = set(tournament.entries.values_list("player", flat=True))
        # Those who are entered stay in the list, so that a search for them says why.
        listed = sorted(members(), key=lambda player: player.pk in entered)
        notes = {p: str(_("Entered already")) if p.pk in entered else "" for p in listed}
        self.fields["players"].offer(notes)  # type: ignore[attr-defined]


class PenaltyForm(forms.Form):
    points = LineField(label=_("Points off"), max_length=30)
    reason = LineField(label=_("Reason"), max_length=300)


class SubstituteForm(AsksAboutNames, FromGameForm):
    name = LineField(label=_("Who takes their place?"), max_length=MAX_NAME)
    field_order = ["name"]

    def clean_name(self) -> str:
        return self.names_meant([self.cleaned_data["name"]])[0]


class LatecomerForm(FromGameForm):
    table = forms.IntegerField(min_value=1, max_value=9999, widget=forms.HiddenInput)


class TeamField(forms.CharField):
    """Its page includes `entries/team_names.html`, which suggests the teams so far."""

    widget = forms.TextInput({"list": "team-names", "autocomplete": "off"})

    def to_python(self, value: Any) -> str:
        with errors_as_invalid():
            return read_team(super().to_python(value) or "")


class EntryForm(EditForm):
    team = TeamField(label=_("Team"), required=False)
    fixed_table = forms.IntegerField(
        label=_("Always at table"),
        min_value=1,
        required=False,
        help_text=_("For a player who cannot move between tables."),
    )
    pays_fee = forms.BooleanField(label=_("Pays the entry fee"), required=False)


class ApartForm(forms.Form):
    undo = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, entry: Entry, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = entry.tournament.entries.exclude(pk=entry.pk)
        self.fields["other"] = EntryField(others, _("Keep apart from"))
