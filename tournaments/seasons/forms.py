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
    minimum_games = forms.IntegerField(
        label=_("Games needed on a club night"),
        help_text=_("Whoever plays fewer is not placed that night, and gets no points for it."),
        min_value=1,
        max_value=1000,
        required=False,
    )

    def clean_minimum_games(self) -> int:
        return int(self.cleaned_data["minimum_games"] or 1)


class WeightForm(EditForm):
    weight = forms.CharField(
        label=_("Weight"),
        help_text=_("Its points are multiplied by this: 2 counts double, and 0.5 counts half."),
        max_length=20,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
