"""Share: the picture and the text. Whoever may read a result may pass it on."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.accounts.access import (
    Access,
    TournamentVisit,
    Visit,
    at_table,
    in_season,
    in_tournament,
)
from tournaments.accounts.hidden_standings import may_see_standings
from tournaments.common.downloads import file_name
from tournaments.models import Season, Session, Tournament
from tournaments.sharing import results
from tournaments.sharing.api import PostSerializer
from tournaments.sharing.posts import post_for
from tournaments.sharing.scoreboards import Scoreboard


@at_table(Access.WATCH)
@require_safe
def session(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _share(request, visit.session, results.of_session(visit.session))


@in_tournament(Access.WATCH)
@require_safe
def tournament(request: HttpRequest, visit: TournamentVisit) -> HttpResponse:
    found = visit.tournament
    board = results.of_tournament(found) if may_see_standings(found, request.user) else None
    return _share(request, found, board, hidden=found.standings_hidden)


@in_season
@require_safe
def season(request: HttpRequest, season: Season) -> HttpResponse:
    return _share(request, season, results.of_season(season))


def _share(
    request: HttpRequest,
    subject: Session | Tournament | Season,
    board: Scoreboard | None,
    *,
    hidden: bool = False,
) -> HttpResponse:
    context: dict[str, Any] = {"subject": subject, "hidden": hidden}
    if board and board.rows:
        page = board.page(request.GET.get("page"))
        post = PostSerializer(post_for(request, subject, board, page)).data
        context |= {"page": page, "post": post, "file_name": file_name(board.title, "png")}
    return render(request, "tournaments/sharing/share.html", context)
