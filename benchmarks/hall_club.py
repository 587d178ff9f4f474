"""The tournament that `benchmarks.hall` plays. These run in the site's `manage.py shell`."""

import json

from django.conf import settings
from django.test import Client

from benchmarks.crowd import lines_at
from benchmarks.simulated_files import RULES
from engine.notation.lines import read_line
from replays.recording.writing import writing
from tests.tournaments import days
from tournaments.common.versions import refresh_sessions
from tournaments.models import Official, Round, Tournament
from tournaments.players.adding import private_link
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link
from tournaments.tables.board import TableState, board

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


def tables(seconds: int) -> None:
    round = Tournament.objects.get().rounds.get(status=Round.Status.IN_PLAY)
    print(json.dumps([_begun(state, seconds) for state in board(round).tables]))


def _begun(state: TableState, seconds: int) -> dict[str, object]:
    session = state.session
    played, to_come = lines_at(session.pk, [str(seat.entry) for seat in state.seats], seconds)
    # The simulated games name their own dealer.
    undo_last(session=session, author="lan")
    link = open_table_link(session=session)
    with writing(session.log, author=str(link)) as writer:
        for line in played:
            writer.write(read_line(line))
    refresh_sessions(pk=session.pk)
    return {
        "id": session.pk,
        "seq": session.log.seq,
        "link": link.get_absolute_url(),
        "lines": to_come,
    }
