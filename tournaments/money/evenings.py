"""What is still open from each evening, once the club's general payments are allowed for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal

from replays.records import MAX_AMOUNT
from tournaments.models import Allocation, Payment, Session
from tournaments.money.allocating import ZERO, Amounts, Party, net, pay_off, within
from tournaments.money.sources import (
    fees_and_prizes,
    general_payments,
    staked_attendances,
    standing_payments,
)
from tournaments.statistics.tallies import net_payout


def still_open(session: Session) -> Amounts:
    if not general_payments(session.currency).exists():
        return _own_balances(session.currency, session=session.pk)[session.pk]
    book = _Book(session.currency)
    book.apply(_unallocated(session.currency), until=book.last_paid)
    return book.evenings.get(session.pk, {})


def allocate(payment: Payment) -> None:
    """Sets a new general payment against all that is owed now. The caller locks the club."""
    _keep(_Book(payment.currency), [payment], date.max)


def allocate_earlier_payments(currency: str) -> None:
    """Those that an earlier release stored are worked out at each reading, until this is done."""
    if payments := _unallocated(currency):
        _keep(_Book(currency), payments, payments[-1].date)


def _unallocated(currency: str) -> list[Payment]:
    return list(general_payments(currency).filter(allocated=False).order_by("pk"))


def _keep(book: "_Book", payments: Sequence[Payment], until: date) -> None:
    Allocation.objects.bulk_create(book.apply(payments, until=until), batch_size=500)
    general_payments(payments[0].currency).filter(allocated=False).update(allocated=True)


def _own_balances(currency: str, **only: int) -> dict[int, Amounts]:
    """Each evening's games, and the payments made for it."""
    evenings: dict[int, Amounts] = defaultdict(lambda: defaultdict(Decimal))
    attendances = staked_attendances().filter(session__currency=currency, **only).order_by("pk")
    for session, player, won in attendances.values_list("session", "player", net_payout()):
        evenings[session][player] = won
    payments = standing_payments().filter(currency=currency, **only).exclude(session=None)
    columns = "session", "payer", "payee", "amount"
    for session, payer, payee, amount in payments.values_list(*columns):
        evenings[session][payer] += amount
        evenings[session][payee] -= amount
    return evenings


class _Book:
    """One currency's ledger, evening by evening."""

    def __init__(self, currency: str) -> None:
        own = _own_balances(currency)
        self._dates = dict(Session.objects.order_by("date", "pk").values_list("pk", "date"))
        self.evenings = {pk: own[pk] for pk in self._dates if pk in own}
        self.last_paid = date.min
        self._paid: Amounts = defaultdict(Decimal)
        general = general_payments(currency)
        for payer, payee, amount, day in general.values_list("payer", "payee", "amount", "date"):
            self._paid[payer] += amount
            self._paid[payee] -= amount
            self.last_paid = max(self.last_paid, day)
        self._tournaments = {player: sums for player, *sums in fees_and_prizes(currency)}
        self._unspent = defaultdict(Decimal, self._paid)
        rows = Allocation.objects.filter(payment__in=general)
        for session, party, amount in rows.values_list("session", "party", "amount"):
            if session in self.evenings:
                self.evenings[session][party] += amount
                self._unspent[party] -= amount

    def apply(self, payments: Sequence[Payment], *, until: date) -> list[Allocation]:
        """Clears what `payments` paid, and any money left over from others. Nothing is saved."""
        rows, attended = [], defaultdict(list)
        for pk, evening in self.evenings.items():
            for party in evening:
                attended[party].append(pk)
        parties: set[Party] = set()
        for payment in payments:
            payer, payee = payment.payer_id, payment.payee_id
            day = until if payment is payments[-1] else payment.date
            shared = [pk for pk in attended[payer] if payee in self.evenings[pk]]
            before = self._copies([pk for pk in shared if self._dates[pk] <= day])
            if payer != payee:
                paid = {payer: payment.amount, payee: -payment.amount}
                pay_off((self.evenings[pk] for pk in before), paid)
            rows += self._spend(before, payment)
            parties |= {payer, payee}

        last = payments[-1] if payments else None
        before = self._copies([pk for pk in self.evenings if self._dates[pk] <= until])
        then = [self.evenings[pk] for pk in before]
        balances = self._balances(then)
        held = {party for party in parties if not balances[party]} | set(self._left_over())
        net(then, balances, held if any(balances.values()) else set(balances))
        rows += self._spend(before, last)

        before = self._copies(list(self.evenings))
        pay_off(self.evenings.values(), self._left_over())
        return [*rows, *self._spend(before, last)]

    def _balances(self, evenings: Sequence[Amounts]) -> Amounts:
        """In the club's ledger, were these the only evenings."""
        balances = defaultdict(Decimal, self._unspent)
        for player, (fees, prizes) in self._tournaments.items():
            balances[player] += prizes - fees
            balances[None] += fees - prizes
        for evening in evenings:
            for party, amount in evening.items():
                balances[party] += amount
        return balances

    def _left_over(self) -> Amounts:
        """What players have paid (+) or been paid (−) that no evening, fee or prize explains."""
        left: Amounts = {}
        for player, paid in self._paid.items():
            if player is not None:
                fees, prizes = self._tournaments.get(player, (ZERO, ZERO))
                if spare := within(self._unspent[player] + (-fees if paid > 0 else prizes), paid):
                    left[player] = spare
        return left

    def _copies(self, sessions: Sequence[int]) -> dict[int, Amounts]:
        return {pk: dict(self.evenings[pk]) for pk in sessions if any(self.evenings[pk].values())}

    def _spend(self, before: dict[int, Amounts], payment: Payment | None) -> list[Allocation]:
        """Accounts for how the evenings have changed from `before`."""
        rows = []
        for pk, evening in before.items():
            for party, amount in evening.items():
                change = self.evenings[pk][party] - amount
                self._unspent[party] -= change
                if payment:
                    where = {"payment": payment, "session_id": pk, "party_id": party}
                    rows += [Allocation(amount=part, **where) for part in _storable(change)]
        return rows


def _storable(amount: Decimal) -> Iterator[Decimal]:
    """In parts that a column holds, since an earlier release let an evening's total be any size."""
    while part := max(-MAX_AMOUNT, min(amount, MAX_AMOUNT)):
        yield part
        amount -= part
