"""The recorder: a page with nothing private in it, which a phone can keep, and two JSON calls."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from engine.cards import DECK
from engine.scoring.report import Json
from replays.reading.games import last_game
from replays.recorder.answers import answer_tap, news_since, table_state
from replays.recorder.pad import without_the_rules
from replays.records import StoredGame
from replays.store.roster import LogRoster
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.accounts.visibility import remember_link
from tournaments.common import versions
from tournaments.sessions.scorekeeper import ClubScorekeeper, undoable
from tournaments.sessions.sheet import sheet_html
from tournaments.tables.board import state_to_show

_AN_EVENING = 12 * 60 * 60


@at_table(Access.RECORD)
@cache_control(private=True, max_age=_AN_EVENING)
def recorder(request: HttpRequest, visit: Visit) -> HttpResponse:
    # A service worker reaches only the pages at or below its own address.
    if "worker" in request.GET:
        return render(request, "tournaments/recorder/worker.js", content_type="text/javascript")
    # The phone files its unsent taps under this, which no other club's log shares.
    identity = visit.session.log.events.get(seq=1).hash[:12]
    context = {"session": visit.session, "deck": DECK, "identity": identity}
    return render(request, "tournaments/recorder/recorder.html", context)


@at_table(Access.RECORD)
@never_cache
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.link:
        remember_link(request, visit.link)
    if versions.is_shown(request, versions.of_session(visit.session)):
        return HttpResponse(status=204)
    news = news_since(visit.session.log, request.GET.get("seen", ""))
    return JsonResponse({"news": news} | _shown(request, visit, request.GET))


@at_table(Access.RECORD)
@require_POST
def taps(request: HttpRequest, visit: Visit) -> HttpResponse:
    keeper = ClubScorekeeper(
        visit.session, visit.author, by_official=visit.may_referee, may_seat=visit.may_seat
    )
    status, answer = answer_tap(keeper, request.POST.dict())
    if status != 400:
        answer |= _shown(request, visit, request.POST)
    return JsonResponse(answer, status=status)


def _shown(request: HttpRequest, visit: Visit, asked: QueryDict) -> Json:
    """The table's state. The phone says which version and sheet it has, and is spared the rest."""
    # `seq` is read before the game, so a race can only make this phone look behind, never ahead.
    session = visit.session
    roster, last = LogRoster(session.log), last_game(session.log)
    shown = {"state": _state(request, visit, last, roster, asked)}
    may = {"mend": visit.may_mend, "seat": visit.may_seat, "share": session.phone_may_mend}
    tag = f"{session.revision}-{get_language()}-{visit.may_mend:d}{visit.may_seat:d}"
    if asked.get("sheet") not in (None, tag):
        html = sheet_html(visit, last=last, roster=roster)
        shown["sheet"] = {"tag": tag, "html": html, "may": may}
    elif "sheet" in asked and versions.differs_only_in_plays(session, asked.get("version", "")):
        shown["state"] = without_the_rules(shown["state"])
    return shown


def _state(
    request: HttpRequest, visit: Visit, last: StoredGame, roster: LogRoster, asked: QueryDict
) -> Json:
    table = state_to_show(visit.session)
    done = table.done_in_words if table else ""
    round_over = table and table.table.round.has_ended and not visit.may_referee
    deadline = table.deadline if table and not done else None
    last_tap = partial(
        undoable, table=table.table if table else None, by_official=visit.may_referee
    )
    return table_state(last, roster.wording, last_tap, asked, done=done) | {
        "version": versions.of_session(visit.session),
        "closed": visit.session.log.closed or bool(round_over),
        "seconds_left": deadline and (deadline - timezone.now()).total_seconds(),
        "csrf": request.headers.get("X-CSRFToken") or get_token(request),
    }
