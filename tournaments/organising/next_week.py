"""The likely date and name of the event that follows another."""

import re
from datetime import date, timedelta

_MOST_LETTERS = 120
_COUNT = r"[0-9]{1,3}(?![\w%]|[/.:-][0-9])"
_COUNTS = [
    re.compile(
        rf"(?:\b(?:week|wk|night|round|no|tu[aầ]n|v[oò]ng|bu[oổ]i|đêm|l[aầ]n|k[yỳì]|s[oố])"
        rf"(?: th[uứ])?\.? ?|#)({_COUNT})",
        re.IGNORECASE,
    ),
    # “Thứ 7” is Saturday, and “tháng 3” is March.
    re.compile(rf"(?<![\w/.:-])(?<!th[uứ] )(?<!th[aá]ng )(?<!top )({_COUNT})", re.IGNORECASE),
]
"""The number that counts the events, from the surest sign of it to the least sure."""
_DAYS = (
    "{0:%Y-%m-%d}",
    "{0:%d/%m/%Y}",
    "{0.day}/{0.month}/{0.year}",
    "{0.month}/{0.day}/{0.year}",
    "{0:%d/%m}",
    "{0.day}/{0.month}",
    "{0.month}/{0.day}",
)


def next_date(last: date, today: date) -> date:
    """The next such weekday that is not past."""
    weeks = max(1, -((last - today).days // 7))
    return last + min(timedelta(weeks=weeks), date.max - last)


def next_name(name: str, last: date, coming: date) -> str:
    """“Week 2” is followed by “Week 3”, and a date in the name moves on too."""
    dated = _with_date(name, last, coming)
    for pattern in _COUNTS[:1] if dated else _COUNTS:
        if found := list(pattern.finditer(text := dated or name)):
            start, end = found[-1].span(1)
            number = str(int(text[start:end]) + 1).zfill(end - start)
            return _fitted(text[:start], number + text[end:])
    return _fitted(dated, "") if dated else _fitted(name, " (2)")


def _with_date(name: str, last: date, coming: date) -> str:
    """Nothing if the name does not hold its day."""
    for day in _DAYS:
        dated, found = re.subn(rf"(?<![\d/]){day.format(last)}(?![\d/])", day.format(coming), name)
        if found:
            return dated
    return ""


def _fitted(start: str, end: str) -> str:
    return (start[: max(_MOST_LETTERS - len(end), 0)] + end)[:_MOST_LETTERS]
