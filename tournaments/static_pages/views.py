"""The page that says what an export would publish, and asks for it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.accounts.access import organiser_only
from tournaments.static_pages.contents import count_private_events
from tournaments.static_pages.jobs import SUBJECTS, export_pages


@organiser_only
def export(request: HttpRequest, of: str, pk: int) -> HttpResponse:
    subject = SUBJECTS[of].objects.filter(pk=pk).first()
    if subject is None:
        raise Http404
    if request.method == "POST":
        private_events, author = "private_events" in request.POST, str(request.user)
        return redirect(export_pages(subject=subject, private_events=private_events, author=author))
    context = {"subject": subject, "private_events": count_private_events(subject)}
    return render(request, "tournaments/static_pages/export.html", context)
