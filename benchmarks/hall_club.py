"""The tournament that `benchmarks.hall` plays. These run in the site's `manage.py shell`."""

import json

from django.conf import settings
from django.test import Client

from benchmarks.simulated_files import RULES
from tests.tournaments import days
from tournaments.models import Official, Round, Tournament
from tournaments.players.adding import private_link
from tournaments.sessions.recording import open_table_link, undo_last
from tournaments.tables.board import board

_GAMES = 20


def draw(tables: int) -> None:
    """One round has been played, and the second is a draft."""
    stages = days.rotation(rounds=1), days.rotation(rounds=1, games=_GAMES)
    tournament = days.new(4 * tables, *stages, rules=RULES, shared=True)
    days.play_round(tournament)
    organiser = Client()
    organiser.force_login(Official.objects.create_user("lan"))
    entries = tournament.entries.select_related("player")
    found = {
        "tournament": tournament.pk,
        "round": days.draw(tournament).number,
        "own_pages": [private_link(entry.player) for entry in entries],
        "organiser": {settings.SESSION_COOKIE_NAME: organiser.session.session_key},
    }
    print(json.dumps(found))


def tables() -> None:
    round = Tournament.objects.get().rounds.get(status=Round.Status.IN_PLAY)
    for state in board(round).tables:
        # The simulated games name their own dealer.
        undo_last(session=state.session, author="lan")
    found = [
        {
            "id": state.session.pk,
            "seq": state.session.log.seq,
            "link": open_table_link(session=state.session).get_absolute_url(),
            "players": [str(seat.entry) for seat in state.seats],
        }
        for state in board(round).tables
    ]
    print(json.dumps(found))
