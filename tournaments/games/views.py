"""The search, the viewer, the audit, the history and the fingerprint."""

from threading import Lock

from cachetools import LRUCache, cached
from django.contrib.auth.decorators import login_not_required
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt

from engine.scoring.report import Json
from replays.reading.history import history
from replays.reading.viewer import viewer_page
from replays.records import StoredGame
from replays.screens.audit import audit_html
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from replays.upkeep.verification import fingerprint
from tournaments.accounts.access import Access, Visit, at_table
from tournaments.accounts.hidden_standings import without_hidden_tables
from tournaments.accounts.visibility import visible_sessions
from tournaments.analysis.review_panel import review_panel
from tournaments.common import versions
from tournaments.common.views import page_of, public_url
from tournaments.games import search
from tournaments.games.forms import GameSearchForm
from tournaments.models import Player, Session
from tournaments.sessions.fingerprints import check_kept
from tournaments.sessions.home import home_of


@at_table(Access.WATCH)
def viewer(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    context = {
        "game": _positions(visit, number, visit.session.log.last_game(), embedded=False),
        "session": visit.session,
        "site": public_url(request, ""),
        "may_ask": visit.may_record,
    }
    return render(request, "tournaments/games/viewer_page.html", context)


@xframe_options_exempt
@at_table(Access.WATCH)
def embed(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    game = _positions(visit, number, visit.session.log.last_game(), embedded=True)
    context = {"game": game, "session": visit.session}
    return render(request, "tournaments/games/viewer_embed.html", context)


@at_table(Access.WATCH)
@never_cache
def game_positions(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    last = visit.session.log.last_game()
    if versions.seen(request):
        # The game that is followed may have been undone whole.
        number = min(number, last.number)
    if versions.is_shown(request, _version(visit.session, number, last)):
        return HttpResponse(status=204)
    return JsonResponse(_positions(visit, number, last, embedded="embed" in request.GET))


@at_table(Access.WATCH)
def audit(request: HttpRequest, visit: Visit, number: int | None = None) -> HttpResponse:
    log = visit.session.log
    games = log.games.order_by("number")
    if number is not None:
        games = games.filter(pk=get_object_or_404(games, number=number).pk)
    page = page_of(request, games, 25)
    html = audit_html(
        log,
        list(page),
        home_of(visit.session),
        hide_cards=visit.hide_cards,
        may_mend=visit.may_mend,
        may_referee=visit.may_referee,
        one_game=number is not None,
    )
    context = {"session": visit.session, "page": page, "audit": html}
    return render(request, "tournaments/games/audit.html", context)


@at_table(Access.WATCH)
def log_history(request: HttpRequest, visit: Visit) -> HttpResponse:
    log = visit.session.log
    page = page_of(request, log.events.order_by("-seq"), 200)
    entries = history(log, page, hide_cards=visit.hide_cards)
    context = {"session": visit.session, "page": page, "entries": entries}
    return render(request, "tournaments/games/history.html", context)


@at_table(Access.WATCH)
def check(request: HttpRequest, visit: Visit) -> HttpResponse:
    log, kept = visit.session.log, request.GET.get("fingerprint", "")
    context = {
        "session": visit.session,
        "kept": kept,
        "fingerprint": log.closed and fingerprint(log),
        "check": check_kept(visit.session, kept) if kept else None,
    }
    return render(request, "tournaments/games/fingerprint.html", context)


def _version(session: Session, number: int, last: StoredGame) -> str:
    """The session was read before its games, so a race can only make this too old."""
    return versions.of_session(session) if number == last.number else versions.of_results(session)


def _positions(visit: Visit, number: int, last: StoredGame, *, embedded: bool) -> Json:
    session, log = visit.session, visit.session.log
    game = get_object_or_404(log.games, number=number)
    roster = LogRoster(log)
    page = _viewer_page(visit, game, last, roster) | {
        "review": review_panel(game, roster.wording)
        | {"ask": reverse("review", args=[session.pk, number])},
        "embed": reverse("embed", args=[session.pk, number]),
        "follow": number == last.number and not log.closed,
        "version": _version(session, number, last),
    }
    if embedded:
        page["address"] = page["embed"]
        page |= {key: f"{page[key]}?embed" for key in ("source", "previous", "next") if page[key]}
    return page


def _all_it_rests_on(visit: Visit, game: StoredGame, last: StoredGame, roster: LogRoster) -> str:
    session = visit.session
    reader = visit.hide_cards, get_language(), roster.names
    place = session.pk, session.direction, game.number, game.first_line, last.number
    return repr([reader, place, game.start, game.text])


@cached(LRUCache(32), key=_all_it_rests_on, lock=Lock())
def _viewer_page(visit: Visit, game: StoredGame, last: StoredGame, roster: LogRoster) -> Json:
    """Everybody who follows a game asks for it after each play."""
    return viewer_page(
        Sheet.of(game, hide_cards=visit.hide_cards),
        roster.wording,
        prefix=visit.session.get_absolute_url(),
        last=last.number,
        direction=visit.session.direction,
    )


@login_not_required
def games(request: HttpRequest) -> HttpResponse:
    sessions = without_hidden_tables(visible_sessions(request), request.user)
    form = GameSearchForm(request.GET)
    players = Player.objects.filter(Exists(sessions.filter(attendances__player=OuterRef("pk"))))
    form.fields["player"].queryset = players  # type: ignore[attr-defined]
    found = search.find_games(sessions, **form.cleaned_data) if form.is_valid() else None
    context = {"form": form, "page": None if found is None else page_of(request, found)}
    return render(request, "tournaments/games/search.html", context)
