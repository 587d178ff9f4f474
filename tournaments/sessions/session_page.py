"""A session's page. Every second it sends the version that it shows, and gets what is new."""

from threading import Lock
from typing import Any

from cachetools import TTLCache, cached
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django_htmx.http import retarget

from replays.reading import summaries
from replays.reading.games import last_game
from replays.reading.rows import is_all_in_points
from replays.records import StoredGame
from replays.screens.summary import facts_html
from replays.store.roster import LogRoster
from replays.upkeep.verification import fingerprint
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common import versions
from tournaments.common.views import number_in
from tournaments.sessions.home import home_of
from tournaments.sessions.sheet import sheet_html
from tournaments.tables.board import state_to_show

_KEPT_SECONDS = 5
"""Long enough for every spectator of a table to ask."""


@at_table(Access.WATCH)
def session(request: HttpRequest, visit: Visit) -> HttpResponse:
    log, seen = visit.session.log, versions.seen(request)
    version = versions.of_session(visit.session)
    if versions.is_shown(request, version):
        return HttpResponse(status=204)
    if seen is None:
        context = _everything(request, visit, last_game(log), LogRoster(log))
        return render(request, "tournaments/sessions/session.html", context)
    only_plays = versions.differs_only_in_plays(visit.session, seen)
    html = _news(request, visit, only_plays=only_plays)
    return retarget(HttpResponse(html), "#now" if only_plays else "#live")


def _key(request: HttpRequest, visit: Visit, *, only_plays: bool) -> tuple[object, ...]:
    version = versions.of_session(visit.session)
    return version, only_plays, visit.access, get_language(), _page(request)


@cached(TTLCache(300, _KEPT_SECONDS), key=_key, lock=Lock())
def _news(request: HttpRequest, visit: Visit, *, only_plays: bool) -> str:
    last, roster = last_game(visit.session.log), LogRoster(visit.session.log)
    if only_plays:
        return render_to_string("tournaments/sessions/now.html", _now(request, visit, last, roster))
    context = _everything(request, visit, last, roster)
    return render_to_string("tournaments/sessions/live.html", context, request)


def _now(request: HttpRequest, visit: Visit, last: StoredGame, roster: LogRoster) -> dict[str, Any]:
    session = visit.session
    state = state_to_show(session)
    return {
        "visit": visit,
        "session": session,
        "poll": f"{request.path}?version={versions.of_session(session)}&page={_page(request)}",
        "now": summaries.table_now(last, roster.wording),
        "next_number": last.number + last.over,
        "table": state and state.table,
        "done": state and state.done_in_words,
    }


def _everything(
    request: HttpRequest, visit: Visit, last: StoredGame, roster: LogRoster
) -> dict[str, Any]:
    session, log = visit.session, visit.session.log
    now = _now(request, visit, last, roster)
    unplayed = last.number == 1 and not last.over
    setup = now["now"].setup
    rules_page = reverse("rule-sheet", args=[setup.rules])
    no_money = unplayed or (setup.rules.in_points and is_all_in_points(log))
    return now | {
        "may_settle": visit.may_record
        and session.for_stakes
        and not (session.set_aside or session.settled or no_money),
        "fingerprint": log.closed and fingerprint(log),
        "facts": facts_html(log, session.date, setup, home_of(session), rules_page),
        "sheet": sheet_html(visit, _page(request), last, roster),
    }


def _page(request: HttpRequest) -> int:
    return number_in(request, "page") or 1
