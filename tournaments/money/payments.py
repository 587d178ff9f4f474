"""Marking a payment as made, and taking the mark back."""

from decimal import Decimal

from babel.numbers import is_currency
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.limits import STAKE_PLACES
from replays.errors import Declined
from replays.formats import format_amount
from replays.records import MAX_SUM
from replays.transfers import Transfer
from tournaments.accounts.club import lock_club
from tournaments.common.actions import log_action
from tournaments.models import Payment, Player, Session
from tournaments.money.evenings import allocate, allocate_earlier_payments
from tournaments.money.ledger import open_balances
from tournaments.money.sources import party_name, standing_payments


@transaction.atomic
def mark_paid(
    *,
    payer: Player | None,
    payee: Player | None,
    amount: Decimal,
    currency: str,
    key: str,
    author: str,
    session: Session | None = None,
    since: int | None = None,
) -> Payment:
    """None is the club. The same `key` again gives the same payment, and records nothing.

    A proposed transfer comes with `since`, the last payment that its list allowed for. It must
    still be owed, as must any payment for a `session`.
    """
    if payer == payee:
        raise Declined("same_party", _("The payer and the payee must be different."))
    _check_amount(amount)
    if (currency and not is_currency(currency)) or (session and session.currency != currency):
        raise Declined("wrong_currency", _("That is not this ledger’s currency."))
    lock_club()  # Any payment can change what is owed for any evening.
    facts = {"payer": payer, "payee": payee, "amount": amount, "currency": currency}
    if payment := Payment.objects.filter(key=key).first():
        if any(getattr(payment, name) != fact for name, fact in facts.items()):
            message = _(
                "This form had already recorded another payment. Send it again to add this one."
            )
            raise Declined("key_reused", message)
        return payment
    if session or since is not None:
        _check_owed(Transfer(payer, payee, amount), currency, session, since)
    return record_payment(Payment(key=key, session=session, **facts), author)


def record_payment(payment: Payment, author: str) -> Payment:
    """Owed or not. The caller has checked it, and has locked the club."""
    allocate_earlier_payments(payment.currency)
    payment.save()
    if payment.session is None:
        allocate(payment)
    _log(author, gettext_noop("Marked {amount} as paid: {payer} to {payee}."), payment)
    return payment


@transaction.atomic
def withdraw_payment(*, payment: Payment, author: str) -> None:
    """It stays in the ledger, and counts for nothing."""
    lock_club()
    if standing_payments().filter(pk=payment.pk).update(withdrawn_at=timezone.now()):
        _log(author, gettext_noop("Withdrew a payment of {amount}: {payer} to {payee}."), payment)
    payment.refresh_from_db()


def _check_owed(
    transfer: Transfer[Player | None], currency: str, session: Session | None, since: int | None
) -> None:
    payer, payee, amount = transfer
    facts = {
        "payer": party_name(payer),
        "payee": party_name(payee),
        "amount": format_amount(amount, currency),
    }
    # Both may have other debts, so the balances alone would let the same transfer in twice.
    between = standing_payments().filter(payer=payer, payee=payee, currency=currency)
    if since is not None and between.filter(pk__gt=since).exists():
        message = _(
            "A payment from %(payer)s to %(payee)s has been marked since this list was made,"
            " so this one was not recorded."
        )
        raise Declined("already_paid", message % facts)
    owed = open_balances(currency, session)
    if amount > min(-owed.get(payer, Decimal(0)), owed.get(payee, Decimal(0))):
        message = _("%(payer)s does not owe %(payee)s %(amount)s now, so it was not recorded.")
        raise Declined("not_owed", message % facts)


def _check_amount(amount: Decimal) -> None:
    in_range = amount.is_finite() and 0 < amount <= MAX_SUM
    if not in_range or amount != round(amount, STAKE_PLACES):
        message = _("A payment is above 0 and at most %(limit)s, with up to %(places)d decimals.")
        facts = {"limit": format_amount(MAX_SUM), "places": STAKE_PLACES}
        raise Declined("bad_amount", message % facts)


def _log(author: str, phrase: str, payment: Payment) -> None:
    log_action(
        author,
        phrase,
        path=f"{reverse('payments')}?currency={payment.currency}",
        amount=format_amount(payment.amount, payment.currency),
        payer=payment.payer or party_name(None),
        payee=payment.payee or party_name(None),
    )
