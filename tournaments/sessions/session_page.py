"""A session's page. Every second it sends the `seq` that it shows, and gets what is new."""

from typing import Any

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django_htmx.http import retarget

from replays.models import Game
from replays.reading import summaries
from replays.reading.games import last_game, only_moves_since
from replays.reading.panels import result_panel
from replays.reading.verification import fingerprint
from replays.rotation.next_game import describe
from replays.rotation.styles import Rotation
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.common.live_pages import is_refreshed
from tournaments.common.views import number_in, page_of
from tournaments.tables import checks
from tournaments.tables.board import state_at

_KEPT_SECONDS = 5
"""Long enough for every spectator of a table to ask."""


@at_table(Access.WATCH)
def session(request: HttpRequest, visit: Visit) -> HttpResponse:
    log, seen = visit.session.log, number_in(request, "seen")
    if seen == log.seq and not is_refreshed(request, visit.session):
        return HttpResponse(status=204)
    if seen is None:
        context = _everything(request, visit, last_game(log), LogRoster(log))
        return render(request, "tournaments/sessions/session.html", context)
    asked = [
        log.head,
        visit.session.revision,
        seen,
        visit.access,
        get_language(),
        request.get_full_path(),
    ]
    key = make_template_fragment_key("news", asked)
    if (news := cache.get(key)) is None:
        cache.set(key, news := _news(request, visit, seen), _KEPT_SECONDS)
    target, html = news
    return retarget(HttpResponse(html), target)


def _news(request: HttpRequest, visit: Visit, seen: int) -> tuple[str, str]:
    """Which part to replace, and with what. Most lines change only the game in progress."""
    log = visit.session.log
    last, roster = last_game(log), LogRoster(log)
    if last.over or is_refreshed(request, visit.session) or not only_moves_since(last, seen):
        context = _everything(request, visit, last, roster)
        return "#live", render_to_string("tournaments/sessions/live.html", context, request)
    context = _now(request, visit, last, roster)
    return "#now", render_to_string("tournaments/sessions/now.html", context)


def _now(request: HttpRequest, visit: Visit, last: Game, roster: LogRoster) -> dict[str, Any]:
    session, log = visit.session, visit.session.log
    return {
        "visit": visit,
        "session": session,
        "poll": f"{request.path}?seen={log.seq}&revision={session.revision}&page={_page(request)}",
        "now": summaries.table_now(last, roster.wording),
        "next_number": last.number + last.over,
        "done": (state := state_at(session)) and state.done_in_words,
        "fingerprint": log.closed and fingerprint(log),
    }


def _everything(
    request: HttpRequest, visit: Visit, last: Game, roster: LogRoster
) -> dict[str, Any]:
    log = visit.session.log
    page = page_of(request, log.games.filter(over=True).order_by("-number"), 20)
    return _now(request, visit, last, roster) | {
        "table": checks.table_of(visit.session),
        "setup": load_carry(last.end).setup,
        "rotation": log.rotation and describe(Rotation.parse(log.rotation)),
        "totals": summaries.totals(last, roster.wording),
        "page": page,
        "results": [
            result_panel(
                "tournaments/sessions/result.html",
                game,
                roster,
                session_id=visit.session.pk,
                may_referee=visit.may_referee,
                newest=index == 0,
            )
            for index, game in enumerate(page)
        ],
    }


def _page(request: HttpRequest) -> int:
    return number_in(request, "page") or 1
