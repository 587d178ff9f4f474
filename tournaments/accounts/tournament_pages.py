"""What a tournament's pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from tournaments.accounts.access import Access, TournamentVisit, View, in_tournament
from tournaments.common.views import errors_as_messages


def tournament_page(
    request: HttpRequest, visit: TournamentVisit, name: str, **context: Any
) -> HttpResponse:
    context |= {"visit": visit, "tournament": visit.tournament}
    return render(request, f"tournaments/{name}.html", context)


def button(needed: Access) -> Callable[[Callable[..., Any]], View]:
    """A POST that goes on to what it returns, else to the form's `next`, else to the tournament."""

    def decorator(act: Callable[..., Any]) -> View:
        @in_tournament(needed)
        @require_POST
        @wraps(act)
        def view(request: HttpRequest, visit: TournamentVisit, **kwargs: Any) -> HttpResponse:
            with errors_as_messages(request):
                if onward := act(request, visit, **kwargs):
                    return onward if isinstance(onward, HttpResponse) else redirect(onward)
            back = request.POST.get("next", "")
            here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
            return redirect(back if here else visit.tournament)

        return view

    return decorator
