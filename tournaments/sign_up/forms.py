"""What the public page and the organiser's pages about it ask for."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from replays.near_names import MAX_NICKNAME
from tournaments.common.forms import EditForm, LineField
from tournaments.common.limits import MAX_ENTRIES, MAX_TEAM_NAME
from tournaments.models import Player, SignUpPage
from tournaments.sign_up.pages import MAX_DETAILS, SETTINGS


class MemberForm(forms.Form):
    team = LineField(
        label=_("Team"),
        max_length=MAX_TEAM_NAME,
        required=False,
        help_text=_("Write it as your team-mates do."),
    )
    contact = LineField(
        label=_("Phone or email"),
        max_length=200,
        required=False,
        help_text=_("Optional. Only the organisers see it."),
    )

    def __init__(self, *args: Any, page: SignUpPage, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not page.asks_team:
            del self.fields["team"]


class NameForm(MemberForm):
    name = LineField(
        label=_("Your name"),
        max_length=MAX_NAME,
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words"}),
    )
    field_order = ["name"]


class TimeField(forms.TimeField):
    widget = forms.TimeInput({"type": "time"})


class PageForm(EditForm):
    venue = LineField(label=_("Where"), max_length=200, required=False)
    starts = TimeField(label=_("Starts at"), required=False)
    ends = TimeField(label=_("Ends at"), required=False)
    details = forms.CharField(
        label=_("Anything else"),
        max_length=MAX_DETAILS,
        required=False,
        widget=forms.Textarea({"rows": 4, "class": "prose"}),
        help_text=_("The date, fee, prizes and rules come from the tournament’s settings."),
    )
    status = forms.ChoiceField(label=_("The page is"), choices=SignUpPage.Status.choices)
    cap = forms.IntegerField(
        label=_("Most players"),
        min_value=1,
        max_value=MAX_ENTRIES,
        required=False,
        help_text=_("It counts those whom you enter too. The rest join a waiting list."),
    )
    listed = forms.BooleanField(label=_("List it on the club’s home page"), required=False)
    asks_team = forms.BooleanField(label=_("Ask for a team"), required=False)
    confirms_everybody = forms.BooleanField(
        label=_("I confirm every name"),
        required=False,
        help_text=_("Otherwise you confirm only a name that may be a member’s."),
    )

    def __init__(self, data: Any = None, *, page: SignUpPage) -> None:
        now = {name: getattr(page, name) for name in SETTINGS}
        # As a browser sends them back.
        now |= {name: f"{now[name]:%H:%M}" for name in ("starts", "ends") if now[name]}
        now["details"] = page.details.replace("\n", "\r\n")
        super().__init__(data, initial=now)


class ConfirmForm(forms.Form):
    player = forms.ModelChoiceField(Player.objects.all(), label=_("Player"), required=False)
    nickname = LineField(label=_("Nickname"), max_length=MAX_NICKNAME, required=False)
