from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.club import currency_choices
from tournaments.accounts.officials import official_called
from tournaments.accounts.throttling import Throttled, trying_password
from tournaments.common.forms import EditForm, LineField
from tournaments.models import Official, Role

_PASSWORD_HELP = _("At least 8 characters.")


class SignInForm(auth.AuthenticationForm):
    error_messages = auth.AuthenticationForm.error_messages | {
        "invalid_login": _("The name or the password is wrong.")
    }
    request: HttpRequest

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        if official := official_called(name):
            name = self.cleaned_data["username"] = official.username
        try:
            with trying_password(self.request, name, official):
                return super().clean()
        except Throttled as throttled:
            raise forms.ValidationError(throttled.message, throttled.code) from None


class NewAccountForm(auth.UserCreationForm):  # type: ignore[type-arg]
    club = LineField(label=_("Club name"), max_length=80)
    field_order = ["club"]

    class Meta:
        model = Official
        fields = ["username"]
        labels = {"username": _("Your sign-in name")}
        help_texts = {"username": _("One word, such as lan or anh.tuan.")}

    def __init__(self, *args: Any, claims_club: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _PASSWORD_HELP
        self.fields["password2"].help_text = ""
        if claims_club:
            self.fields["username"].widget.attrs.pop("autofocus", None)
        else:
            del self.fields["club"]


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.fields["old_password"].widget.attrs.pop("autofocus", None)

    def clean_old_password(self) -> str:
        try:
            with trying_password(self.request, self.user.username, self.user):
                return super().clean_old_password()
        except Throttled as throttled:
            raise forms.ValidationError(throttled.message, throttled.code) from None


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=Role,
        initial=Role.REFEREE,
        help_text=_("A referee records, rules and corrects. An organiser can do everything."),
    )


class InvitationForm(RoleForm):
    guest = LineField(label=_("Who it is for"), max_length=80)
    field_order = ["guest"]


class TokenForm(forms.Form):
    name = LineField(label=_("What it is for"), max_length=80)


class ClubForm(EditForm):
    name = LineField(label=_("Club name"), max_length=80)
    currency = forms.ChoiceField(
        label=_("Count in"),
        choices=currency_choices,
        required=False,
        help_text=_("This holds for sessions and tournaments that are started from now on."),
    )
