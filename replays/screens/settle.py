"""Settle up: the transfers that clear an evening or a club, each with its button."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from markupsafe import Markup

from replays.screens.environment import render


class TransferRow(NamedTuple):
    payer: str
    payee: str | None
    """None is the club."""
    amount: Decimal
    paid: bool
    sends: Mapping[str, object] | None
    """What its button sends, if it has one: to mark it as paid, or to take that back."""


class Settling(NamedTuple):
    rows: Sequence[TransferRow]
    """Those of one page."""
    unpaid: int
    """On all the pages."""
    currency: str
    may_mark: bool
    one_evening: bool = True
    for_stakes: bool = True


def settle_html(settling: Settling, *, action: str, token: str = "", pages: str = "") -> Markup:
    """`token` goes in each form, and `pages` under the list. Both are HTML."""
    return render("settle", **settling._asdict(), action=action, token=token, pages=pages)
