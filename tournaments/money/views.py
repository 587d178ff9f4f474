from urllib.parse import urlencode

from babel.numbers import is_currency
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.backends.utils import csrf_input
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from replays.amounts import currency_name
from replays.screens.settle import Settling, TransferRow, settle_html
from replays.transfers import Transfer
from tournaments.accounts.access import Access, Visit, at_table, organiser_only
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import spreadsheet
from tournaments.common.views import errors_as_messages, number_in, page_of, posted, wanted_export
from tournaments.models import Payment, Player, Session
from tournaments.models.tournaments import new_secret
from tournaments.money.accounts import account_rows, accounts_of
from tournaments.money.forms import PaymentForm, TransferForm
from tournaments.money.ledger import balance_rows, balances, currencies, listed, payments_in
from tournaments.money.payments import mark_paid, withdraw_payment
from tournaments.money.proposals import propose
from tournaments.money.sources import last_payment, party_name


@organiser_only
def ledger(request: HttpRequest) -> HttpResponse:
    in_use = currencies()
    currency = _currency(request, in_use)
    found = balances(currency)
    if kind := wanted_export(request):
        title = _("Ledger, %(currency)s") % {"currency": currency_name(currency)}
        return spreadsheet(balance_rows(found, currency), title=title, kind=kind)
    page = Paginator(listed(found, request.GET.get("q", "")), 50).get_page(request.GET.get("page"))
    context = {"currency": currency, "currencies": in_use, "page": page, "is_empty": not found}
    return render(request, "tournaments/money/ledger.html", context)


@organiser_only
def account(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    party = None if pk is None else get_object_or_404(Player, pk=pk)
    accounts = accounts_of(party)
    currency = _currency(request, list(accounts))
    lines = accounts.get(currency, [])
    if kind := wanted_export(request):
        title = f"{party_name(party)}, {currency_name(currency)}"
        return spreadsheet(account_rows(lines), title=title, kind=kind)
    context = {
        "party": party,
        "currency": currency,
        "currencies": list(accounts),
        "balance": lines[-1].balance if lines else 0,
        "page": Paginator(lines[::-1], 50).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/money/account.html", context)


@organiser_only
def payments(request: HttpRequest) -> HttpResponse:
    currency = _currency(request)
    pk = request.GET.get("player", "")
    player = get_object_or_404(Player, pk=pk[:18]) if pk.isdecimal() else None
    form = PaymentForm(posted(request), currency=currency, initial={"payer": player})
    if form.is_valid():
        with errors_into(form):
            mark_paid(**form.cleaned_data, currency=currency, author=str(request.user))
            messages.success(request, _("The payment has been marked as made."))
            return redirect(request.get_full_path())
        form.renew_secret()
    page = page_of(request, payments_in(currency, player))
    context = {"form": form, "currency": currency, "player": player, "page": page}
    return render(request, "tournaments/money/payments.html", context)


@require_POST
@organiser_only
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    payment = get_object_or_404(Payment, pk=pk)
    withdraw_payment(payment=payment, author=str(request.user))
    messages.success(request, _("The payment has been withdrawn."))
    return redirect(reverse("payments", query={"currency": payment.currency}))


@organiser_only
def settle_club(request: HttpRequest) -> HttpResponse:
    return _settle(request, _currency(request), None, may_mark=True)


@at_table(Access.RECORD)
def settle_session(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _settle(request, visit.session.currency, visit.session, may_mark=visit.may_organise)


def _settle(
    request: HttpRequest, currency: str, session: Session | None, *, may_mark: bool
) -> HttpResponse:
    if request.method == "POST":
        if not may_mark:
            raise PermissionDenied
        return _mark_transfer(request, currency, session)
    proposal = propose(currency, session, number_in(request, "since"))
    page = Paginator(proposal.transfers, 30).get_page(request.GET.get("page"))
    settling = Settling(
        rows=[_row(transfer, transfer in proposal.paid, may_mark) for transfer in page],
        unpaid=len(proposal.transfers) - len(proposal.paid),
        currency=currency,
        may_mark=may_mark,
        one_evening=session is not None,
        for_stakes=session is None or session.for_stakes,
    )
    query = dict(request.GET.items()) | {"currency": currency, "since": str(proposal.since)}
    transfers = settle_html(
        settling,
        action=f"?{urlencode(query)}",
        token=csrf_input(request),
        pages=render_to_string("parts/pages.html", {"page": page}, request),
    )
    context = {"currency": currency, "session": session, "may_mark": may_mark}
    return render(request, "tournaments/money/settle.html", context | {"transfers": transfers})


def _row(transfer: Transfer[Player | None], paid: bool, may_mark: bool) -> TransferRow:
    payer, payee, amount = transfer
    sends = {
        "payer": payer.pk if payer else "",
        "payee": payee.pk if payee else "",
        "amount": amount,
        "key": new_secret(),
    }
    names = party_name(payer), str(payee) if payee else None
    return TransferRow(*names, amount, paid, sends if may_mark and not paid else None)


def _mark_transfer(request: HttpRequest, currency: str, session: Session | None) -> HttpResponse:
    """Says nothing when it works: the row shows it, and a notice would push the rows down."""
    form, since = TransferForm(request.POST), number_in(request, "since")
    if not form.is_valid():
        messages.error(request, _("That transfer is out of date. Here is the list as it is now."))
        return redirect(request.get_full_path())
    with errors_as_messages(request):
        mark_paid(
            **form.cleaned_data,
            currency=currency,
            session=session,
            since=last_payment() if since is None else since,
            author=str(request.user),
        )
    return redirect(request.get_full_path())


def _currency(request: HttpRequest, in_use: list[str] | None = None) -> str:
    """The one asked for, or else the first in use."""
    currency = request.GET.get("currency")
    if currency is None:
        return (in_use or currencies())[0]
    if currency and not is_currency(currency):
        raise Http404
    return currency
