"""A table's phone cannot overrule an official."""

import pytest

from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from tests.club import PLAYERS, RESULT, checked, correct, event, exported, record, tap
from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.world import HAND
from tournaments.rounds.disputes import accept_results
from tournaments.rounds.transitions import end_round
from tournaments.sessions.closing import reopen_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db


def change(session, players=PLAYERS, rules="classic", stake="1", **more):
    change_table(session=session, players=players, rules=rules, stake=stake, **more, **LAN)


def refusal(phone, session, line):
    before = exported(session)
    answer = tap(phone, session, line)
    assert (answer.status_code, exported(session)) == (422, before)
    return answer.json()["error"]["message"]


OFFICIALS_CHANGES = {
    "stake": lambda session: change(session, stake="5"),
    "rules": lambda session: change(session, rules="southern"),
    "latecomer": lambda session: change(session, ["An", "Bình", "Chi", "Em"]),
    "correction": lambda session: correct(session, 1, result=event("Result Chi, An, Bình, Dũng")),
    "penalty": lambda session: record(session, 'An: penalty 1 "late"'),
    "void": lambda session: record(session, 'Void "marked cards"'),
}


@pytest.mark.parametrize("what", OFFICIALS_CHANGES)
def test_a_phone_is_told_whom_to_ask_about_an_officials_change(session, table_link, what):
    tap(table_link, session, RESULT)
    OFFICIALS_CHANGES[what](session)
    assert "Ask a referee" in refusal(table_link, session, "undo")
    assert "Ask a referee" in table_link.get(f"{table_link.url}state/").json()["state"]["no_undo"]


@pytest.mark.parametrize("what", ["stake", "rules", "penalty"])
def test_it_looks_past_a_change_to_its_own_play(session, table_link, what):
    tap(table_link, session, "An: 3S")
    tap(table_link, session, "Bình: 9S")
    OFFICIALS_CHANGES[what](session)
    before = exported(session)
    assert tap(table_link, session, "undo").status_code == 201
    assert exported(session) == before.replace("Bình: 9S\n", "")
    checked(session)


def test_it_looks_past_new_seats_to_its_own_penalty(session, table_link):
    tap(table_link, session, RESULT)
    tap(table_link, session, 'An: penalty 1 "late"')
    change(session, ["An", "Bình", "Chi", "Em"])
    tap(table_link, session, "undo")
    assert exported(session).endswith(f"{RESULT}\nSeats An, Bình, Chi, Em\n")


def test_a_latecomer_stays_in_the_queue(session, table_link):
    tap(table_link, session, RESULT)
    change(session, rotation=Choice(Style.QUEUE, 2, ("Em",)))
    tap(table_link, session, "undo")
    [waiting] = table_link.get(f"{table_link.url}state/").json()["state"]["waiting"]
    assert (waiting["name"], checked(session)["games"][0]["places"]) == ("Em", None)


def test_its_undo_stops_at_the_game_that_a_referee_corrected(session, table_link):
    tap(table_link, session, RESULT)
    OFFICIALS_CHANGES["correction"](session)
    assert "Ask a referee" in refusal(table_link, session, 'Void "I lost"')
    assert "Ask a referee" in refusal(table_link, session, 'Chi: penalty 6 "I lost"')
    tap(table_link, session, RESULT)
    assert tap(table_link, session, "undo").status_code == 201
    assert "Ask a referee" in refusal(table_link, session, "undo")


def test_it_does_not_void_a_result_that_an_official_entered(session, table_link):
    record(session, RESULT)
    assert "Ask a referee" in refusal(table_link, session, 'Void "I lost"')


@pytest.mark.parametrize("ending", [RESULT, 'Void "a peek"'])
def test_once_hands_are_revealed_only_an_official_reopens_the_game(session, table_link, ending):
    record(session, f"An: holds {HAND}")
    tap(table_link, session, ending)
    assert "revealed" in refusal(table_link, session, "undo")
    undo_last(session=session, **LAN)
    assert checked(session)["games"][0]["places"] is None


def test_a_hand_that_was_undone_is_revealed_too(session, table_link):
    record(session, f"An: holds {HAND}")
    undo_last(session=session, **LAN)
    tap(table_link, session, RESULT)
    assert "revealed" in refusal(table_link, session, "undo")


@pytest.fixture
def played():
    """A tournament's table whose phone has recorded the first of two games."""
    table = days.publish(days.new(4, days.rotation(games=2))).tables.get()
    phone = days.phone_at(table)
    tap(phone, table.session, days.result(table))
    table.session.log.refresh_from_db()
    return table, phone


def test_results_that_an_official_has_accepted_stand(played):
    table, phone = played
    accept_results(table=table, seq=table.session.log.seq, **LAN)
    for line in ("undo", 'Void "I lost"', 'P01: penalty 1 "late"'):
        assert "Ask a referee" in refusal(phone, table.session, line)
    assert tap(phone, table.session, days.result(table)).status_code == 201


def test_a_session_that_is_reopened_after_its_round_is_for_officials_alone(played):
    table, phone = played
    end_round(round=table.round, early=True, **LAN)
    reopen_session(session=table.session, **LAN)
    for line in ("undo", 'Void "I lost"', days.result(table)):
        assert "round has ended" in refusal(phone, table.session, line)
