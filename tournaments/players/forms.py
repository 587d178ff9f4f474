from django import forms
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from tournaments.common.forms import EditForm, LineField
from tournaments.models import Player
from tournaments.models.labels import MAX_NICKNAME


class PlayerForm(EditForm):
    name = LineField(label=_("Name"), max_length=MAX_NAME)
    note = LineField(
        label=_("Nickname"),
        max_length=MAX_NICKNAME,
        required=False,
        help_text=_("Optional. It tells two people of one name apart."),
    )


class MergeForm(forms.Form):
    prefix = "merge"
    duplicate = forms.ModelChoiceField(Player.objects.all())
    sure = forms.BooleanField(label=_("They are one person. This cannot be undone."))


class AnonymiseForm(forms.Form):
    sure = forms.BooleanField(label=_("Remove the name. This cannot be undone."))
