"""The dates of one file, which all put the day and the month in the same order."""

from collections.abc import Mapping
from datetime import date

from replays.errors import Declined
from tournaments.common.dates import AmbiguousDate, date_readings, read_date
from tournaments.sessions.importing.options import Unclear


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
