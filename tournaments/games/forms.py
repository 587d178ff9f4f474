from django import forms
from django.utils.translation import gettext_lazy as _

from replays.reading.rule_words import FINDING_NAMES, PRESET_NAMES
from tournaments.common.forms import DateField, LongSelect
from tournaments.models import Player

_ANY = ("", _("Any"))


class GameSearchForm(forms.Form):
    player = forms.ModelChoiceField(
        Player.objects.all(),
        label=_("Player"),
        required=False,
        empty_label=_("Anyone"),
        widget=LongSelect,
    )
    rules = forms.ChoiceField(
        label=_("Rules"), choices=[_ANY, *PRESET_NAMES.items()], required=False
    )
    since = DateField(label=_("From"), required=False)
    until = DateField(label=_("To"), required=False)
    finding = forms.ChoiceField(
        label=_("Finding"), choices=[_ANY, *FINDING_NAMES.items()], required=False
    )
    happened = forms.ChoiceField(
        label=_("What happened"),
        choices=[
            _ANY,
            ("bomb", _("A bomb")),
            ("instant_win", _("An instant win")),
            ("void", _("A void game")),
        ],
        required=False,
    )
