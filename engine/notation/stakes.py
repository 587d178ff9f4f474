"""Reads and writes a stake or an amount, whose decimal mark may be a point or a comma."""

import re
from decimal import Decimal
from typing import NamedTuple

from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import plain
from engine.notation.limits import MAX_STAKE, STAKE_PLACES
from engine.notation.text import excerpt

_AMBIGUOUS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_UNGROUPED = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<part>[0-9]+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,\s'’])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<part>[0-9]+))?"
)


class _Faults(NamedTuple):
    unreadable: Fault
    ambiguous: Fault
    too_large: Fault


_OF_A_STAKE = _Faults(Fault.BAD_STAKE, Fault.AMBIGUOUS_STAKE, Fault.STAKE_TOO_LARGE)
_OF_AN_AMOUNT = _Faults(Fault.BAD_NUMBER, Fault.AMBIGUOUS_NUMBER, Fault.NUMBER_TOO_LARGE)


def read_stake(text: str) -> Decimal:
    if stake := _read_number(text.strip(), _OF_A_STAKE):
        return stake
    raise Refusal(Fault.BAD_STAKE, text=excerpt(text.strip()))


def read_amount(text: str, most: Decimal | int = MAX_STAKE) -> Decimal:
    """Written like a stake, but it may be zero, and have a sign."""
    text = text.strip()
    if text.startswith(("-", "−", "–")):
        return -_read_number(text[1:], _OF_AN_AMOUNT, most)
    return _read_number(text.removeprefix("+"), _OF_AN_AMOUNT, most)


def write_amount(amount: Decimal) -> str:
    sign = "+" if amount > 0 else "-" if amount < 0 else ""
    return sign + write_stake(abs(amount))


def _read_number(text: str, faults: _Faults, most: Decimal | int = MAX_STAKE) -> Decimal:
    if found := _AMBIGUOUS.fullmatch(text):
        decimal = write_stake(Decimal(f"{found[1]}.{found[2]}"))
        thousands = found[1] + found[2]
        raise Refusal(faults.ambiguous, text=text, thousands=thousands, decimal=decimal)
    found = _UNGROUPED.fullmatch(text) or _GROUPED.fullmatch(text)
    if not (text and found):
        raise Refusal(faults.unreadable, text=excerpt(text))
    whole, part = re.sub(r"\D", "", found["whole"]), found["part"] or ""
    number = Decimal(f"0{whole}.{part}0")
    if number > most or len(part.rstrip("0")) > STAKE_PLACES:
        raise Refusal(faults.too_large, limit=most, places=STAKE_PLACES)
    return Decimal(plain(number))


def write_stake(stake: Decimal) -> str:
    text = plain(stake)
    return text + "0" if _AMBIGUOUS.fullmatch(text) else text
