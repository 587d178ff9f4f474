"""The teams' table, and putting players in teams."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.accounts.tournament_pages import tournament_page
from tournaments.common import versions
from tournaments.common.forms import errors_into
from tournaments.common.views import posted
from tournaments.entries.teams import set_teams, team_names
from tournaments.standings.results import results_at_version
from tournaments.teams.forms import TeamForm
from tournaments.teams.scores import has_teams, line_ups, team_table

_ON_A_PAGE = 50


@in_tournament(Access.WATCH)
def teams(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    if not has_teams(tournament):
        raise Http404
    if not may_see_standings(tournament, request.user):
        return tournament_page(request, visit, "teams/line_ups", teams=line_ups(tournament).items())
    results = results_at_version(tournament, versions.of_tournament(tournament))
    table = team_table(tournament, results)
    page = Paginator(table, _ON_A_PAGE).get_page(request.GET.get("page"))
    return tournament_page(request, visit, "teams/teams", page=page)


@in_tournament(Access.ORGANISE)
def assign(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    tournament = visit.tournament
    form = TeamForm(posted(request), tournament=tournament)
    if form.is_valid():
        with errors_into(form):
            chosen = dict.fromkeys(form.cleaned_data["players"], form.cleaned_data["team"])
            set_teams(tournament=tournament, teams=chosen, author=visit.author)
            left = {"count": tournament.entries.filter(team="").count()}
            messages.success(request, _("Saved. Players with no team: %(count)d.") % left)
            return redirect(request.path)
    names = team_names(tournament)
    return tournament_page(request, visit, "teams/assign", form=form, team_names=names)
