"""Checking a tournament's settings, and putting them in the form that is stored."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any
from zoneinfo import available_timezones

from babel.numbers import is_currency
from django.utils.translation import gettext as _

from engine.notation.stakes import write_stake
from engine.notation.text import clean, excerpt
from engine.rules.rule_set import Rules
from replays.amounts import read_amount, read_stake, smallest_unit
from replays.errors import Declined, in_words
from replays.formats import format_amount
from tournaments.common.limits import FULL_TABLE, MAX_POINTS, MAX_PRIZES, SMALLEST_TABLE
from tournaments.models import TieBreak, Tournament
from tournaments.models.tournaments import usual_place_points


def checked_options(tournament: Tournament, options: dict[str, Any]) -> dict[str, Any]:
    with in_words():
        options = {n: _CHECKS[n](value) if n in _CHECKS else value for n, value in options.items()}
    options |= {"place_points": _place_points(tournament, options)}
    currency = options.get("currency", tournament.currency)
    options |= {n: read(options[n], currency) for n, read in _AMOUNTS.items() if n in options}
    fee, prizes = (options.get(name, getattr(tournament, name)) for name in ("entry_fee", "prizes"))
    unit = smallest_unit(currency)
    for amount in (fee, *(Decimal(prize) for prize in prizes if not prize.endswith("%"))):
        if amount % unit:
            message = _("Fees and prizes go in steps of %(unit)s, which %(amount)s does not.")
            facts = {"unit": format_amount(unit, currency), "amount": amount}
            raise Declined("invalid", message % facts)
    return options


def read_name(text: str) -> str:
    if not (name := clean(text)):
        raise Declined("invalid", _("A tournament needs a name."))
    return name


def read_fee(value: str | Decimal, currency: str) -> Decimal:
    return read_amount(value or 0, currency)


def _time_zone(name: str) -> str:
    if name not in available_timezones():
        raise Declined("invalid", _("“%(text)s” is not a time zone.") % {"text": excerpt(name)})
    return name


def _currency(code: str) -> str:
    if code and not is_currency(code):
        raise Declined("invalid", _("“%(text)s” is not a currency.") % {"text": excerpt(code)})
    return code


def _table_size(size: int) -> int:
    if not SMALLEST_TABLE <= size <= FULL_TABLE:
        raise Declined("invalid", _("A table seats 2, 3 or 4 players."))
    return size


def _place_points(tournament: Tournament, options: dict[str, Any]) -> list[int]:
    """Points that nobody has chosen follow the size of the table."""
    size, points = options.get("table_size", tournament.table_size), tournament.place_points
    if size != tournament.table_size and points == usual_place_points(tournament.table_size):
        points = usual_place_points(size)
    points = list(options.get("place_points", points))
    falling = points == sorted(points, reverse=True) and len(set(points)) > 1
    if len(points) not in (size, FULL_TABLE) or not falling or max(map(abs, points)) > MAX_POINTS:
        message = _("Give the points for %(count)d places, from most to fewest.")
        raise Declined("invalid", message % {"count": size})
    return points


def _tie_breaks(names: Sequence[str]) -> list[str]:
    if len(set(names)) < len(names) or not set(names) <= set(TieBreak.values):
        raise Declined("invalid", _("Name each tie-break at most once."))
    return list(names)


def read_prizes(prizes: Sequence[str], currency: str) -> list[str]:
    if len(prizes) > MAX_PRIZES:
        raise Declined("too_large", _("There can be %(limit)d prizes.") % {"limit": MAX_PRIZES})
    read = [_prize(prize.strip(), currency) for prize in prizes]
    if sum(number for number, is_share in read if is_share) > 100:
        raise Declined("invalid", _("The prizes add up to more than all of the fees."))
    return [write_stake(number) + "%" * is_share for number, is_share in read]


def _prize(text: str, currency: str) -> tuple[Decimal, bool]:
    """Its number, and whether that is a share."""
    if not text.endswith("%"):
        return read_amount(text, currency), False
    # No share is in the thousands, so 33,333% has decimals.
    return read_amount(re.sub(r"[.,][0-9]{3}$", r"\g<0>0", text[:-1].rstrip())), True


_AMOUNTS: dict[str, Callable[[Any, str], Any]] = {
    "stake": read_stake,
    "entry_fee": read_fee,
    "prizes": read_prizes,
}
_CHECKS: dict[str, Callable[[Any], Any]] = {
    "name": read_name,
    "rules": lambda text: str(Rules.parse(text)),
    "time_zone": _time_zone,
    "currency": _currency,
    "table_size": _table_size,
    "tie_breaks": _tie_breaks,
}
