"""What a tournament's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from replays.errors import Declined
from tournaments.access import Access, HallVisit, View, in_hall
from tournaments.models import Entry, Round, Table
from tournaments.views.base import errors_as_messages


def hall_page(request: HttpRequest, visit: HallVisit, name: str, **context: Any) -> HttpResponse:
    context |= {"visit": visit, "tournament": visit.tournament}
    return render(request, f"tournaments/hall/{name}.html", context)


def button(needed: Access) -> Callable[[Callable[..., Any]], View]:
    """A POST that goes on to what it returns, else to the form's `next`, else to the tournament."""

    def decorator(act: Callable[..., Any]) -> View:
        @in_hall(needed)
        @require_POST
        @wraps(act)
        def view(request: HttpRequest, visit: HallVisit, **kwargs: Any) -> HttpResponse:
            with errors_as_messages(request):
                if onward := act(request, visit, **kwargs):
                    return onward if isinstance(onward, HttpResponse) else redirect(onward)
            back = request.POST.get("next", "")
            here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if here else visit.tournament)

        return view

    return decorator


def answers(form: forms.Form) -> dict[str, Any]:
    if form.is_valid():
        return form.cleaned_data
    problems = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise Declined("invalid", " ".join([*map(str, form.non_field_errors()), *problems]))


def round_of(visit: HallVisit, number: int) -> Round:
    """Only officials see a draft."""
    rounds = visit.tournament.rounds.select_related("stage")
    return get_object_or_404(
        rounds if visit.may_referee else rounds.exclude(status=Round.Status.DRAFT), number=number
    )


def table_of(visit: HallVisit, number: int, table: int) -> Table:
    return get_object_or_404(round_of(visit, number).tables.exclude(session=None), number=table)


def entry_of(visit: HallVisit, pk: int) -> Entry:
    return get_object_or_404(visit.tournament.entries.select_related("player"), pk=pk)
