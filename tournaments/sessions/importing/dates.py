"""The dates of one file, which all put the day and the month in the same order."""

import re
from collections.abc import Mapping
from datetime import date
from itertools import pairwise

from django.utils.translation import gettext as _

from engine.spelling import bare
from replays.errors import Declined
from tournaments.common.dates import AmbiguousDate, date_readings, read_date
from tournaments.sessions.importing.options import Options, Unclear

MONTH = (
    "(?:jan|feb)(?:r?uary)?|march|mar|april|apr|may|june?|july?|aug(?:ust)?|sept?|oct|nov|dec"
    "|(?:septem|octo|novem|decem)ber"
)
DAY_AND_MONTH = re.compile(
    rf"(?<![\d/.-])\b(?:\d\d?(?:/| thang )\d\d?|(?:(?<=toi )|(?<=ngay ))\d\d?[-.]\d\d?"
    rf"|\d\d?[ -](?:{MONTH})|(?:{MONTH}) \d\d?)\b(?![-/.]\d|,? (?:nam )?\d{{4}})"
)
"""To be sought in text without accents, as is the next."""
PART_OF_A_DATE = re.compile(
    rf"{DAY_AND_MONTH.pattern}|(?<!\d)(?:19|20)\d\d(?!\d)|\bthang \d|\d[-/.]\d+[-/.]\d"
)
_NEARLY_A_YEAR = 300


def grid_dates(texts: Mapping[int, str], options: Options) -> dict[int, date]:
    """Those that have no year take the one that the organiser gives."""
    whole = dict(texts)
    for line, text in texts.items():
        if found := re.fullmatch(r"\d\d?[-.]\d\d?", text) or DAY_AND_MONTH.search(bare(text)):
            if options.year is None:
                message = _("“%s” has no year. Give the year.") % found[0]
                raise Unclear("no_year", message, line=line, ask="year")
            mark = next((mark for mark in "/-." if mark in found[0]), " ")
            whole[line] = f"{found[0]}{mark}{options.year}"
    days = read_dates(whole, options.day_first, "skip")
    for pair in pairwise(days):
        filled_in = [line for line in pair if whole[line] != texts[line]]
        if filled_in and abs(days[pair[1]] - days[pair[0]]).days > _NEARLY_A_YEAR:
            message = _("These dates seem to run into another year. Write their years in the file.")
            raise Unclear("bad_date", message, line=filled_in[-1], ask="year")
    return days


def read_dates(texts: Mapping[int, str], day_first: bool | None, ask: str) -> dict[int, date]:
    """By line. One that can be read in only one way settles the rest."""
    line, orders = 0, set()
    try:
        for line, text in texts.items():  # noqa: B007 - a refusal names the line
            day, *others = date_readings(text)
            first = text.lstrip("0")[:2]
            if not others and day.day > 12 and text[:1].isdigit() and not text[:4].isdigit():
                orders.add(first == str(day.day))
        if day_first is None and len(orders) == 1:
            (day_first,) = orders
        dates = {}
        for line, text in texts.items():
            dates[line] = read_date(text, day_first=day_first)
    except AmbiguousDate as doubt:
        raise Unclear(doubt.code, doubt.message, line=line, ask="day_first") from None
    except Declined as declined:
        raise Unclear(declined.code, declined.message, line=line, ask=ask) from None
    return dates
