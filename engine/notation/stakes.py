"""Reads and writes a stake, whose decimal mark may be a point or a comma."""

import re
from decimal import Decimal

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


def read_stake(text: str) -> Decimal:
    text = text.strip()
    if found := _AMBIGUOUS.fullmatch(text):
        decimal = write_stake(Decimal(f"{found[1]}.{found[2]}"))
        thousands = found[1] + found[2]
        raise Refusal(Fault.AMBIGUOUS_STAKE, text=text, thousands=thousands, decimal=decimal)
    found = _UNGROUPED.fullmatch(text) or _GROUPED.fullmatch(text)
    whole, part = (re.sub(r"\D", "", found["whole"]), found["part"] or "") if found else ("", "")
    stake = Decimal(f"0{whole}.{part}0")
    if not stake:
        raise Refusal(Fault.BAD_STAKE, text=excerpt(text))
    if stake > MAX_STAKE or len(part.rstrip("0")) > STAKE_PLACES:
        raise Refusal(Fault.STAKE_TOO_LARGE, limit=MAX_STAKE, places=STAKE_PLACES)
    return Decimal(plain(stake))


def write_stake(stake: Decimal) -> str:
    text = plain(stake)
    return text + "0" if _AMBIGUOUS.fullmatch(text) else text
