"""Whatever people type is put in every place that takes text, and looked for on every page."""

import pytest
from django.test import Client

from engine import Scoresheet
from engine.notation.names import write_name
from replays.errors import Declined
from tests.club import correct, event, exported, record, start
from tests.tournaments.world import LAN, routes
from tournaments.accounts.club import change_club
from tournaments.entries.penalties import penalise
from tournaments.models import Invitation, RuleSet, Season, Session
from tournaments.organising.setup import change_tournament
from tournaments.players.identities import rename_player
from tournaments.rounds.disputes import dispute_results

MARKUP = """</script><x-y a="1" b='2'>"""


def test_markup_is_escaped_on_every_page_and_kept_out_of_every_header(world):
    rename_player(player=world.player, name=MARKUP, **LAN)
    change_club(name=MARKUP, currency="", **LAN)
    change_tournament(tournament=world.tournament, name=MARKUP, **LAN)
    penalise(entry=world.entry, points="1", reason=MARKUP, **LAN)
    dispute_results(seat=world.seat, reason=MARKUP)
    record(world.session, f"{write_name(MARKUP)}: deals # {MARKUP}")
    correct(
        world.session, 1, added=(event(f"{write_name(MARKUP)}: penalty 1 {write_name(MARKUP)}"),)
    )
    for model in (Session, Season, RuleSet):
        model.objects.update(name=MARKUP)
    Invitation.objects.update(guest=MARKUP)
    client, showing = Client(), 0
    client.force_login(world.officials["organiser"])
    for name, pattern, _view in routes():
        response = client.get(world.path(pattern), {"q": MARKUP})
        assert "<x-y" not in str(response.headers), name
        if response.get("Content-Type", "").startswith("text/html"):
            assert "<x-y" not in response.text, name
            showing += "&lt;x-y" in response.text
    assert showing > 50


@pytest.mark.parametrize("mark", ["\n", "\r", "\x0b", "\x85", "\u2028", "\x1b"])
def test_a_name_cannot_add_a_line_to_an_export(db, mark):
    try:
        session = start(players=["An", f"Chi{mark}Result An"])
    except Declined:
        assert not Session.objects.exists()
    else:
        assert mark not in exported(session).replace("\n", "")
        assert Scoresheet(exported(session)).report()["games"][0]["places"] is None


@pytest.mark.parametrize("text", ["\0", "9" * 5000, "²"])
@pytest.mark.slow
def test_no_query_string_ends_in_a_server_error(world, text):
    client = Client(headers={"Authorization": f"Bearer {world.tokens['organiser']}"})
    client.force_login(world.officials["organiser"])
    names = "q page seen since player currency rules from first fingerprint export author kind"
    names += " version audience"
    for name, pattern, _view in routes():
        response = client.get(world.path(pattern), dict.fromkeys(names.split(), text))
        assert response.status_code < 500, name
