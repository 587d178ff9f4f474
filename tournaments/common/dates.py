"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser
from django.utils.translation import gettext as _

from engine.notation.text import excerpt
from engine.spelling import bare
from replays.errors import Declined

_LONGEST = 60
_YEARS = range(1900, 2200)
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_WEEKDAY = re.compile(r"\b(thu ?(hai|ba|tu|nam|sau|bay|[2-7])|t[2-7]|chu nhat|cn)\b")
_VIETNAMESE = re.compile(r"(\d{1,2}),? (?:thang|thg) ?(\d{1,2})[ ,/]+(?:nam )?(\d{4})")
_YEAR_FIRST = re.compile(r"\D*(\d{4}|\d{8})(?!\d)")
_STAND_INS = datetime(2000, 1, 1), datetime(2004, 3, 3)
"""What a text leaves out is taken from one of these, and so shows up as a difference."""


class AmbiguousDate(Declined):
    """Day and month could be swapped. A caller that can ask has both readings here."""

    def __init__(self, text: str, day_first: date, month_first: date) -> None:
        message = _("In “%(text)s”, day and month could be swapped. Write %(one)s or %(other)s.")
        facts = {"text": excerpt(text), "one": day_first, "other": month_first}
        super().__init__("ambiguous_date", message % facts)
        self.day_first, self.month_first = day_first, month_first


def read_date(text: str, *, day_first: bool | None = None) -> date:
    """`day_first` settles `04/03/2023`. A text that can be read in only one way ignores it."""
    first, *others = date_readings(text)
    if others and day_first is None:
        raise AmbiguousDate(text.strip(), first, others[0])
    return others[0] if others and not day_first else first


def date_readings(text: str) -> tuple[date, ...]:
    """One date, or two: with the day first, and with the month first. Nothing is filled in."""
    if _ISO.fullmatch(text):
        # A program may mean any year, such as 9999 for no end.
        with suppress(ValueError):
            return (date.fromisoformat(text),)
    words = _WEEKDAY.sub("", bare(text[: 2 * _LONGEST]))
    words = _VIETNAMESE.sub(r"\3-\2-\1", re.sub(r"\bngay\b", "", words)).strip(" ,()")
    year_first = bool(_YEAR_FIRST.match(words))
    found = (_parsed(words, order) for order in ((False,) if year_first else (True, False)))
    readings = tuple(dict.fromkeys(day for day in found if day and _is_in_order(day, words)))
    if not readings or len(text.strip()) > _LONGEST:
        message = _("“%(text)s” is not a date. Give its day, month and year, such as 2023-12-25.")
        raise Declined("bad_date", message % {"text": excerpt(text.strip())})
    return readings


def _parsed(words: str, day_first: bool) -> date | None:
    try:
        one, other = (
            parser.parse(words, default=each, dayfirst=day_first, ignoretz=True).date()
            for each in _STAND_INS
        )
    except (ValueError, ArithmeticError):
        return None
    return one if one == other and one.year in _YEARS else None


def _is_in_order(day: date, words: str) -> bool:
    """The library tries any order to make a date, and so reads 32/1/23 as a day in 2032."""
    if not (found := re.search(r"(?<![\d:])(\d+)[-./ ]+(\d+)[-./ ]+(\d+)(?![\d:])", words)):
        return not re.fullmatch(r"\d{1,7}", words)
    first, second, third = map(int, found.groups())
    if first == day.year:
        return (second, third) == (day.month, day.day)
    return {first, second} == {day.day, day.month}
