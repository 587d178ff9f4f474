"""The ledger as the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from tournaments.common.amounts import currency_name
from tournaments.common.spreadsheets import Cell
from tournaments.money.accounts import Line
from tournaments.money.ledger import Balances
from tournaments.money.sources import party_name


def balance_rows(balances: Balances, currency: str) -> Iterator[list[Cell]]:
    yield [_("Name"), _("Balance"), _("Currency")]
    for party, balance in balances.items():
        yield [party_name(party), balance, currency_name(currency)]


def account_rows(lines: Iterable[Line]) -> Iterator[list[Cell]]:
    yield [_("Date"), _("For"), _("Amount"), _("Balance"), _("Currency"), _("Amount withdrawn")]
    for line in lines:
        withdrawn = line.amount if line.withdrawn else None
        currency = currency_name(line.currency)
        yield [line.date, line.title, line.change, line.balance, currency, withdrawn]
