from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_STAKE, STAKE_PLACES
from engine.notation.stakes import read_stake
from tournaments.common.amounts import format_amount, smallest_unit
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
            return read_stake(self.cleaned_data["amount"])
        except Refusal as refusal:
            phrase, facts = refusal.remark.phrase, refusal.remark.facts
        if phrase is not Fault.AMBIGUOUS_STAKE:
            message = _("Write a number above 0 and at most %(limit)s, to %(places)d decimals.")
            limits = {"limit": format_amount(Decimal(MAX_STAKE)), "places": STAKE_PLACES}
            raise forms.ValidationError(message % limits)
        if smallest_unit(self.currency) == 1:
            return Decimal(str(facts["thousands"]))
        message = _("That can be read in two ways. Write %(thousands)s or %(decimal)s.")
        raise forms.ValidationError(message % dict(facts))
