"""The lines behind one party's balance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from replays.amounts import currency_name
from replays.fields import AmountSum
from replays.prepared import Argument, prepared
from tournaments.common.spreadsheets import Cell
from tournaments.models import Payment, Player
from tournaments.models.titles import session_title
from tournaments.money.sources import party_name, priced_entries, staked_attendances
from tournaments.statistics.tallies import games_for_points, games_played, net_payout


@dataclass(slots=True)
class Line:
    kind: Literal["games", "fee", "prize", "paid", "received"]
    source: int
    """The session, tournament or payment."""
    name: str
    """Of the session, the tournament or the other party."""
    date: date
    currency: str
    amount: Decimal
    games: int = 0
    withdrawn: bool = False
    balance: Decimal = Decimal(0)
    """After this line."""

    @property
    def change(self) -> Decimal:
        return Decimal(0) if self.withdrawn else self.amount

    @property
    def title(self) -> str:
        titles = {
            "games": ngettext("%(name)s, %(games)d game", "%(name)s, %(games)d games", self.games),
            "fee": _("%(name)s, entry"),
            "prize": _("%(name)s, prize money"),
            "paid": _("Paid to: %(name)s"),
            "received": _("Received from: %(name)s"),
        }
        name = session_title(self.name) if self.kind == "games" else self.name
        return titles[self.kind] % {"name": name, "games": self.games}


def accounts_of(party: Player | None, *, own: bool = False) -> dict[str, list[Line]]:
    """The lines in each currency, oldest first. None is the club.

    A player's `own` view lacks a prize for as long as its tournament's standings are hidden.
    """
    lines = [*_sessions(party), *_tournaments(party, own), *_payments(party)]
    accounts: dict[str, list[Line]] = defaultdict(list)
    for line in sorted(lines, key=lambda line: line.date):
        account = accounts[line.currency]
        line.balance = line.change + (account[-1].balance if account else 0)
        account.append(line)
    return dict(sorted(accounts.items()))


def balances_of(player: Player) -> dict[str, Decimal]:
    """By currency, as the player is shown them. A positive balance is owed to the player."""
    accounts = accounts_of(player, own=True)
    return {currency: lines[-1].balance for currency, lines in accounts.items()}


def _sessions(party: Player | None) -> Iterator[Line]:
    if party is None:
        return
    for pk, name, day, currency, net, games in _attended(party.pk):
        if games or net:
            yield Line("games", pk, name, day, currency, net, games)


def _tournaments(party: Player | None, own: bool) -> Iterator[Line]:
    sums, sign = (_priced_of(party.pk), 1) if party else (list(_priced()), -1)
    for pk, name, day, currency, hidden, fees, prizes in sums:
        if fees:
            yield Line("fee", pk, name, day, currency, -sign * fees)
        if prizes and not (own and hidden):
            yield Line("prize", pk, name, day, currency, sign * prizes)


def _payments(party: Player | None) -> Iterator[Line]:
    for each in _paid_of(party.pk) if party else _paid(None):
        facts = each.date, each.currency
        withdrawn = each.withdrawn_at is not None
        if each.payer == party:
            yield Line("paid", each.pk, party_name(each.payee), *facts, each.amount, 0, withdrawn)
        if each.payee == party:
            name = party_name(each.payer)
            yield Line("received", each.pk, name, *facts, -each.amount, 0, withdrawn)


@prepared
def _attended(player: Argument) -> QuerySet[Any, Any]:
    attended = staked_attendances().filter(player=player).order_by("session_id")
    columns = "session", "session__name", "session__date", "session__currency"
    return attended.values_list(*columns, net_payout(), games_played() - games_for_points())


def _priced(**whose: Argument) -> QuerySet[Any, Any]:
    columns = "tournament", "tournament__name", "tournament__date", "tournament__currency"
    entries = priced_entries().filter(**whose).values_list(*columns, "tournament__standings_hidden")
    return entries.annotate(AmountSum("fee"), AmountSum("prize")).order_by("tournament_id")


def _paid(party: Argument | None) -> QuerySet[Payment]:
    payments = Payment.objects.filter(Q(payer=party) | Q(payee=party)).order_by("pk")
    return payments.select_related("payer", "payee")


_priced_of = prepared(lambda player: _priced(player=player))
_paid_of = prepared(_paid)


def account_rows(lines: Iterable[Line]) -> Iterator[list[Cell]]:
    yield [_("Date"), _("For"), _("Amount"), _("Balance"), _("Currency"), _("Amount withdrawn")]
    for line in lines:
        withdrawn = line.amount if line.withdrawn else None
        currency = currency_name(line.currency)
        yield [line.date, line.title, line.change, line.balance, currency, withdrawn]
