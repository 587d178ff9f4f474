from decimal import Decimal
from typing import Any

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from replays.amounts import read_amount
from replays.formats import format_amount
from replays.records import MAX_SUM
from tournaments.common.forms import LongSelect, errors_as_invalid
from tournaments.models import Player
from tournaments.models.tournaments import new_secret
from tournaments.money.handed_in import last_handed_in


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
    is_another = forms.BooleanField(
        label=_("This is another payment"), required=False, widget=forms.HiddenInput
    )

    def __init__(self, *args: Any, currency: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.currency = currency

    def renew_secret(self) -> None:
        """After a refusal, or a form reached by the Back button could never be sent."""
        self.data = {name: self.data.get(name) for name in self.fields} | {"key": new_secret()}

    def clean(self) -> dict[str, Any]:
        """Asks first if a phone may have brought this payment already."""
        sent = self.cleaned_data
        if sent.pop("is_another", False) or self.errors:
            return sent
        if (known := last_handed_in(sent["payer"], sent["payee"], self.currency)) and known.session:
            self.fields["is_another"].widget = forms.CheckboxInput()
            message = _(
                "The ledger has %(amount)s from %(payer)s to %(payee)s already, which was handed in"
                " with “%(name)s” (%(date)s). If this is another payment, say so and send it again."
            )
            facts = {
                "amount": format_amount(known.amount, self.currency),
                "name": known.session.name,
                "date": date_format(known.date),
            }
            raise forms.ValidationError(message % (sent | facts))
        return sent

    def clean_amount(self) -> Decimal:
        with errors_as_invalid():
            return read_amount(self.cleaned_data["amount"], self.currency, most=MAX_SUM)
