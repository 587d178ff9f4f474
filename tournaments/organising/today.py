"""Following a tournament: Today and the big screen."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournaments.accounts.access import Access, TournamentVisit, in_tournament
from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.accounts.tournament_pages import button, tournament_page
from tournaments.common import versions
from tournaments.common.views import public_url
from tournaments.models import Tournament, published
from tournaments.organising.agenda import Step, agenda
from tournaments.organising.setup import change_tournament
from tournaments.rounds.views import draft_notes
from tournaments.standings import reports
from tournaments.standings.bracket import bracket
from tournaments.standings.podium import podium
from tournaments.standings.results import Results, results_at_version
from tournaments.tables.board import Board, board_to_show
from tournaments.teams.scores import has_teams, team_table

_LEADERS = 8
_TABLES_IN_A_BRACKET = 8
"""As many as a projector shows at once."""


@in_tournament(Access.WATCH)
def today(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """Like a session's page, it asks again with the version that it shows."""
    version = versions.catch_up(visit.tournament)
    audience = "" if visit.may_referee else versions.audience_of(request, visit.tournament)
    if answer := _short_answer(request, version, audience):
        return answer
    day = agenda(visit.tournament, results_at_version(visit.tournament, version))
    context: dict[str, Any] = {"day": day}
    board = day.board if day.board and (visit.may_referee or not day.board.round.is_draft) else None
    if board:
        context |= {"board": board, **draft_notes(board.round)}
    if may_see_standings(visit.tournament, request.user):
        context |= _standings(visit.tournament, day.results, board, _LEADERS)
    context["rounds"] = [each for phase in day.results.phases for each in phase.rounds]
    context["shows_step"] = day.step == Step.DONE or (visit.may_organise and not day.disputes)
    return _live(request, visit, "today", version, audience, context)


@in_tournament(Access.WATCH)
def screen(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    """For a projector. It shows what a spectator may see, whoever is signed in."""
    tournament, version = visit.tournament, versions.catch_up(visit.tournament)
    audience = versions.audience_of(request, tournament)
    if answer := _short_answer(request, version, audience):
        return answer
    latest = tournament.rounds.filter(published()).last()
    board = board_to_show(latest) if latest and not tournament.finished else None
    context = {
        "board": board,
        "address": tournament.shared and public_url(request, tournament.get_absolute_url()),
    }
    if may_see_standings(tournament):
        context |= _standings(tournament, results_at_version(tournament, version), board, None)
    return _live(request, visit, "screen", version, audience, context)


@button(Access.ORGANISE)
def show_standings(request: HttpRequest, visit: TournamentVisit) -> None:
    change_tournament(tournament=visit.tournament, standings_hidden=False, author=visit.author)


def _short_answer(request: HttpRequest, version: str, audience: str) -> HttpResponse | None:
    seen = versions.seen(request)
    if versions.is_shown(request, version):
        return HttpResponse(status=204)
    if seen is not None and request.GET.get("audience", "") != audience:
        return redirect(_poll(request, seen, audience))
    return None


def _poll(request: HttpRequest, version: str, audience: str) -> str:
    return f"{request.path}?{urlencode({'version': version, 'audience': audience})}"


def _live(
    request: HttpRequest,
    visit: TournamentVisit,
    name: str,
    version: str,
    audience: str,
    context: dict[str, Any],
) -> HttpResponse:
    """The page, or for a poll its live part."""
    poll = _poll(request, version, audience)
    if versions.seen(request) is None:
        return tournament_page(request, visit, f"organising/{name}", poll=poll, **context)
    response = tournament_page(request, visit, f"organising/{name}_live", poll=poll, **context)
    return versions.for_audience(response, audience) if audience else response


def _standings(
    tournament: Tournament, results: Results, board: Board | None, most: int | None
) -> dict[str, Any]:
    """All that the pages lack while the standings are hidden."""
    rows = slice(most)
    context: dict[str, Any] = {"upsets": reports.upsets(tournament, results)}
    if has_teams(tournament):
        context["teams"] = team_table(tournament, results)[:_LEADERS]
    if tournament.finished:
        context["podium"] = podium(tournament, results)
        context["placings"] = reports.placings(tournament, results, rows)
    else:
        context["bracket"] = drawn = bracket(tournament, results, _TABLES_IN_A_BRACKET)
        phases = [] if drawn else results.phases[-1:]
        context["rankings"] = list(reports.rankings(tournament, phases, rows))
        context["scores"] = board and reports.scores_in(results, board.round)
    return context
