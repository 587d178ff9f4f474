"""Asking for a review, and the fair-play report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tournaments.accounts.access import Access, Visit, at_table, organiser_only
from tournaments.analysis import report_page, soft_play
from tournaments.analysis.reports import KIND, MOST_GAMES, request_report
from tournaments.analysis.reviews import request_review
from tournaments.common.views import errors_as_messages
from tournaments.models import Job


@at_table(Access.RECORD)
@require_POST
def review(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    with errors_as_messages(request):
        request_review(session=visit.session, number=number, author=visit.author)
    return redirect(reverse("viewer", args=[visit.session.pk, number], fragment="review"))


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
