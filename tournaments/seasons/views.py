from collections.abc import Iterable
from datetime import date
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from replays.formats import format_amount
from tournaments.accounts import access, visibility
from tournaments.accounts.access import in_season, organiser_only
from tournaments.accounts.visibility import member, visible_seasons, visible_tournaments
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import Cell, spreadsheet
from tournaments.common.views import errors_as_messages, page_of, posted, wanted_export
from tournaments.models import Player, Season, Session, Tournament
from tournaments.seasons import planning
from tournaments.seasons.events import EVENTS_IN, Event, Kind, tournaments_in
from tournaments.seasons.exports import results_rows, standings_rows
from tournaments.seasons.forms import SeasonForm, WeightForm
from tournaments.seasons.reader import Reader
from tournaments.seasons.table import current_season, season_table

_ROWS = 50


@login_not_required
def seasons(request: HttpRequest) -> HttpResponse:
    page = page_of(request, visible_seasons(request))
    if not (page or visibility.belongs(request)):
        return access.to_sign_in(request)
    return render(request, "tournaments/seasons/list.html", {"page": page})


@login_not_required
def current(request: HttpRequest) -> HttpResponse:
    """One address for every year, which a member's own page can name without a query."""
    return redirect(current_season(visible_seasons(request)) or "seasons")


@in_season
def season(request: HttpRequest, season: Season) -> HttpResponse:
    table, own = season_table(season, request.user), member(request)
    if download := _export(request, season, standings_rows(table)):
        return download
    page = Paginator(table.rows, _ROWS).get_page(request.GET.get("page"))
    hidden = tournaments_in(season).filter(standings_hidden=True) & visible_tournaments(request)
    return _page(
        request,
        season,
        "season",
        table=table,
        page=page,
        own=own,
        own_row=table.row_of(own),
        hidden=hidden.exclude(pk__in=season.tournaments_left_out.all()),
    )


@in_season
def results(request: HttpRequest, season: Season, player: int) -> HttpResponse:
    found, reader = get_object_or_404(Player, pk=player), Reader(request)
    table = season_table(season, request.user)
    row, missed = table.row_of(found), list(filter(reader.may_open, table.missed_by(found)))
    if not (row or missed or found == member(request)):
        raise Http404
    lines = [*(table.outings(row) if row else ()), *((event, None, False) for event in missed)]
    lines.sort(key=lambda line: line[0], reverse=True)
    page = Paginator(lines, _ROWS).get_page(request.GET.get("page"))
    return _page(request, season, "results", player=found, row=row, page=page)


@in_season
def events(request: HttpRequest, season: Season) -> HttpResponse:
    if request.method == "POST":
        if not request.user.is_authenticated:
            return access.to_sign_in(request)
        author, counts = _organiser(request), "count" in request.POST
        event = _posted_event(request, season)
        with errors_as_messages(request):
            planning.count_event(season=season, event=event, counts=counts, author=author)
        return redirect(request.get_full_path())
    table = season_table(season, request.user)
    if download := _export(request, season, results_rows(table)):
        return download
    listed = list(filter(Reader(request).may_know_of, reversed(table.all_events)))
    page = Paginator(listed, 30).get_page(request.GET.get("page"))
    return _page(request, season, "events", page=page)


@in_season
def event(request: HttpRequest, season: Season, kind: Kind, event: int) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return access.to_sign_in(request)
    table, reader = season_table(season, request.user), Reader(request)
    found = next((e for e in table.all_events if (e.kind, e.pk) == (kind, event)), None)
    if found is None or not reader.may_know_of(found):
        raise Http404
    form = WeightForm(posted(request), initial={"weight": format_amount(found.weight)})
    if form.is_bound and (author := _organiser(request)) and form.is_valid():
        with errors_into(form, "weight"):
            stored = get_object_or_404(EVENTS_IN[kind](season), pk=event)
            planning.weigh_event(season=season, event=stored, author=author, **form.cleaned_data)
            messages.success(request, _("The weight has been saved."))
            return redirect(request.path)
    may_open = reader.may_open(found)
    return _page(
        request,
        season,
        "event",
        event=found,
        form=form,
        own=member(request),
        page=Paginator(table.results_in(found), _ROWS).get_page(request.GET.get("page")),
        may_open=may_open,
        too_few=_too_few_games(found) if may_open else [],
    )


@require_POST
@organiser_only
def sharing(request: HttpRequest, pk: int) -> HttpResponse:
    found, shared = get_object_or_404(Season, pk=pk), "share" in request.POST
    planning.share_season(season=found, shared=shared, author=str(request.user))
    return redirect(found)


@organiser_only
def plan(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    found, author = None if pk is None else get_object_or_404(Season, pk=pk), str(request.user)
    if found and "delete" in request.POST:
        planning.delete_season(season=found, author=author)
        messages.success(request, _("The season has been deleted."))
        return redirect("seasons")
    form = SeasonForm(posted(request), initial=vars(found or _this_year()))
    if form.is_valid():
        with errors_into(form):
            return redirect(planning.plan_season(**form.cleaned_data, season=found, author=author))
    return render(request, "tournaments/seasons/plan.html", {"form": form, "season": found})


def _page(request: HttpRequest, season: Season, name: str, **context: Any) -> HttpResponse:
    return render(request, f"tournaments/seasons/{name}.html", {"season": season, **context})


def _export(
    request: HttpRequest, season: Season, rows: Iterable[list[Cell]]
) -> HttpResponse | None:
    """For officials alone, since a workbook costs far more than a page."""
    kind = wanted_export(request) if request.user.is_authenticated else None
    return spreadsheet(rows, title=season.name, kind=kind) if kind else None


def _organiser(request: HttpRequest) -> str:
    if not access.signed_in(request).is_organiser:
        raise PermissionDenied
    return str(request.user)


def _too_few_games(event: Event) -> list[tuple[Player, int]]:
    players = Player.objects.filter(pk__in=event.too_few_games)
    return [(player, event.too_few_games[player.pk]) for player in players]


def _this_year() -> Season:
    year = timezone.localdate().year
    days = {"first_day": date(year, 1, 1), "last_day": date(year, 12, 31)}
    return Season(name=str(year), minimum_games=planning.USUAL_MINIMUM, **days)


def _posted_event(request: HttpRequest, season: Season) -> Tournament | Session:
    kind: Kind = "tournament" if "tournament" in request.POST else "session"
    try:
        found: Tournament | Session = get_object_or_404(
            EVENTS_IN[kind](season), pk=request.POST.get(kind)
        )
    except ValueError:
        raise Http404 from None
    return found
