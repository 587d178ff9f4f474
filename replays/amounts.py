"""Amounts as people type them. A currency is an ISO 4217 code, or "" for points."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import TypeVar

from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import plain
from engine.notation import stakes
from engine.notation.limits import MAX_STAKE, STAKE_PLACES
from engine.notation.text import excerpt
from engine.spelling import bare
from replays.errors import Declined, in_words
from replays.formats import GROUP, ONE_MARK, currency_of, format_amount, thousands_mark
from replays.language import gettext as _

_Read = TypeVar("_Read")
_LONGEST = 100
_MINUS = "-−–"
_TIMES = {"k": 10**3, "nghin": 10**3, "ngan": 10**3, "tr": 10**6, "trieu": 10**6}
_OTHER_SIGNS = {"VND": {"d", "dong"}, "": {"diem", "point", "points", "pt", "pts"}}
_TYPED = re.compile(
    rf"(?P<sign>[{_MINUS}+]?) ?(?P<before>[^{_MINUS}+\d]*?) ?(?P<late_sign>[{_MINUS}+]?)"
    r"(?P<number>[.,]?[0-9](?:[0-9.,' ]*[0-9])?) ?"
    rf"(?:(?P<times>{'|'.join(_TIMES)})(?![a-z])(?P<rest>[0-9]{{1,3}})?)? ?(?P<after>\D*)"
)


def smallest_unit(currency: str) -> Decimal:
    """What a share of a prize is rounded to."""
    return Decimal(1).scaleb(-_places(currency))


def currency_name(currency: str) -> str:
    return currency or _("Points")


def read_amount(
    value: str | Decimal | int,
    currency: str = "",
    *,
    signed: bool = False,
    most: Decimal | int = MAX_STAKE,
) -> Decimal:
    """Reads `50k`, `50.000 ₫` and whatever `format_amount` writes. Raises `Declined`."""
    text = value.strip() if isinstance(value, str) else stakes.write_amount(Decimal(value))
    amount = _read(text, currency, most)
    if amount < 0 and not signed:
        raise _bad(_("“%(text)s” is below zero. Write the amount without a sign."), text)
    return amount


def read_stake(value: str | Decimal | int, currency: str = "") -> Decimal:
    if (stake := read_amount(value, currency, signed=True)) <= 0:
        with in_words():
            raise Refusal(Fault.BAD_STAKE, text=excerpt(str(value).strip()))
    return stake


def read_notation(read: Callable[[str], _Read], text: str, currency: str) -> _Read:
    """For a line with amounts in it. Its currency may settle what `5.000` is."""
    return read(text) if _places(currency) else stakes.with_thousands(read, text)


def stake_in_notation(value: str | Decimal | int, currency: str) -> str:
    """A typed stake, as a `Stake` tag has it."""
    return stakes.write_stake(read_stake(value, currency))


def _read(text: str, currency: str, most: Decimal | int) -> Decimal:
    found = _TYPED.fullmatch(bare(text)) if len(text) <= _LONGEST else None
    if not found or (found["sign"] and found["late_sign"]):
        raise _unreadable(text)
    if {found["before"], found["after"]} - _signs(currency):
        message = _("“%(text)s” is not an amount in this currency: %(currency)s.")
        raise _bad(message, text, currency=currency_name(currency))
    digits, times = found["number"], _TIMES.get(found["times"], 1)
    if found["rest"]:
        # 1tr5 is a million and a half.
        digits = f"{digits}.{found['rest']}0" if digits.isdigit() else ""
    elif parts := ONE_MARK.fullmatch(digits):
        digits = _settled(parts, text, currency, times)
    try:
        amount = stakes.read_amount(digits, most) * times
    except Refusal as refusal:
        too_large = refusal.remark.phrase is Fault.NUMBER_TOO_LARGE
        raise (_too_large(text, most) if too_large else _unreadable(text)) from None
    if amount > most:
        raise _too_large(text, most)
    is_negative = (found["sign"] or found["late_sign"] or "+") in _MINUS
    return Decimal(plain(-amount if is_negative else amount))


def _settled(parts: re.Match[str], text: str, currency: str, times: int) -> str:
    """`5.000` is thousands where there are no decimals, or where the reader's pages write so."""
    whole, mark, part = parts.groups()
    thousands, decimal = whole + part, f"{whole}.{part}0"
    groups = mark == thousands_mark()
    if times <= _TIMES["k"] and (groups or not _places(currency)):
        return thousands
    if _places(currency) == GROUP and not groups:
        return decimal
    one, other = (stakes.write_stake(Decimal(each) * times) for each in (thousands, decimal))
    message = _("“%(text)s” can be read in two ways. Write %(one)s or %(other)s.")
    raise _bad(message, text, one=one, other=other)


def _signs(currency: str) -> set[str]:
    """What may stand before or after the number."""
    printed = currency_of(currency).symbols.values()
    signs = {bare(sign) for sign in (currency, *printed)}
    short = {sign.lstrip("abcdefghijklmnopqrstuvwxyz") for sign in signs}
    return {"", *signs, *short, *_OTHER_SIGNS.get(currency, ())}


def _places(currency: str) -> int:
    return currency_of(currency).places


def _unreadable(text: str) -> Declined:
    return _bad(_("“%(text)s” is not an amount. Write a number, such as 20, 0.25 or 50k."), text)


def _too_large(text: str, most: Decimal | int) -> Declined:
    message = _("“%(text)s” is past the limit of %(limit)s, with %(places)d decimals.")
    facts = {"text": excerpt(text), "limit": format_amount(Decimal(most)), "places": STAKE_PLACES}
    return Declined("too_large", message % facts)


def _bad(message: str, text: str, **facts: object) -> Declined:
    return Declined("syntax", message % {"text": excerpt(text), **facts})
