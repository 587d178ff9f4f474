from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from replays.near_names import MAX_NICKNAME
from tournaments.common.forms import EditForm, LineField
from tournaments.models import Player
from tournaments.models.labels import Label
from tournaments.players.asking import AsksAboutNames
from tournaments.players.matching import player_named


class PlayerForm(EditForm):
    name = LineField(label=_("Name"), max_length=MAX_NAME)
    note = LineField(
        label=_("Nickname"),
        max_length=MAX_NICKNAME,
        required=False,
        help_text=_("Optional. It tells two people of one name apart."),
    )


class NewPlayerForm(AsksAboutNames, PlayerForm):
    """`cleaned_data` gets `known`: the player who, when asked, was meant after all."""

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            typed = str(Label(data["name"], data["note"]))
            [meant] = self.names_meant([typed])
            data["known"] = player_named(meant) if self.name_questions else None
        return data


class MergeForm(forms.Form):
    prefix = "merge"
    duplicate = forms.ModelChoiceField(Player.objects.all())
    sure = forms.BooleanField(label=_("They are one person. This cannot be undone."))


class AnonymiseForm(forms.Form):
    sure = forms.BooleanField(label=_("Remove the name. This cannot be undone."))


class DeleteForm(forms.Form):
    prefix = "delete"
    sure = forms.BooleanField(label=_("Delete this player. This cannot be undone."))
