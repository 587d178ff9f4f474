"""Whatever people type is put in every place that takes text, and looked for on every page."""

import re
from zipfile import ZipFile

import pytest
from django.test import Client
from django.utils.html import escape

from engine import Scoresheet
from engine.notation.names import write_name
from replays.errors import Declined
from tests.club import correct, event, exported, record, start
from tests.tournaments.sign_up.helpers import opened
from tests.tournaments.visitors import signed_in
from tests.tournaments.world import LAN, routes
from tournaments.accounts.club import change_club
from tournaments.entries.penalties import penalise
from tournaments.entries.teams import set_teams
from tournaments.models import Invitation, RuleSet, Season, Session, SignUp, Tournament
from tournaments.organising.setup import change_tournament
from tournaments.players.identities import rename_player
from tournaments.rounds.disputes import dispute_results
from tournaments.sign_up.pages import set_page
from tournaments.static_pages.archive import write_pages

MARKUP = """</script><x-y a="1" b='2'>"""
RAW = re.compile('<x-y|="[^"<>]*x-y a="1')
"""As an element, or in an attribute with the quote that would end it."""
SHOWN_ON = {
    "teams": ["team"],
    "entries": ["team"],
    "copy-tournament": ["team"],
    "sign-up": ["venue", "notes"],
    "own-sign-up": ["name", "venue"],
    "sign-ups": ["name", "contact", "team"],
}
LINE_BREAKS = ["\n", "\r", "\x0b", "\x85", "\u2028", "\x1b"]


@pytest.fixture
def marked_up(world):
    rename_player(player=world.player, name=MARKUP, **LAN)
    change_club(name=MARKUP, currency="", **LAN)
    change_tournament(tournament=world.tournament, name=MARKUP, **LAN)
    penalise(entry=world.entry, points="1", reason=MARKUP, **LAN)
    dispute_results(seat=world.seat, reason=MARKUP)
    record(world.session, f"{write_name(MARKUP)}: deals # {MARKUP}")
    correct(
        world.session, 1, added=(event(f"{write_name(MARKUP)}: penalty 1 {write_name(MARKUP)}"),)
    )
    RuleSet.objects.update(name=MARKUP)
    Invitation.objects.update(guest=MARKUP)
    set_teams(tournament=world.tournament, teams={world.player: f"team {MARKUP}"}, **LAN)
    set_page(tournament=world.tournament, venue=f"venue {MARKUP}", details=f"notes {MARKUP}", **LAN)
    typed = {field: f"{field} {MARKUP}" for field in ("name", "contact", "team")}
    SignUp.objects.update(**typed)
    for model in (Session, Season, Tournament):
        model.objects.update(name=MARKUP, shared=True)
    return world


def test_markup_is_escaped_on_every_page_and_kept_out_of_every_header(marked_up):
    client, pages = signed_in(marked_up.officials["organiser"]), {}
    for name, pattern, _view in routes():
        response = client.get(marked_up.path(pattern), {"q": MARKUP})
        assert "<x-y" not in str(response.headers), name
        if response.get("Content-Type", "").startswith("text/html"):
            assert not RAW.search(response.text), name
            pages[name] = response.text
    assert sum("&lt;x-y" in text for text in pages.values()) > 70
    for name, typed in SHOWN_ON.items():
        assert [each for each in typed if f"{each} {escape(MARKUP)}" not in pages[name]] == [], name
    for name in ("session", "tournament", "season", "sign-up"):
        assert f'"og:title" content="{escape(MARKUP)}"' in pages[name], name


@pytest.mark.slow
def test_markup_is_escaped_for_a_visitor_and_in_static_pages(marked_up, tmp_path):
    pages = {"home": Client().get("/").text}
    for subject in (marked_up.tournament, marked_up.season):
        write_pages(file := tmp_path / f"{subject._meta.model_name}.zip", subject)
        with ZipFile(file) as archive:
            assert "x-y" not in str(archive.namelist())
            names = [name for name in archive.namelist() if name.endswith(".html")]
            pages |= {f"{file.name}/{name}": archive.read(name).decode() for name in names}
    assert len(pages) > 10
    for name, text in pages.items():
        assert "&lt;x-y" in text, name
        assert not RAW.search(text), name


@pytest.mark.parametrize("mark", LINE_BREAKS)
def test_nothing_typed_adds_a_line_to_a_calendar_file(api, mark):
    page, typed = opened(), f"Mây{mark}BEGIN:VALARM"
    here = f"/api/v1/tournaments/{page.tournament_id}/"
    answers = [api.patch(here, {"name": typed})]
    answers += [api.patch(f"{here}sign-up-page/", {field: typed}) for field in ("venue", "details")]
    assert {answer.status_code for answer in answers} <= {200, 400, 422}
    lines = api.get(f"{here}calendar.ics").text.splitlines()
    assert [line for line in lines if line.startswith("BEGIN")] == [
        "BEGIN:VCALENDAR",
        "BEGIN:VEVENT",
    ]
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize("mark", LINE_BREAKS)
def test_a_name_cannot_add_a_line_to_an_export(db, mark):
    try:
        session = start(players=["An", f"Chi{mark}Result An"])
    except Declined:
        assert not Session.objects.exists()
    else:
        assert mark not in exported(session).replace("\n", "")
        assert Scoresheet(exported(session)).report()["games"][0]["places"] is None


@pytest.mark.parametrize("text", ["\0", "9" * 5000, "²", "5%"])
@pytest.mark.slow
def test_no_query_string_ends_in_a_server_error(world, text):
    client = Client(headers={"Authorization": f"Bearer {world.tokens['organiser']}"})
    client.force_login(world.officials["organiser"])
    names = "q page seen since player currency rules from first fingerprint export author kind"
    names += " version audience team follows in_doubt"
    for name, pattern, _view in routes():
        response = client.get(world.path(pattern), dict.fromkeys(names.split(), text))
        assert response.status_code < 500, name
