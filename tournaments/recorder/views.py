"""The recorder: a page with nothing private in it, which a phone can keep, and two JSON calls."""

import json
from functools import partial

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST

from engine.cards import DECK
from engine.scoring.report import Json
from replays.errors import AlreadyRecorded, Behind, Declined, Refused
from replays.formats import format_amount
from replays.models import Game
from replays.reading import summaries
from replays.reading.games import last_game
from replays.reading.history import recorded_since
from replays.recorder.pad import pad
from replays.recorder.taps import Tap
from replays.records import MAX_KEY
from replays.screens.summary import summary_html
from replays.store.chain import Sent
from replays.store.roster import LogRoster
from tournaments.accounts.access import Access, Visit, at_table, remember_link
from tournaments.common import versions
from tournaments.common.views import number_in
from tournaments.recorder.sending import send_tap
from tournaments.sessions.recording import undoable
from tournaments.sessions.sheet import sheet_html
from tournaments.tables.board import state_to_show

_AN_EVENING = 12 * 60 * 60
_MOST_GAMES = 10**9


class _TapForm(forms.Form):
    seq = forms.IntegerField(min_value=0)
    key = forms.CharField(max_length=MAX_KEY)
    line = forms.CharField(required=False)
    ahead = forms.BooleanField(required=False)
    same_game = forms.BooleanField(required=False)
    game = forms.IntegerField(min_value=1, max_value=_MOST_GAMES, required=False)
    again = forms.BooleanField(required=False)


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
    news = _news(visit, number_in(request, "seen"))
    return JsonResponse({"news": news} | _shown(request, visit, request.GET.get("sheet")))


@at_table(Access.RECORD)
@require_POST
def taps(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = _TapForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"error": {"message": form.errors.as_text()}}, status=400)
    data = form.cleaned_data
    tap = Tap(data["line"], data["ahead"], data["same_game"], data["game"], data["again"])
    # A key stands for what was tapped. Which game it is for can be mended while it waits.
    sent = Sent(data["seq"], data["key"], json.dumps([tap.text, tap.ahead, tap.same_game]))
    answer: Json
    try:
        news = send_tap(visit, tap, sent)
        status, answer = 201, {"seq": visit.session.log.seq, "news": news}
    except AlreadyRecorded as first:
        status, answer = 200, {"seq": first.seq}
    except Behind:
        status, answer = 409, {"news": _news(visit, sent.seq)}
    except Refused as refused:
        error = {"code": refused.code, "message": refused.discreet_message}
        status, answer = 422, {"error": error | {"can_stand": refused.can_stand}}
    except Declined as declined:
        status, answer = 422, {"error": {"code": declined.code, "message": declined.message}}
    if status != 201:
        visit.session.refresh_from_db()
    return JsonResponse(answer | _shown(request, visit, request.POST.get("sheet")), status=status)


def _news(visit: Visit, since: int | None) -> list[str]:
    return [] if since is None else recorded_since(visit.session.log, since)


def _shown(request: HttpRequest, visit: Visit, sheet_seen: str | None) -> Json:
    """The table's state, and its sheet for a phone which says that it has an older one."""
    # `seq` is read before the game, so a race can only make this phone look behind, never ahead.
    session = visit.session
    roster, last = LogRoster(session.log), last_game(session.log)
    shown = {"state": _state(request, visit, last, roster)}
    may = {"mend": visit.may_mend, "seat": visit.may_seat, "share": session.phone_may_mend}
    tag = f"{session.revision}-{get_language()}-{visit.may_mend:d}{visit.may_seat:d}"
    if sheet_seen not in (None, tag):
        html = sheet_html(visit, last=last, roster=roster)
        shown["sheet"] = {"tag": tag, "html": html, "may": may}
    return shown


def _state(request: HttpRequest, visit: Visit, last: Game, roster: LogRoster) -> Json:
    log, wording = visit.session.log, roster.wording
    table = state_to_show(visit.session)
    done = table.done_in_words if table else ""
    round_over = table and table.table.round.has_ended and not visit.may_referee
    deadline = table.deadline if table and not done else None
    now = summaries.table_now(last, wording)
    last_tap = partial(
        undoable, table=table.table if table else None, by_official=visit.may_referee
    )
    return pad(last, wording, format_amount, last_tap) | {
        "seq": log.seq,
        "version": versions.of_session(visit.session),
        "closed": log.closed or bool(round_over),
        "done": bool(done),
        "seconds_left": deadline and (deadline - timezone.now()).total_seconds(),
        "csrf": request.headers.get("X-CSRFToken") or get_token(request),
        "summary": summary_html(now, first=last.number == 1, done=done),
    }
