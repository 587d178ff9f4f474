"""One person is one player, at every door."""

import json
import unicodedata
from html import unescape
from re import findall

import pytest
from django.test import Client

from engine import Scoresheet
from replays.errors import Declined
from replays.rotation.next_game import next_table
from tests.club import RESULT, correct, exported, imported, record, start, totals
from tests.tournaments import days
from tests.tournaments.corrections.pages import Page
from tournaments.models import Player, Session
from tournaments.models.labels import Label
from tournaments.players.adding import add_player, player_called
from tournaments.players.matching import Matcher
from tournaments.sessions.start_links import open_start_link

pytestmark = pytest.mark.django_db
LAN = "Huỳnh Ngọc Lan"
FORM = {"preset": "classic", "stake": "7", "direction": "clockwise", "seat2": "Bình"}
BOTH = """
Seats Hòa, An\nResult Hòa, An
Game\nSeats Hoà, An\nResult An, Hoà
Game\nSeats Hoà, Hòa\nResult Hòa, Hoà
"""


def club():
    return sorted(map(str, Player.objects.all()))


def with_both():
    return [Player.objects.bulk_create([Player().called(Label(n))])[0] for n in ("Hòa", "Hoà")]


def buttons(page):
    """What each answer to “Did you mean” sends."""
    return [unescape(value) for value in findall(r'name="meant"\s+value="(.*?)"', page.text)]


@pytest.mark.parametrize(
    ("typed", "player", "near"),
    [
        ("HOÀ", "Hòa", []),
        (unicodedata.normalize("NFD", "thuý"), "Thúy", []),
        ("Hoa", None, ["Hòa"]),
        ("Huynh Ngoc Lan", None, [LAN]),
        ("Lan Huỳnh Ngọc", None, [LAN]),
        ("An", None, ["An (Béo)", "An (Cao)"]),
        ("an cao", None, ["An (Cao)"]),
        ("An (Lùn)", None, []),
        ("Lan", None, []),
    ],
)
def test_a_typed_name_is_a_player_or_near_some(typed, player, near):
    for name, note in (("Hòa", ""), ("Thúy", ""), (LAN, ""), ("An", "Cao"), ("An", "Béo")):
        add_player(name=name, note=note)
    found = Matcher().match(typed)
    assert (found.player and str(found.player), list(map(str, found.near))) == (player, near)


def test_a_program_may_put_the_tone_on_either_letter_and_reads_back_its_own_spelling(api):
    add_player(name="Hòa")
    made = api.post("/api/v1/sessions/", {"players": ["Hoà", "An"]}, format="json").json()
    session = record(Session.objects.get(pk=made["id"]), "Result Hòa, An", "Game", "Seats An, HÒA")
    assert (club(), set(totals(session))) == (["An", "Hòa"], {"An", "Hoà"})
    with pytest.raises(Declined, match="twice"):
        start(players=["Hòa", "Hoà"])


def test_a_club_with_both_spellings_keeps_both_and_is_offered_the_merge(organiser):
    first, second = with_both()
    assert (player_called("hòa"), player_called("hoà")) == (first, second)
    session = start("Result Hòa, An", "Game", "Seats Hoà, An", players=["Hòa", "An"])
    record(session, "Result An, Hoà")
    assert f"/players/{first.pk}/edit/#merge" in organiser.get("/players/").text
    assert list(organiser.get(f"/players/{first.pk}/edit/").context["offered"]) == [second]
    assert imported(exported(session)).attendances.count() == 3
    record(session, "Game", "Seats Hoà, Hòa", "Result Hòa, Hoà")
    assert "#merge" not in organiser.get("/players/").text


@pytest.mark.parametrize("known", [[], ["Hoà"], ["Hòa"]])
def test_a_file_that_seats_both_spellings_has_two_players_in_every_game(known):
    for name in known:
        add_player(name=name)
    due = Scoresheet(BOTH.replace("Hoà", "Em")).report()["totals"]
    assert totals(imported(BOTH)) == {"Hòa": due["Hòa"], "Hoà": due["Em"], "An": due["An"]}
    assert club() == ["An", "Hoà", "Hòa"]


@pytest.mark.parametrize(("answer", "seated"), [(0, LAN), (1, "Huynh Ngoc Lan")])
def test_the_start_form_asks_and_one_tap_starts_the_table(organiser, answer, seated):
    add_player(name=LAN)
    sent = FORM | {"seat1": "Huynh Ngoc Lan"}
    page = organiser.post("/sessions/new/", sent)
    assert (club(), 'value="7"' in page.text) == ([LAN], True)
    organiser.post("/sessions/new/", sent | {"meant": buttons(page)[answer]})
    assert next_table(Session.objects.get().log).players == (seated, "Bình")
    assert len(club()) == 2 + answer


def test_seats_and_queue_are_answered_together_or_in_turn(organiser):
    add_player(name=LAN), add_player(name="An", note="Cao")
    sent = FORM | {"seat1": "Huynh Ngoc Lan", "style": "queue", "waiting": "An"}
    first, *_, both = buttons(organiser.post("/sessions/new/", sent))
    page = organiser.post("/sessions/new/", sent | {"meant": first})
    sent |= {"meant_before": page.context["form"].answers_so_far, "meant": buttons(page)[0]}
    organiser.post("/sessions/new/", sent)
    now = next_table(Session.objects.get().log)
    assert (now.players[0], *now.rotation.waiting) == tuple(json.loads(both).values())


@pytest.mark.parametrize("meant", ["", "[", "[1]", '{"Ngoc": 1}', json.dumps({"An": LAN})])
def test_a_stranger_is_shown_no_name_that_they_did_not_type(meant):
    add_player(name=LAN), add_player(name="An", note="Cao"), add_player(name="Chí")
    typed = {"seat1": "An", "seat3": "Lan", "seat4": "Chi", "meant": meant}
    page = Client().post(open_start_link(author="lan").get_absolute_url(), FORM | typed)
    assert [name for name in club() if name in page.text] == ["An (Cao)"]
    assert not Session.objects.exists()


def test_a_latecomer_goes_where_was_tapped_before_the_question(organiser):
    session, _ = start(RESULT), add_player(name=LAN)
    path = f"{session.get_absolute_url()}seats/"
    sent = {"seen": next_table(session.log).players, "name": "huynh ngoc lan"}
    page = organiser.post(path, sent | {"other": "Chi"})
    kept = dict(findall(r'name="(asked_\w+)" value="(.*?)"', page.text))
    organiser.post(path, sent | kept | {"meant": buttons(page)[0]})
    session.log.refresh_from_db()
    assert next_table(session.log).players == ("An", "Bình", LAN, "Dũng")


@pytest.mark.parametrize(
    "panel",
    [
        {"panel": "exchange", "new-first": "Chi", "new-newcomer": "Huynh Ngoc Lan"},
        {"panel": "type", "new-text": "Seats An, Huynh Ngoc Lan\nResult Huynh Ngoc Lan, An"},
    ],
)
def test_a_correction_asks(organiser, panel):
    session, _ = start(RESULT), add_player(name=LAN)
    page = Page(organiser, session).send(**panel)
    assert f'aria-pressed="false">{LAN}<' in page.send(meant=buttons(page.answer)[0]).html


def test_a_substitute_and_the_players_page_ask(organiser):
    cup, lan = days.new(4), add_player(name=LAN)
    sent = {"name": "Huynh Ngoc Lan"}
    for path in ("/players/", f"{days.entry(cup, 'P01').get_absolute_url()}substitute/"):
        answer = {"meant": buttons(organiser.post(path, sent))[0]}
        assert organiser.post(path, sent | answer).status_code == 302
    assert (len(club()), lan.entries.count()) == (5, 1)


def test_a_correction_at_a_tournament_table_finds_an_entry_by_either_spelling():
    cup = days.new(4)
    table = days.publish(cup).tables.get()
    days.play_table(table)
    [entry] = days.enter(cup, "Hòa")
    correct(table.session, 1, exchange=("P04", "Hoà"))
    assert ("Hòa" in days.scores(cup), entry.seats.get().table, len(club())) == (True, table, 5)
