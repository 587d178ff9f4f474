from typing import Any

from django import template

from tournaments.models import SignUp
from tournaments.organising.agenda import Agenda
from tournaments.sign_up.arrivals import arrivals
from tournaments.sign_up.pages import page_for
from tournaments.sign_up.states import to_confirm
from tournaments.waiting_list.places import length_of_list, places_of

register = template.Library()

_MOST_SHOWN = 8


@register.inclusion_tag("tournaments/sign_up/today.html")
def waiting_today(day: Agenda) -> dict[str, Any]:
    """For an organiser's Today: who has arrived since the draw, and names to confirm."""
    tournament = day.tournament
    late = arrivals(tournament, day.board, day.results)
    context = {"tournament": tournament, "late": late[:_MOST_SHOWN], "more": late[_MOST_SHOWN:]}
    if not tournament.finished and (public := page_for(tournament)):
        unsettled = list(to_confirm(page=public))
        context |= {
            "public": public,
            "places": places_of(public),
            "waiting": length_of_list(public),
            "unsettled": len(unsettled),
            "kept": [each for each in unsettled if each.status == SignUp.Status.PLACED],
        }
    return context
