"""Everybody's balance in one currency. A positive balance is owed to its party."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import TypeAlias

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from engine.spelling import bare
from replays.amounts import currency_name
from replays.fields import AmountSum
from tournaments.accounts.club import the_club
from tournaments.common.spreadsheets import Cell
from tournaments.models import Payment, Player, Session
from tournaments.money.evenings import still_open
from tournaments.money.sources import (
    fees_and_prizes,
    party_name,
    priced_entries,
    staked_attendances,
    standing_payments,
)
from tournaments.statistics.tallies import net_payout

Balances: TypeAlias = dict[Player | None, Decimal]
"""The club, as None, and then the players by name. They add up to zero."""


def currencies() -> list[str]:
    """Those that have a ledger, with the club's own first. A new club has just its own."""
    sessions = staked_attendances().order_by().values_list("session__currency", flat=True)
    entries = priced_entries().values_list("tournament__currency")
    payments = Payment.objects.order_by().values_list("currency")
    own, used = the_club().currency, sessions.union(entries, payments)
    return sorted(used, key=lambda currency: (currency != own, currency)) or [own]


def balances(currency: str) -> Balances:
    sums: dict[int | None, Decimal] = defaultdict(Decimal)
    attendances = staked_attendances().filter(session__currency=currency)
    sums.update(attendances.values_list("player").annotate(net=AmountSum(net_payout())))
    for player, fees, prizes in fees_and_prizes(currency):
        sums[player] += prizes - fees
        sums[None] += fees - prizes
    payments = standing_payments().filter(currency=currency).values_list("payer", "payee")
    for payer, payee, paid in payments.annotate(AmountSum("amount")):
        sums[payer] += paid
        sums[payee] -= paid
    return _by_party(sums, Player.objects.all())


def evening_balances(session: Session) -> Balances:
    """What is still open from one session's games, after its own payments and the club's."""
    sums = still_open(session)
    return _by_party(sums, Player.objects.filter(pk__in=[pk for pk in sums if pk]))


def open_balances(currency: str, session: Session | None) -> Balances:
    """An evening's, or else the club's."""
    return evening_balances(session) if session else balances(currency)


def listed(found: Balances, text: str = "") -> list[tuple[Player | None, Decimal]]:
    """Those whose name holds every word: the club, then open balances from the highest down."""
    words = bare(text).split()
    rows = [
        (party, balance)
        for party, balance in found.items()
        if all(word in (party.search if party else bare(party_name(None))) for word in words)
    ]
    return sorted(rows, key=lambda row: (row[0] is not None, not row[1], -row[1]))


def payments_in(currency: str, player: Player | None = None) -> QuerySet[Payment]:
    """Everybody's or one player's, latest first, with those that were withdrawn."""
    payments = Payment.objects.filter(currency=currency).select_related("payer", "payee")
    return payments.filter(Q(payer=player) | Q(payee=player)) if player else payments


def _by_party(sums: Mapping[int | None, Decimal], among: QuerySet[Player]) -> Balances:
    players = among.only("name", "note", "search")
    found: Balances = {None: sums[None]} if None in sums else {}
    return found | {player: sums[player.pk] for player in players if player.pk in sums}


def balance_rows(balances: Balances, currency: str) -> Iterator[list[Cell]]:
    yield [_("Name"), _("Balance"), _("Currency")]
    for party, balance in balances.items():
        yield [party_name(party), balance, currency_name(currency)]
