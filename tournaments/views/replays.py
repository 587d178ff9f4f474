"""Looking back: the viewer, the audit and the history."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.clickjacking import xframe_options_exempt

from engine.report import Json
from replays import summaries
from replays.history import history
from replays.models import Event
from replays.reading import last_game
from replays.roster import LogRoster
from replays.verification import fingerprint
from replays.viewer import positions
from tournaments.access import Access, Visit, at_table
from tournaments.analysis.review_panel import review_panel
from tournaments.fingerprints import check_kept
from tournaments.views.base import page_of, public_url


@at_table(Access.WATCH)
def viewer(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    context = {
        "game": _positions(visit, number, "viewer"),
        "session": visit.session,
        "site": public_url(request, ""),
        "may_ask": visit.may_record,
    }
    return render(request, "replays/viewer_page.html", context)


@xframe_options_exempt
@at_table(Access.WATCH)
def embed(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    context = {"game": _positions(visit, number, "embed"), "session": visit.session}
    return render(request, "replays/viewer_embed.html", context)


@at_table(Access.WATCH)
def game_positions(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    page = "embed" if "embed" in request.GET else "viewer"
    return JsonResponse(_positions(visit, number, page))


@at_table(Access.WATCH)
def audit(request: HttpRequest, visit: Visit, number: int | None = None) -> HttpResponse:
    log = visit.session.log
    games = log.games.order_by("number")
    if number is not None:
        games = games.filter(pk=get_object_or_404(games, number=number).pk)
    page = page_of(request, games, 25)
    changes = log.events.filter(
        game__in=[game.number for game in page],
        kind__in=[Event.Kind.UNDO, Event.Kind.CORRECTION],
    )
    entries = history(log, changes.order_by("seq"), hide_cards=visit.hide_cards)
    found = summaries.summarise(page, LogRoster(log).voice, hide_cards=visit.hide_cards)
    context = {
        "visit": visit,
        "session": visit.session,
        "number": number,
        "page": page,
        "games": [(game, [e for e in entries if e.game == game.number]) for game in found],
    }
    return render(request, "replays/audit.html", context)


@at_table(Access.WATCH)
def log_history(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    page = page_of(request, log.events.order_by("-seq"), 200)
    entries = history(log, page, hide_cards=visit.hide_cards)
    context = {"session": visit.session, "page": page, "entries": entries}
    return render(request, "replays/history.html", context)


@at_table(Access.WATCH)
def check(request: HttpRequest, visit: Visit) -> HttpResponse:
    log, kept = visit.session.log, request.GET.get("fingerprint", "")
    context = {
        "session": visit.session,
        "kept": kept,
        "fingerprint": log.closed and fingerprint(log),
        "check": check_kept(visit.session, kept) if kept else None,
    }
    return render(request, "replays/fingerprint.html", context)


def _positions(visit: Visit, number: int, page: str) -> Json:
    session, log = visit.session, visit.session.log
    game = get_object_or_404(log.games, number=number)

    last = last_game(log).number

    def source(other: int) -> str | None:
        path = reverse("positions", args=[session.pk, other])
        return f"{path}?{page}" if 1 <= other <= last else None

    voice = LogRoster(log).voice
    ask = reverse("review", args=[session.pk, number])
    return positions(game, voice, hide_cards=visit.hide_cards) | {
        "review": review_panel(game, voice) | {"ask": ask},
        "source": source(number),
        "direction": session.direction,
        "address": reverse(page, args=[session.pk, number]),
        "embed": reverse("embed", args=[session.pk, number]),
        "audit": reverse("game-audit", args=[session.pk, number]),
        "previous": source(number - 1),
        "next": source(number + 1),
    }
