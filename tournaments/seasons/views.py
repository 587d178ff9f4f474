from datetime import date

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.accounts.access import organiser_only, signed_in
from tournaments.common.forms import errors_into
from tournaments.common.spreadsheets import spreadsheet
from tournaments.common.views import page_of, posted, wanted_export
from tournaments.models import Player, Season, Session, Tournament
from tournaments.seasons.exports import standings_rows
from tournaments.seasons.forms import SeasonForm
from tournaments.seasons.planning import count_event, delete_season, plan_season
from tournaments.seasons.table import SeasonTable, events_of, nights_in, tournaments_in


def seasons(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Season.objects.all())
    return render(request, "tournaments/seasons/list.html", {"page": page})


def season(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Season, pk=pk)
    table = SeasonTable(found)
    if kind := wanted_export(request):
        return spreadsheet(standings_rows(table), title=found.name, kind=kind)
    page = Paginator(table.rows, 50).get_page(request.GET.get("page"))
    context = {"season": found, "events": len(table.events), "page": page}
    return render(request, "tournaments/seasons/season.html", context)


def results(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    found = get_object_or_404(Season, pk=pk)
    table = SeasonTable(found)
    row = table.row_of(get_object_or_404(Player, pk=player))
    if row is None:
        raise Http404
    page = Paginator(table.outings(row), 50).get_page(request.GET.get("page"))
    context = {"season": found, "row": row, "page": page}
    return render(request, "tournaments/seasons/results.html", context)


def events(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Season, pk=pk)
    if request.method == "POST":
        if not signed_in(request).is_organiser:
            raise PermissionDenied
        event, counts = _posted_event(request, found), "count" in request.POST
        count_event(season=found, event=event, counts=counts, author=str(request.user))
        return redirect(request.get_full_path())
    page = Paginator(events_of(found)[::-1], 30).get_page(request.GET.get("page"))
    return render(request, "tournaments/seasons/events.html", {"season": found, "page": page})


@organiser_only
def plan(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    found = None if pk is None else get_object_or_404(Season, pk=pk)
    if found and "delete" in request.POST:
        delete_season(season=found, author=str(request.user))
        messages.success(request, _("The season has been deleted."))
        return redirect("seasons")
    form = SeasonForm(posted(request), initial=vars(found or _this_year()))
    if form.is_valid():
        with errors_into(form):
            saved = plan_season(**form.cleaned_data, season=found, author=str(request.user))
            return redirect(saved)
    return render(request, "tournaments/seasons/plan.html", {"form": form, "season": found})


def _this_year() -> Season:
    year = timezone.localdate().year
    return Season(name=str(year), first_day=date(year, 1, 1), last_day=date(year, 12, 31))


def _posted_event(request: HttpRequest, found: Season) -> Tournament | Session:
    try:
        if "tournament" in request.POST:
            return get_object_or_404(tournaments_in(found), pk=request.POST["tournament"])
        return get_object_or_404(nights_in(found), pk=request.POST.get("session"))
    except ValueError:
        raise Http404 from None
