"""Amounts and dates as the reader's language writes them.

A currency is an ISO 4217 code, or "" for points.
"""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from engine.messages.wording import plain
from replays.language import get_language

ONE_MARK = re.compile(r"([1-9][0-9]{0,2})([.,])([0-9]{3})")
"""Five thousand to some, and five to others."""
GROUP = 3
_MONTHS = "Jan. Feb. March April May June July Aug. Sept. Oct. Nov. Dec."


class Currency(NamedTuple):
    places: int
    symbols: Mapping[str, str]
    """By language. Where there is none, its code serves."""


class _Style(NamedTuple):
    marks: str
    """Of thousands, and of decimals."""
    money: str
    date: str
    moment: str


_STYLES = {
    "en": _Style(",.", "{symbol}{number}", "{month} {day.day}, {day.year:04}", "{date}, {time}"),
    "vi": _Style(".,", "{number}\u00a0{symbol}", "{day:%d/%m}/{day.year:04}", "{at:%H:%M}, {date}"),
}
_POINTS = Currency(2, {})
COMMON_CURRENCIES = {
    "VND": Currency(0, {"en": "₫", "vi": "₫"}),
    "USD": Currency(2, {"en": "$", "vi": "US$"}),
    "EUR": Currency(2, {"en": "€", "vi": "€"}),
    "GBP": Currency(2, {"en": "£", "vi": "£"}),
    "AUD": Currency(2, {"en": "A$", "vi": "AU$"}),
    "CAD": Currency(2, {"en": "CA$", "vi": "CA$"}),
    "JPY": Currency(0, {"en": "¥", "vi": "¥"}),
    "KRW": Currency(0, {"en": "₩", "vi": "₩"}),
}
"""All that the phone app knows. A table of every currency would outweigh the rest of it."""
_look_up: Callable[[str], Currency | None] = COMMON_CURRENCIES.get


def use_currencies(look_up: Callable[[str], Currency]) -> None:
    global _look_up
    _look_up = look_up


def currency_of(code: str) -> Currency:
    return (_look_up(code) if code else None) or _POINTS


def format_amount(amount: Decimal, currency: str = "") -> str:
    """Nothing is rounded, so half a đồng still shows."""
    style, digits, (places, symbols) = _style(), plain(abs(amount)), currency_of(currency)
    # As in the notation, a fourth decimal keeps 1.125 from being read as thousands.
    fourth = places != GROUP and bool(ONE_MARK.fullmatch(digits))
    decimals = max(len(digits.partition(".")[2]) + fourth, places if currency else 0)
    text = f"{Decimal(digits):,.{decimals}f}".translate(str.maketrans(",.", style.marks))
    if currency:
        text = style.money.format(number=text, symbol=symbols.get(get_language(), currency))
    return f"-{text}" if amount < 0 else text


def format_date(day: date) -> str:
    return _style().date.format(day=day, month=_MONTHS.split()[day.month - 1])


def format_moment(at: datetime) -> str:
    minutes = f":{at.minute:02}" if at.minute else ""
    time = f"{at.hour % 12 or 12}{minutes} {'a.m.' if at.hour < 12 else 'p.m.'}"
    time = {"12 a.m.": "midnight", "12 p.m.": "noon"}.get(time, time)
    return _style().moment.format(at=at, date=format_date(at), time=time)


def thousands_mark() -> str:
    return _style().marks[0]


def _style() -> _Style:
    return _STYLES.get(get_language(), _STYLES["en"])
