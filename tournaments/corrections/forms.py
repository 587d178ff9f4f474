"""Undo's form."""

from django import forms
from django.utils.translation import gettext_lazy as _

from replays.correcting.form import MAX_REASON
from tournaments.common.forms import LineField


class UndoForm(forms.Form):
    seq = forms.IntegerField(widget=forms.HiddenInput)
    reason = LineField(label=_("Reason"), max_length=MAX_REASON, required=False)
