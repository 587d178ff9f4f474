"""An evening's own page, with its score sheet, and its audit."""

from markupsafe import Markup

from replays.pocket.evening import Evening
from replays.pocket.home import home_of
from replays.pocket.messages import NOT_FOUND, Answer, Request, as_html, last_values
from replays.reading.summaries import table_now
from replays.screens.audit import audit_html
from replays.screens.environment import render
from replays.screens.sheet import draw_sheet
from replays.screens.summary import facts_html
from replays.store.roster import LogRoster

_MOST_DIGITS = 9


def evening_page(request: Request, evening: Evening) -> Answer:
    last, home = evening.last_game(), home_of(request, evening)
    now, page = table_now(last, LogRoster(evening).wording), last_values(request.query).get("page")
    number = int(page) if page and page.isdecimal() and len(page) <= _MOST_DIGITS else 1
    html = render(
        "evening",
        home=home,
        facts=facts_html(evening, evening.date, now.setup, home),
        now=now,
        number=last.number + last.over,
        read_only=evening.read_only,
        sheet=sheet_html(request, evening, number),
    )
    return as_html(html)


def sheet_html(request: Request, evening: Evening, page: int = 1) -> Markup:
    last, home = evening.last_game(), home_of(request, evening)
    return draw_sheet(last, LogRoster(evening), home, may_mend=not evening.read_only, page=page)


def audit(request: Request, evening: Evening, number: int | None = None) -> Answer:
    if not (games := evening.games if number is None else evening.games_between(number, number)):
        return NOT_FOUND
    html = audit_html(
        evening,
        games,
        home_of(request, evening),
        hide_cards=True,
        may_mend=not evening.read_only,
        may_referee=True,
        one_game=number is not None,
    )
    return as_html(html)
