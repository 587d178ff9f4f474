"""A table that is done takes no more games, by whatever door they come."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.club import correct, event, tap
from tests.tournaments import days
from tests.tournaments.days import LAN, at, declined, entry, new, rotation
from tournaments.entries.lineups import withdraw
from tournaments.rounds.tables import give_extra_time
from tournaments.rounds.transitions import start_clock
from tournaments.tables.board import state_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    """The first of two, with 30 minutes on its clock."""
    round = days.publish(new(8, rotation(games=None, minutes=30)))
    start_clock(round=round, **LAN)
    return round.tables.first()


def too_late():
    return at(timezone.now() + timedelta(minutes=31))


def play(table, phone):
    return tap(phone, table.session, days.result(table))


def state(phone):
    return phone.get(f"{phone.url}state/").json()["state"]


def test_after_time_is_up_only_the_game_in_hand_goes_in(table, api, referee):
    phone = days.phone_at(table)
    play(table, phone)
    assert 1790 < state(phone)["seconds_left"] <= 1800
    with too_late():
        assert (state(phone)["done"], play(table, phone).status_code) == (False, 201)
        assert "Time is up" in play(table, phone).json()["error"]["message"]
        assert state(phone)["done"]
        seq, line = state_of(table).session.log.seq, days.result(table)
        session = f"/api/v1/sessions/{table.session_id}"
        for path, text in (("taps", line), ("events", "Game")):
            answer = api.post(f"{session}/{path}/", {"seq": seq, "key": "k", "line": text})
            assert answer.json()["error"]["code"] == "time_up"
        referee.post(table.get_absolute_url(), {"seq": seq, "text": "1234"})
    assert (state_of(table).played, state_of(table).done) == (2, True)


@pytest.mark.parametrize("change", ["correction", "penalty", "undo"])
def test_mending_an_earlier_game_after_the_deadline_leaves_the_game_in_hand(table, change):
    phone = days.phone_at(table)
    play(table, phone)
    names = days.seated(table)
    with too_late():
        if change == "correction":
            correct(table.session, 1, result=event(f"Result {', '.join(names[::-1])}"))
        elif change == "penalty":
            tap(phone, table.session, f'{names[0]}: penalty 1 "late"')
        else:
            tap(phone, table.session, "undo")
            play(table, phone)
        assert (state_of(table).played, state_of(table).done) == (1, False)
        play(table, phone)
    assert (state_of(table).played, state_of(table).done) == (2, True)


def test_extra_time_lets_a_table_go_on_and_tells_its_phone(table):
    phone = days.phone_at(table)
    with too_late():
        play(table, phone)
        seen = state(phone)
        poll = f"{phone.url}state/?seen={seen['seq']}&version={seen['version']}"
        assert phone.get(poll).status_code == 204
        give_extra_time(table=table, minutes=10, **LAN)
        assert not phone.get(poll).json()["state"]["done"]
        assert play(table, phone).status_code == 201


def test_a_sheet_goes_in_whole_after_the_deadline_and_a_second_must_say_that_it_is_late(table):
    with too_late():
        days.key(table, "1234\n1234\n1234")
        assert declined(lambda author: days.key(table, "1234")).code == "time_up"
        days.key(table, "1234", late=True)
    assert (state_of(table).played, state_of(table).done) == (4, True)


def test_no_sheet_takes_a_table_past_the_rounds_games():
    table = days.play(days.publish(new(4))).tables.get()
    assert declined(lambda author: days.key(table, "1234", late=True)).code == "played_out"


def test_in_a_round_of_minutes_a_saved_sheet_opens_the_next_table(table, referee):
    answer = referee.post(table.get_absolute_url(), {"seq": table.session.log.seq, "text": "1234"})
    assert answer.url == reverse("round-table", args=[table.round.tournament_id, 1, 2])


@pytest.mark.parametrize("played", [0, 1])
def test_a_table_that_is_down_to_one_player_takes_no_game(played):
    tournament = new(2, rotation(games=3))
    table = days.publish(tournament).tables.get()
    phone, line = days.phone_at(table), days.result(table)
    for _ in range(played):
        play(table, phone)
    withdraw(entry=entry(tournament, "P02"), **LAN)
    assert "Too few players" in tap(phone, table.session, line).json()["error"]["message"]
    assert (state(phone)["done"], state_of(table).played) == (True, played)


def test_a_stale_sheet_shows_what_was_recorded_keeps_its_text_and_then_goes_through(table, referee):
    sheet = {"seq": table.session.log.seq, "text": "4321"}
    play(table, days.phone_at(table))
    page = referee.post(table.get_absolute_url(), sheet)
    form = page.context["form"]
    assert days.seated(table)[0] in page.context["news"][-1]
    assert (form["text"].value(), state_of(table).played) == ("4321", 1)
    referee.post(table.get_absolute_url(), sheet | {"seq": form["seq"].value()})
    assert state_of(table).played == 2
