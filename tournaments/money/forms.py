from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from replays.amounts import read_amount
from replays.errors import Declined
from replays.records import MAX_SUM
from tournaments.common.forms import LongSelect
from tournaments.models import Player
from tournaments.models.tournaments import new_secret


def _party(label: Any) -> "forms.ModelChoiceField[Player]":
    return forms.ModelChoiceField(
        Player.objects.all(),
        label=label,
        required=False,
        empty_label=_("The club"),
        widget=LongSelect,
    )


class _PaidForm(forms.Form):
    payer = _party(_("Paid by"))
    payee = _party(_("Paid to"))
    key = forms.SlugField(max_length=64, initial=new_secret, widget=forms.HiddenInput)


class TransferForm(_PaidForm):
    """A transfer that the page proposed, with its amount as a program writes it."""

    amount = forms.DecimalField()


class PaymentForm(_PaidForm):
    """Any payment, with its amount as a person types it."""

    amount = forms.CharField(
        label=_("Amount"), max_length=30, widget=forms.TextInput({"inputmode": "decimal"})
    )

    def __init__(self, *args: Any, currency: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.currency = currency

    def renew_secret(self) -> None:
        """After a refusal, or a form reached by the Back button could never be sent."""
        self.data = {name: self.data.get(name) for name in self.fields} | {"key": new_secret()}

    def clean_amount(self) -> Decimal:
        try:
            return read_amount(self.cleaned_data["amount"], self.currency, most=MAX_SUM)
        except Declined as declined:
            raise forms.ValidationError(declined.message) from None
