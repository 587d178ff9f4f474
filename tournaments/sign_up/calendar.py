"""A tournament as a calendar file, in the format of RFC 5545."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from tournaments.common.downloads import attachment
from tournaments.common.views import public_url
from tournaments.models import SignUpPage

_LONGEST_LINE = 75
"""In octets, without its line break."""
_ESCAPES = str.maketrans({"\\": "\\\\", ";": "\\;", ",": "\\,", "\n": "\\n"})


def calendar_file(request: HttpRequest, page: SignUpPage) -> HttpResponse:
    text = calendar_text(page, public_url(request, page.get_absolute_url()))
    return attachment(text, page.tournament.name, "ics", "text/calendar; charset=utf-8")


def calendar_text(page: SignUpPage, address: str) -> str:
    """It holds no private link, since a calendar may be shared."""
    texts = {
        "SUMMARY": page.tournament.name,
        "LOCATION": page.venue,
        "DESCRIPTION": f"{page.details}\n\n{address}".strip(),
    }
    lines = [
        "BEGIN:VCALENDAR",
        "VERSION:2.0",
        "PRODID:-//tienlen//Sign-up//EN",
        "BEGIN:VEVENT",
        f"UID:{page.uid}",
        f"DTSTAMP:{_in_utc(timezone.now())}",
        *_when(page),
        *(f"{name}:{text.translate(_ESCAPES)}" for name, text in texts.items() if text),
        f"URL:{address}",
        "END:VEVENT",
        "END:VCALENDAR",
    ]
    return "".join(f"{part}\r\n" for line in lines for part in _folded(line))


def _when(page: SignUpPage) -> list[str]:
    """A time in UTC needs no definition of its zone. A date alone lasts the whole day."""
    day, zone = page.tournament.date, ZoneInfo(page.tournament.time_zone)
    if page.starts is not None:
        with suppress(OverflowError):  # A program may give the first or the last of all dates.
            start = _in_utc(datetime.combine(day, page.starts, zone))
            if page.ends is None:
                return [f"DTSTART:{start}"]
            last_day = day + timedelta(days=page.ends <= page.starts)
            end = _in_utc(datetime.combine(last_day, page.ends, zone))
            # A start in the hour that the clocks skip can come out later than the end.
            return [f"DTSTART:{start}", *([f"DTEND:{end}"] if end > start else [])]
    return [f"DTSTART;VALUE=DATE:{day.year:04}{day:%m%d}"]


def _in_utc(moment: datetime) -> str:
    moment = moment.astimezone(UTC)
    return f"{moment.year:04}{moment:%m%dT%H%M%S}Z"


def _folded(line: str) -> Iterator[str]:
    """Never inside a character. Each later part begins with a space."""
    part = ""
    for character in line:
        if len((part + character).encode()) > _LONGEST_LINE:
            yield part
            part = " "
        part += character
    yield part
