from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.common.forms import DateField, EditForm, LineField


class SeasonForm(EditForm):
    name = LineField(label=_("Name"), max_length=120)
    first_day = DateField(label=_("First day"))
    last_day = DateField(label=_("Last day"))
    best = forms.IntegerField(
        label=_("Results that count"),
        help_text=_("Each player’s best, up to this many. Leave it empty to count them all."),
        min_value=1,
        max_value=1000,
        required=False,
    )
