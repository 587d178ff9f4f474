"""What a form offers before anything is typed. A phone is told only what it may know."""

from typing import Any

from django.http import HttpRequest

from replays.rotation.next_game import next_table
from tournaments.accounts.visibility import recorded_sessions
from tournaments.models import Player, Session, StartLink, counted


def names_to_offer(request: HttpRequest, link: StartLink | None) -> list[str]:
    """The club's players, or else only those of the tables that this phone has recorded."""
    players = Player.objects.all()
    if not request.user.is_authenticated and not (
        link and link.suggests_names and not link.revoked
    ):
        players = players.filter(attendances__session__in=recorded_sessions(request)).distinct()
    return [player.label for player in players]


def last_table(request: HttpRequest, link: StartLink | None) -> dict[str, Any]:
    """For `SessionForm`. A new phone gets the rules of the club's last night, and no names."""
    nights = Session.objects.filter(counted(), table=None, imported_digest="").order_by("-pk")
    clubs = nights.filter(start_link=None)
    own = (nights.filter(pk__in=recorded_sessions(request)) if link else clubs).first()
    if (session := own or clubs.first()) is None:
        return {}
    table = next_table(session.log)
    seats = table.players if own else ()
    return {
        "rules": table.rules,
        "stake": table.stake,
        "direction": session.direction,
        "seats": seats,
    }
