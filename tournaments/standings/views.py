"""The standings, as a page and as files."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common import versions
from tournaments.common.spreadsheets import Kind
from tournaments.standings import exports, reports
from tournaments.standings.awards import prize_list
from tournaments.standings.results import results_at_version

_ON_A_PAGE = 50


@in_tournament(Access.WATCH)
def standings(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """Every table of standings, latest first. A long one comes a page at a time."""
    tournament = visit.tournament
    results = results_at_version(tournament, versions.of_tournament(tournament))
    pages = Paginator(range(len(results.everybody)), _ON_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    rows = slice(page.start_index() - 1, page.end_index())
    tables = reports.rankings(tournament, reversed(results.phases), rows)
    return tournament_page(
        request,
        visit,
        "standings/standings",
        page=page,
        overall=reports.overall(tournament, results, rows) if tournament.finished else None,
        rankings=[ranking for ranking in tables if ranking.lines],
        tie_breaks=reports.tie_break_names(tournament),
        upsets=reports.upsets(tournament, results),
        prizes=prize_list(tournament),
    )


@in_tournament(Access.WATCH)
def standings_file(request: HttpRequest, visit: TournamentVisit, kind: Kind) -> HttpResponse:
    return exports.standings_download(visit.tournament, kind)


@in_tournament(Access.WATCH)
def games_file(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    return exports.games_download(visit.tournament)
