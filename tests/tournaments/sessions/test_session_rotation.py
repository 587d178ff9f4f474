"""Seats that change by themselves, as the recorder and the session's page show them."""

import re

import pytest
from django.utils.html import strip_tags

from replays.errors import Declined
from replays.models import Log
from replays.recorder.taps import Tap
from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from replays.upkeep.rebuilding import rebuild
from replays.upkeep.verification import first_fault
from tests.club import PLAYERS, RESULT, checked, correct, event, exported, imported, record, start
from tournaments.models import Session
from tournaments.sessions.recording import record_tap, undo_last

pytestmark = pytest.mark.django_db

LOSER_LEAVES = Choice(Style.LOSER_LEAVES, waiting=("Em", "Phúc"))
QUEUE = Choice(Style.QUEUE, waiting=("Em",))


def tapped(session, *lines):
    for line in lines:
        record_tap(session=session, tap=Tap(line), author="table link 1", by_official=False)
    return session


@pytest.fixture
def told(organiser):
    """What the session's page says about the game to come."""

    def read(session):
        page = organiser.get(session.get_absolute_url()).text
        felt = re.search(r'<section id="now".*?</h2>(.*?)<p class="actions">', page, re.S)[1]
        return " ".join(strip_tags(felt.replace("<", " <")).split())

    return read


def table_form(players=PLAYERS, **fields):
    seats = {f"seat{n}": name for n, name in enumerate(players, 1)}
    return {"preset": "classic", "stake": "1", **seats, **fields}


def test_a_loser_who_leaves_neither_deals_nor_gives(told):
    session = tapped(start(rules="san-jose", rotation=LOSER_LEAVES), RESULT)
    assert told(session) == (
        "Dũng leaves, and Em takes that seat. In order of play: An, Bình, Chi, Em "
        "Draw for the dealer. Chi gives Bình their highest card. "
        "Bình gives Chi any card back. An leads. Waiting: Phúc, Dũng"
    )


def test_a_winner_who_leaves_the_queue_does_not_lead(told):
    session = tapped(start(rotation=QUEUE), RESULT)
    assert told(session).endswith("Dũng deals. Whoever holds the lowest card leads. Waiting: An")
    with pytest.raises(Declined, match="Say who opens"):
        tapped(session, "3S")
    assert exported(tapped(session, "Em: 3S")).endswith("Seats Em, Bình, Chi, Dũng\nEm: 3S\n")


@pytest.mark.parametrize("first", ["5S", "Game", 'Misdeal "14 cards"', "Dũng: deals"])
def test_whatever_starts_the_game_seats_it_and_one_undo_takes_both_back(told, first):
    session = tapped(start(rotation=Choice(Style.ORDERS)), RESULT)
    before = exported(session), told(session)
    assert before[1].startswith("Bình and Dũng change places.")
    assert "\nSeats An, Dũng, Chi, Bình\n" in exported(tapped(session, first))
    assert "change places" not in told(session)
    # A game that has only its seats is not imported.
    games = checked(session)["games"][: 1 if first == "Game" else None]
    assert checked(imported(exported(session)))["games"] == games
    tapped(session, "undo")
    assert (exported(session), told(session)) == before
    assert "change places" not in told(tapped(session, "undo"))


def test_the_move_follows_a_correction_or_a_void_of_the_game_just_over(told):
    session = tapped(start(rotation=LOSER_LEAVES), RESULT)
    correct(session, 1, result=event("Result Dũng, Chi, Bình, An"))
    assert told(session).startswith("An leaves, and Em takes that seat.")
    assert "leaves" not in told(record(session, 'Void "15 cards"'))


def test_a_void_game_does_not_count_towards_the_next_change(told):
    session = tapped(start(rotation=Choice(Style.ORDERS, every=2)), RESULT, 'Misdeal "x"')
    assert "change places" not in told(session)
    assert "change places" in told(tapped(session, RESULT))


def test_the_recorder_offers_the_new_seats(organiser):
    session = tapped(start(rotation=LOSER_LEAVES), RESULT)
    state = organiser.get(f"/sessions/{session.pk}/record/state/").json()["state"]
    assert [seat["name"] for seat in state["seats"]] == ["An", "Bình", "Chi", "Em"]
    assert "Dũng leaves" in state["summary"]


def test_a_line_sent_as_it_is_gets_no_seats_added():
    session = start(RESULT, "Game", RESULT, rotation=LOSER_LEAVES)
    assert exported(session).count("Seats") == 1


def test_the_rotation_is_chosen_when_a_session_starts(organiser, told):
    form = table_form(name="Tết", direction="clockwise", style="queue", every=2)
    organiser.post("/sessions/new/", form | {"waiting": " Em \r\n\r\nPhúc"})
    session = Session.objects.get()
    assert told(session).endswith("Waiting: Em, Phúc")
    assert session.attendances.count() == 6
    assert "A fair queue, every 2 games" in organiser.get(f"/sessions/{session.pk}/history/").text


@pytest.mark.parametrize(
    ("waiting", "message"),
    [("an", "twice"), ("Em\nEm", "twice"), ("\n".join(f"p{n}" for n in range(21)), "At most 20")],
)
def test_a_bad_queue_starts_nothing(organiser, waiting, message):
    form = table_form(name="Tết", direction="clockwise", style="queue", waiting=waiting)
    assert message in organiser.post("/sessions/new/", form).text
    assert not Log.objects.exists()


def test_nobody_waits_at_a_table_with_no_queue():
    with pytest.raises(Declined, match="never play"):
        start(rotation=Choice(Style.ORDERS, waiting=("Em",)))


def test_a_latecomer_joins_the_queue_in_mid_game_and_phones_hear_of_it(organiser, told):
    session = start("An: 3S", rotation=QUEUE)
    seen = session.log.seq
    organiser.post(f"/sessions/{session.pk}/table/", table_form(style="queue", waiting="Em\nHà"))
    assert told(session).endswith("Waiting: Em, Hà")
    answer = organiser.get(f"/sessions/{session.pk}/record/state/?seen={seen}").json()
    assert answer["news"] == ["Hà joins the queue."]


def test_a_new_stake_leaves_a_due_move_due(organiser, told):
    session = tapped(start(rotation=QUEUE), RESULT)
    before, path = told(session), f"/sessions/{session.pk}/table/"
    shown = {field.name: field.value() or "" for field in organiser.get(path).context["form"]}
    assert organiser.post(path, shown | {"stake": "2"}).status_code == 302
    assert told(session) == before
    assert exported(session).endswith('[Stake "2"]\n')


def test_an_organiser_can_overrule_a_move_or_stop_rotating(organiser, told):
    session = tapped(start(rotation=QUEUE), RESULT)
    organiser.post(f"/sessions/{session.pk}/table/", table_form(style="queue", waiting="Em"))
    assert told(session) == "Dũng deals. An leads. Waiting: Em"
    organiser.post(f"/sessions/{session.pk}/table/", table_form(style="fixed", waiting="Em"))
    assert told(tapped(session, RESULT)) == "Dũng deals. An leads."


def test_undoing_new_seats_brings_the_earlier_queue_back(organiser, told):
    session = tapped(start(rotation=LOSER_LEAVES), RESULT)
    before, form = told(session), table_form(("An", "Bình", "Hà"), style="fixed")
    organiser.post(f"/sessions/{session.pk}/table/", form)
    assert "Waiting" not in told(session)
    undo_last(session=session, author="lan")
    assert told(session) == before


def test_a_form_opened_before_a_move_does_not_move_the_players_back(organiser):
    session = start(rotation=QUEUE)
    address = f"/sessions/{session.pk}/table/"
    shown = organiser.get(address).context["form"]["shown"].value()
    tapped(session, RESULT)
    page = organiser.post(address, table_form(style="queue", waiting="Em", shown=shown))
    assert "Seat 1: Em" in page.text


def test_an_edited_rotation_is_found_and_rebuilt(told):
    session = record(start(rotation=QUEUE), RESULT)
    before = told(session)
    Log.objects.update(rotation="")
    assert "own row" in first_fault(session.log)
    rebuild(session.log)
    assert (first_fault(session.log), told(session)) == (None, before)
