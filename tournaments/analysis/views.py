"""Asking for reviews, a session's reviews, and the fair-play report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tournaments.accounts.access import Access, Visit, at_table, opened_by_link, organiser_only
from tournaments.analysis import report_page, soft_play, splits
from tournaments.analysis.backlog import with_plays
from tournaments.analysis.reports import KIND, MOST_GAMES, request_report
from tournaments.analysis.review_panel import listed
from tournaments.analysis.reviews import (
    progress_of,
    request_player_reviews,
    request_review,
    request_session_reviews,
)
from tournaments.common.views import errors_as_messages, page_of
from tournaments.models import Job, Player


@at_table(Access.RECORD)
@require_POST
def review(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    with errors_as_messages(request):
        request_review(session=visit.session, number=number, author=visit.author)
    args = [visit.session.pk, number]
    return redirect(reverse("viewer", args=args, query=request.GET, fragment="review"))


@at_table(Access.WATCH)
def reviews(request: HttpRequest, visit: Visit) -> HttpResponse:
    games = visit.session.log.games.all()
    page = page_of(request, with_plays(games))
    context = {
        "session": visit.session,
        "page": page,
        "games": listed(visit.session.log, page),
        "splits": splits.of_session(visit.session),
        "progress": progress_of(games),
        "ask_for_reviews": visit.may_record and reverse("review-session", args=[visit.session.pk]),
    }
    return render(request, "tournaments/analysis/reviews.html", context)


@at_table(Access.RECORD)
@require_POST
def review_session(request: HttpRequest, visit: Visit) -> HttpResponse:
    request_session_reviews(session=visit.session, author=visit.author)
    return redirect("reviews", visit.session.pk)


@require_POST
def review_player(request: HttpRequest, pk: int) -> HttpResponse:
    request_player_reviews(player=get_object_or_404(Player, pk=pk), author=str(request.user))
    return redirect(reverse("player", args=[pk], fragment="deal-and-play"))


@opened_by_link(Player.objects.all())
@require_POST
def review_own(request: HttpRequest, player: Player) -> HttpResponse:
    request_player_reviews(player=player, author=None)
    return redirect(reverse("own-figures", args=[player.secret], fragment="deal-and-play"))


@organiser_only
def fair_play(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        request_report(author=str(request.user))
        return redirect("fair-play")
    jobs = Job.objects.filter(kind=KIND).order_by("pk")
    report = jobs.filter(state=Job.State.DONE).last()
    context = {
        "job": jobs.last(),
        "report": report,
        "flags": report_page.flags_of(report) if report else [],
        "simulated": report_page.SIMULATED,
        "fewest_games": soft_play.FEWEST_GAMES,
        "fewest_chances": soft_play.FEWEST_CHANCES,
        "most_games": MOST_GAMES,
    }
    return render(request, "tournaments/analysis/fair_play.html", context)
