"""The page on which an organiser chooses the network that QR codes lead to."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from django.views.decorators.cache import never_cache

from tournaments.accounts.access import organiser_only
from tournaments.common.actions import log_action
from tournaments.common.addresses import Address, addresses, chosen_address, keep_choice
from tournaments.common.views import posted, public_url

_AUTOMATIC = "automatic"


class NetworkForm(forms.Form):
    address = forms.ChoiceField(
        label=gettext_lazy("The phones’ network"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": gettext_lazy("This computer has left that network.")},
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._offered = {address.ip: address for address in addresses()}
        self.fields["address"].choices = [  # type: ignore[attr-defined]
            (_AUTOMATIC, _("Choose automatically")),
            *((ip, f"{ip} · {address.adapter}") for ip, address in self._offered.items()),
        ]

    def clean_address(self) -> Address | None:
        return self._offered.get(self.cleaned_data["address"])


@transaction.atomic
def choose_network(*, address: Address | None, author: str) -> None:
    log_action(author, gettext_noop("Chose the network for QR codes."))
    keep_choice(address)


@never_cache
@organiser_only
def network(request: HttpRequest) -> HttpResponse:
    chosen = chosen_address()
    form = NetworkForm(posted(request), initial={"address": chosen.ip if chosen else _AUTOMATIC})
    if form.is_valid():
        choose_network(address=form.cleaned_data["address"], author=str(request.user))
        messages.success(request, _("The network has been chosen."))
        return redirect("network")
    context = {"form": form, "address": public_url(request, "/"), "is_fixed": settings.PUBLIC_URL}
    return render(request, "tournaments/accounts/network.html", context)
