"""The page that says what an export would publish, and asks for it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tournaments.accounts.access import organiser_only
from tournaments.static_pages.contents import count_private_events
from tournaments.static_pages.jobs import SUBJECTS, export_pages


@organiser_only
def export(request: HttpRequest, of: str, pk: int) -> HttpResponse:
    subject = get_object_or_404(SUBJECTS[of], pk=pk)
    if request.method == "POST":
        private_events, author = "private_events" in request.POST, str(request.user)
        return redirect(export_pages(subject=subject, private_events=private_events, author=author))
    context = {"subject": subject, "private_events": count_private_events(subject)}
    return render(request, "tournaments/static_pages/export.html", context)
