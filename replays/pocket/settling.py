"""Settle up, on the phone. It has no ledger, so a payment is marked and taken back here."""

from collections import Counter

from engine.messages.wording import plain
from replays.language import gettext as _
from replays.pocket.evening import Evening
from replays.pocket.messages import Answer, Request, as_html, last_values, redirect
from replays.pocket.money import balances
from replays.screens.forms import Filled, Problem, problems_html
from replays.screens.settle import Settling, TransferRow, settle_html
from replays.transfers import Transfer, settle

_Listed = list[tuple[Transfer[str], int | None]]
"""Each with its place among the evening's payments, if it has been paid."""


def settle_up(request: Request, evening: Evening) -> Answer:
    address, problems = f"{evening.address}settle/", []
    if request.method == "POST":
        if _mark(evening, last_values(request.posted)):
            return redirect(address)
        problems = [Problem(_("That transfer is out of date. Here is the list as it is now."))]
    listed = _listed(evening)
    rows = [
        TransferRow(*transfer, paid is not None, _fields(transfer, paid, evening))
        for transfer, paid in listed
    ]
    unpaid = sum(not row.paid for row in rows)
    for_stakes = bool(rows) or evening.has_money() or not evening.totals()
    settling = Settling(rows, unpaid, evening.currency, may_mark=True, for_stakes=for_stakes)
    return as_html(problems_html(Filled({}, problems)) + settle_html(settling, action=address))


def _listed(evening: Evening) -> _Listed:
    """The oldest list on which all later payments are, so that no row moves as they are marked.

    Payments before that, which were made before more games were played, follow it.
    """
    payments, owed = [Transfer(*each) for each in evening.payments], balances(evening)
    first, transfers = len(payments), settle(owed)
    for index in reversed(range(len(payments))):
        payer, payee, amount = payments[index]
        owed[payer], owed[payee] = owed[payer] - amount, owed[payee] + amount
        if not Counter(payments[index:]) - Counter(earlier := settle(owed)):
            first, transfers = index, earlier
    paid = {payment: index for index, payment in enumerate(payments) if index >= first}
    listed: _Listed = [(transfer, paid.get(transfer)) for transfer in transfers]
    return listed + [(payment, index) for index, payment in enumerate(payments[:first])]


def _fields(transfer: Transfer[str], paid: int | None, evening: Evening) -> dict[str, str]:
    payer, payee, amount = transfer
    return {
        "payer": payer,
        "payee": payee,
        "amount": plain(amount),
        "withdraw": "" if paid is None else str(paid),
        "seen": str(len(evening.payments)),
    }


def _mark(evening: Evening, posted: dict[str, str]) -> bool:
    """Whether the transfer is now as the tap wanted it. A second tap finds that it is already."""
    listed = _listed(evening)
    for transfer, paid in listed:
        if posted == _fields(transfer, paid, evening):
            if paid is None:
                evening.pay(*transfer)
            else:
                evening.withdraw(paid)
            return True
    tapped = posted.get("payer"), posted.get("payee"), posted.get("amount")
    return any(
        (payer, payee, plain(amount)) == tapped and (paid is None) == bool(posted.get("withdraw"))
        for (payer, payee, amount), paid in listed
    )
