"""The transfers on a Settle up page, which keep their order while they are paid."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from replays.transfers import Transfer, settle
from tournaments.models import Player, Session
from tournaments.money.ledger import Balances, open_balances
from tournaments.money.sources import last_payment, standing_payments


class Proposal(NamedTuple):
    transfers: list[Transfer[Player | None]]
    paid: set[Transfer[Player | None]]
    since: int
    """The last payment before the list was made."""


def propose(currency: str, session: Session | None = None, since: int | None = None) -> Proposal:
    """The list made after payment `since`, if all that has been paid is on it. Else a new one."""
    # Read first, so that a payment made meanwhile can only make the list look out of date.
    latest = last_payment()
    now = open_balances(currency, session)
    if since is not None and since < latest:
        paid, elsewhere = [], set()
        later = standing_payments().filter(currency=currency, pk__gt=since)
        for payment in later.select_related("payer", "payee"):
            if session is None or payment.session_id == session.pk:
                paid.append(Transfer(payment.payer, payment.payee, payment.amount))
            else:
                elsewhere.add((payment.payer, payment.payee))
        transfers = settle(_before(paid, now))
        is_overtaken = any((payer, payee) in elsewhere for payer, payee, _amount in transfers)
        if len(set(paid) & set(transfers)) == len(paid) and not is_overtaken:
            return Proposal(transfers, set(paid), since)
    return Proposal(settle(now), set(), latest)


def _before(paid: list[Transfer[Player | None]], now: Balances) -> Balances:
    before = defaultdict(Decimal, now)
    for payer, payee, amount in paid:
        before[payer] -= amount
        before[payee] += amount
    return before
