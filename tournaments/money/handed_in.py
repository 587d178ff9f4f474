"""The payments that were marked on a phone become payments towards its session, each once."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from typing import NamedTuple, TypeAlias

from django.utils import timezone

from replays.store.phone_files import Mark, by_identity
from replays.transfers import settle
from tournaments.models import Allocation, Payment, Player, Session
from tournaments.money.allocating import ZERO, Amounts, Party
from tournaments.money.payments import record_payment, withdraw_payment
from tournaments.money.sources import general_payments, standing_payments
from tournaments.statistics.tallies import net_payout

_FROM_A_PHONE = "phone-"
_Parties: TypeAlias = tuple[Party, Party]


class Fate(StrEnum):
    NEW = auto()
    KNOWN = auto()
    """An earlier hand-in brought it."""
    RECORDED = auto()
    """The organiser has recorded it."""
    WITHDRAWN = auto()
    """It has been taken back on the phone."""
    OVERRULED = auto()
    """An earlier hand-in brought it, and the organiser withdrew it."""


class Arrival(NamedTuple):
    mark: Mark
    key: str
    """The same in every copy of the evening."""
    fate: Fate
    added: Decimal = ZERO
    """Less than its amount, if the organiser has recorded a part."""
    row: Payment | None = None
    """The one to withdraw, or the general payment that turns out to be for this evening."""

    @property
    def is_news(self) -> bool:
        return self.fate in (Fate.NEW, Fate.WITHDRAWN) or self.row is not None


class Arrivals(NamedTuple):
    each: list[Arrival]
    club_has_more: bool
    """Whether the club has payments for the evening that the phone has not."""
    doubts: list[Payment]
    """General payments that may be the same money as a new one. Only the organiser can tell."""


def arrivals(
    marks: Sequence[Mark],
    players: Mapping[str, int],
    session: Session | None,
    *,
    day: date,
    currency: str,
) -> Arrivals:
    """`players` has the club's id for each name that it knows. A new evening has no `session`."""
    keyed = {
        f"{_key([amount, time])}-{_key([payer, payee])}": mark
        for (payer, payee, amount, time), mark in by_identity(marks).items()
    }
    rows = _brought_before(keyed, players, session) if session else {}
    own = session.payments.exclude(pk__in=[row.pk for row in rows.values()]) if session else ()
    recorded = _Recorded(session, [row for row in own if not row.withdrawn_at])
    payers = {players[mark.payer] for mark in marks if mark.payer in players}
    general = _General(session, payers, day, currency)
    found: dict[str, Arrival] = {}
    # Those that came before go first, since they were set against the organiser's records first.
    for key, mark in sorted(keyed.items(), key=lambda item: not rows.get(item[0])):
        row, parties = rows.get(key), (players.get(mark.payer), players.get(mark.payee))
        if mark.withdrawn:
            if not (row and row.withdrawn_at):
                found[key] = Arrival(mark, key, Fate.WITHDRAWN, row=row)
        elif row:
            recorded.take(*parties, mark.amount - row.amount)
            found[key] = Arrival(mark, key, Fate.OVERRULED if row.withdrawn_at else Fate.KNOWN)
        else:
            added = mark.amount - recorded.take(*parties, mark.amount)
            if advance := general.take(parties, added):
                added = ZERO
            found[key] = Arrival(mark, key, Fate.NEW if added else Fate.RECORDED, added, advance)
    each = [found[key] for key in keyed if key in found]
    new = {(players.get(a.mark.payer), players.get(a.mark.payee)) for a in each if a.added}
    return Arrivals(each, recorded.has_more(), general.between(new))


def last_handed_in(payer: Player | None, payee: Player | None, currency: str) -> Payment | None:
    """The latest payment from one to the other, if it came from a phone."""
    latest = standing_payments().filter(payer=payer, payee=payee, currency=currency).first()
    return latest if latest and latest.session and latest.key.startswith(_FROM_A_PHONE) else None


def _brought_before(
    keyed: Mapping[str, Mark], players: Mapping[str, int], session: Session
) -> dict[str, Payment]:
    stored = {row.key: row for row in session.payments.order_by("pk")}
    rows = {key: row for key in keyed if (row := stored.pop(_in(session, key), None))}

    def may_be(party: int | None, name: str) -> bool:
        return party == players.get(name) or party not in players.values()

    # A player may have been renamed on the phone, which changes the second half of the key.
    for key, mark in keyed.items():
        start = _in(session, key.partition("-")[0])
        for row in [] if key in rows else [r for r in stored.values() if r.key.startswith(start)]:
            if may_be(row.payer_id, mark.payer) and may_be(row.payee_id, mark.payee):
                rows[key] = stored.pop(row.key)
                break
    return rows


class _Recorded:
    """What the club has for an evening by other ways, as what each player paid and was paid.

    Not transfer by transfer, since the club's Settle up may pair people otherwise than the phone's.
    """

    def __init__(self, session: Session | None, payments: Sequence[Payment]) -> None:
        self._paid: Amounts = defaultdict(Decimal)
        self._received: Amounts = defaultdict(Decimal)
        for payment in payments:
            self._paid[payment.payer_id] += payment.amount
            self._received[payment.payee_id] += payment.amount
        if session is None:
            return
        if session.settled:
            cleared = [(player, -won) for player, won in _winnings(session).items()]
        else:
            rows = Allocation.objects.filter(session=session, payment__in=standing_payments())
            cleared = list(rows.values_list("party", "amount"))
        for party, amount in cleared:
            (self._paid if amount > 0 else self._received)[party] += abs(amount)

    def take(self, payer: int | None, payee: int | None, amount: Decimal) -> Decimal:
        """As much of it as the club has. None is a player that the club has not."""
        if payer is None or payee is None:
            return ZERO
        part = min(amount, self._paid[payer], self._received[payee])
        self._paid[payer] -= part
        self._received[payee] -= part
        return part

    def has_more(self) -> bool:
        return any(self._paid.values())


class _General:
    """The general payments to players since an evening's day, less what they cleared of it."""

    def __init__(
        self, session: Session | None, payers: Collection[int], day: date, currency: str
    ) -> None:
        payments = general_payments(currency).filter(payer__in=payers, date__gte=day)
        payments = payments.exclude(payee=None)
        self._left: dict[Payment, Decimal] = {}
        self._spent_elsewhere: set[Payment] = set()
        for payment in payments.order_by("pk").prefetch_related("allocations", "payer", "payee"):
            rows = payment.allocations.all()
            here = [row for row in rows if session and row.session_id == session.pk]
            cleared = sum(row.amount for row in here if row.party_id == payment.payer_id)
            if payment.amount > cleared:
                self._left[payment] = payment.amount - cleared
            own = [row for row in here if row.party_id in _parties(payment)]
            if len(own) < len(rows) or not payment.allocated:
                self._spent_elsewhere.add(payment)

    def take(self, parties: _Parties, amount: Decimal) -> Payment | None:
        """One with just that much left, which has cleared no other debt."""
        for payment, left in self._left.items():
            is_alike = (_parties(payment), left) == (parties, amount)
            if is_alike and payment not in self._spent_elsewhere:
                del self._left[payment]
                return payment
        return None

    def between(self, pairs: Collection[_Parties]) -> list[Payment]:
        return [payment for payment in self._left if _parties(payment) in pairs]


def _parties(payment: Payment) -> _Parties:
    return payment.payer_id, payment.payee_id


def record_as_paid(session: Session, author: str) -> None:
    """For a session that was settled, and is about to get games that are owed."""
    for payer, payee, amount in settle(_winnings(session)):
        key = _in(session, _key([payer, payee, session.log.seq]))
        facts = {"payer_id": payer, "payee_id": payee, "amount": amount, "key": key}
        record_payment(_towards(session, **facts), author)


def take_in(
    session: Session, arrived: Sequence[Arrival], player: Callable[[str], Player], author: str
) -> None:
    """`player` gives the club's player for one of the phone's names."""
    for mark, key, fate, added, row in (each for each in arrived if each.is_news):
        if row and fate is Fate.WITHDRAWN:
            withdraw_payment(payment=row, author=author)
        elif row:
            row.allocations.all().delete()
            Payment.objects.filter(pk=row.pk).update(session=session)
        else:
            parties = {"payer": player(mark.payer), "payee": player(mark.payee)}
            new = _towards(session, **parties, amount=added or mark.amount, key=_in(session, key))
            if fate is Fate.NEW:
                record_payment(new, author)
            else:
                # It counts for nothing, and keeps an older copy from bringing it in.
                new.withdrawn_at = timezone.now()
                new.save()


def _winnings(session: Session) -> Amounts:
    return dict(session.attendances.order_by("pk").values_list("player", net_payout()))


def _towards(session: Session, **facts: object) -> Payment:
    return Payment(session=session, currency=session.currency, date=session.date, **facts)


def _key(facts: Sequence[object]) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _in(session: Session, key: str) -> str:
    return f"{_FROM_A_PHONE}{session.pk}-{key}"
