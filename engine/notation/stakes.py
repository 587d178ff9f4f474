"""Reads and writes a stake or an amount, whose decimal mark may be a point or a comma."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple, TypeVar

from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import plain
from engine.notation.limits import MAX_STAKE, STAKE_PLACES
from engine.notation.text import excerpt

_Read = TypeVar("_Read")
_AMBIGUOUS = re.compile(r"([1-9][0-9]{0,2})[.,]([0-9]{3})")
_UNGROUPED = re.compile(r"(?P<whole>[0-9]*)(?:[.,](?P<part>[0-9]+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[.,\s'’])[0-9]{3}(?:(?P=gap)[0-9]{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<part>[0-9]+))?"
)
_WITH_K = re.compile(r"([0-9][0-9.,]*) ?[kK]")


class _Faults(NamedTuple):
    unreadable: Fault
    ambiguous: Fault
    too_large: Fault


_OF_A_STAKE = _Faults(Fault.BAD_STAKE, Fault.AMBIGUOUS_STAKE, Fault.STAKE_TOO_LARGE)
_OF_AN_AMOUNT = _Faults(Fault.BAD_NUMBER, Fault.AMBIGUOUS_NUMBER, Fault.NUMBER_TOO_LARGE)
_OF_A_NUMBER = {*_OF_A_STAKE[:2], *_OF_AN_AMOUNT[:2]}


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


def with_thousands(read: Callable[[str], _Read], text: str) -> _Read:
    """Reads a line of a table whose currency has no decimals, where `5.000` and `5k` are 5000."""
    while True:
        try:
            return read(text)
        except Refusal as refusal:
            if refusal.fault not in _OF_A_NUMBER:
                raise
            typed = refusal.remark.facts["text"]
            place = re.search(rf"(?<![0-9])(?<![0-9][.,]){re.escape(typed)}(?![.,]?[0-9])", text)
            if not (place and (number := _in_thousands(typed))):
                raise
            text = f"{text[: place.start()]}{number}{text[place.end() :]}"


def _in_thousands(typed: str) -> str | None:
    if found := _AMBIGUOUS.fullmatch(typed):
        return found[1] + found[2]
    if found := _WITH_K.fullmatch(typed):
        return write_stake(with_thousands(read_amount, found[1]) * 1000)
    return None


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
