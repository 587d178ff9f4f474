"""A tap names its game, and the server decides whether others' entries are in its way."""

import pytest
from django.test import Client

from replays.rotation.next_game import Choice
from replays.rotation.styles import Style
from tests.club import RESULT, checked, correct, event, exported, record, start, tap, totals
from tests.tournaments.visitors import at_table
from tournaments.sessions.recording import undo_last
from tournaments.sessions.sharing import open_table_link

pytestmark = pytest.mark.django_db

OTHER = "Result Chi, An, Dũng, Bình"
CHOP = "An: chops Bình for red 2"


def phone_at(session):
    phone = Client()
    phone.url = open_table_link(session=session).get_absolute_url()
    return phone


@pytest.mark.parametrize(
    ("line", "game", "paid_to_an"),
    [
        (CHOP, 1, ["4", "1"]),
        (CHOP, 2, ["2", "3"]),
        ('An: penalty 1 "slow"', 1, ["-1", "1"]),
        ('An: penalty 1 "slow"', 2, ["2", "-2"]),
        ('Extra "out on 3♠" An', 1, ["8", "1"]),
        ('Extra "out on 3♠" An', 2, ["2", "7"]),
    ],
)
def test_an_extra_goes_to_the_game_that_it_names(line, game, paid_to_an):
    session = start(RESULT, rules="southern, extras=Out on 3♠: 2 from each")
    phone = phone_at(session)
    assert tap(phone, session, line, game=game).status_code == 201
    tap(phone, session, OTHER, game=2)
    session.refresh_from_db()
    assert [each["payouts"]["An"] for each in checked(session)["games"]] == paid_to_an


def test_a_clubs_own_extra_keeps_its_name_while_its_game_is_in_hand():
    session = start('Chi: pays An 1 "has 2H"', rules="classic, extras=Pig: 2 to each", stake="5")
    phone = phone_at(session)
    state = tap(phone, session, 'Extra "Pig" An', game=1).json()["state"]
    assert [note["said"] for note in state["extras"]["noted"]] == [
        "Chi pays An 1 stake: “…”.",
        "Pig: An pays 10 to each.",
    ]
    assert "“Pig”" in state["undo"]
    history = at_table(session).get(f"/sessions/{session.pk}/history/").text
    assert ("“Pig”" in history, "has 2H" in history) == (True, False)


def test_one_undo_takes_back_every_payment_of_an_extra():
    session = start(RESULT, rules="classic, extras=Pig: 2 to each")
    phone, before = phone_at(session), totals(session)
    tap(phone, session, 'Extra "Pig" An', game=1)
    session.refresh_from_db()
    assert totals(session)["An"] == "-5"
    tap(phone, session, "undo")
    session.refresh_from_db()
    assert totals(session) == before


@pytest.mark.parametrize(
    ("line", "game", "code"),
    [
        (OTHER, 4, "too_early"),
        (OTHER, 1, "too_late"),
        (OTHER, 2, "game_over"),
        ("An: 3S", 2, "game_over"),
        ("pass", 2, "game_over"),
        ("all pass", 2, "game_over"),
        ('Extra "Pig" An', 3, "bad_rules"),
    ],
)
def test_a_tap_for_the_wrong_game_goes_to_no_other(session, table_link, line, game, code):
    before = exported(record(session, RESULT, "Game", RESULT))
    assert tap(table_link, session, line, game=game).json()["error"]["code"] == code
    assert exported(session) == before


def test_a_chop_that_the_plays_count_is_taken_only_as_another_one():
    session = start("An: 3S", "Bình: 2H", "Chi: 4S 4C 5S 5C 6S 6C", rules="southern")
    phone, line = phone_at(session), "Chi: chops Bình for red 2"
    error = tap(phone, session, line, game=1).json()["error"]
    assert error["message"] == "Game 1 already counts this: Chi chopped Bình: red 2."
    assert tap(phone, session, line, game=1, again=True).status_code == 201


def test_a_bomb_whose_chop_was_noted_first_is_asked_about_once():
    session = start("An: 3S", "Bình: 2H", "Chi: chops Bình for red 2", rules="southern")
    phone, bomb = phone_at(session), "Chi: 4S 4C 5S 5C 6S 6C"
    assert tap(phone, session, bomb, game=1).json()["error"]["code"] == "counted"
    assert tap(phone, session, bomb, game=1, again=True).status_code == 201
    tap(phone, session, "all pass", game=1)
    assert tap(phone, session, "7S", game=1).status_code == 201


@pytest.mark.parametrize(
    ("meanwhile", "status"),
    [
        (lambda session: record(session, 'Chi: penalty 1 "late"'), 201),
        (lambda session: record(session, '[Stake "2"]'), 201),
        (lambda session: record(session, "Game", "Dũng: deals"), 201),
        (lambda session: correct(session, 1, result=event(OTHER)), 201),
        (lambda session: undo_last(session=record(session, "Game", RESULT), author="lan"), 201),
        (lambda session: record(session, "Game", RESULT), 409),
        (lambda session: record(session, "Game", "An: 3S"), 409),
        (lambda session: undo_last(session=session, author="lan"), 422),
    ],
)
def test_only_a_change_to_its_own_game_is_in_a_taps_way(session, table_link, meanwhile, status):
    seen = record(session, RESULT).log.seq
    meanwhile(session)
    answer = tap(table_link, session, OTHER, game=2, seq=seen)
    assert answer.status_code == status
    assert status == 422 or answer.json()["news"]


def test_an_undo_or_a_tap_that_names_no_game_passes_nothing(session, table_link):
    seen = tap(table_link, session, RESULT, game=1).json()["seq"]
    record(session, 'Chi: penalty 1 "late"')
    assert tap(table_link, session, "undo", game=1, seq=seen).status_code == 409
    assert tap(table_link, session, OTHER, seq=seen).status_code == 409


def test_a_tap_that_passed_a_change_is_still_recorded_once(session, table_link):
    sent = {"game": 1, "seq": session.log.seq, "key": "once"}
    record(session, '[Stake "2"]')
    answers = [tap(table_link, session, RESULT, **sent) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [201, 200]


def test_the_sheet_is_sent_only_when_it_has_changed(session, table_link):
    tag = tap(table_link, session, "An: 3S", game=1, sheet="").json()["sheet"]["tag"]
    assert "sheet" not in tap(table_link, session, "Bình: 4S", game=1, sheet=tag).json()
    assert "game-1" in tap(table_link, session, RESULT, game=1, sheet=tag).json()["sheet"]["html"]


def test_prices_on_the_buttons_are_in_the_tables_stake():
    phone = phone_at(start(rules="southern", stake="2500"))
    offers = phone.get(f"{phone.url}state/").json()["state"]["extras"]["offers"]
    [chop] = [offer for offer in offers if offer["name"] == "chop"]
    prices = {each["written"]: each["price"] for each in chop["steps"][1]["choices"]}
    assert (prices["black 2"], prices["quad"]) == ("2,500", "10,000")


def test_a_latecomer_who_is_sent_twice_is_seated_once(session, table_link):
    line, seen = 'Latecomer "Em" for Dũng', record(session, RESULT).log.seq
    assert tap(table_link, session, line, game=3).json()["error"]["code"] == "too_early"
    answers = [tap(table_link, session, line, game=2, seq=seen).json() for _ in range(2)]
    assert answers[0]["seq"] == answers[1]["seq"] > seen
    assert [seat["name"] for seat in answers[1]["state"]["seats"]] == ["An", "Bình", "Chi", "Em"]


def test_a_phone_that_may_not_change_seats_seats_no_latecomer():
    session = start(RESULT, phone_may_mend=False)
    answer = tap(phone_at(session), session, 'Latecomer "Em" for Dũng', game=2)
    assert answer.json()["error"]["code"] == "forbidden"


def with_a_queue(**fields):
    session = start(rotation=Choice(Style.LOSER_LEAVES, waiting=("Em", "Hà")), **fields)
    phone = phone_at(session)
    tap(phone, session, RESULT, game=1)
    return session, phone


def company(answer):
    state = answer.json()["state"]
    return " | ".join(" ".join(p["name"] for p in state[part]) for part in ("seats", "waiting"))


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize(
    ("players", "seated"),
    [
        ("An, Bình, Chi, Em", "An Bình Chi Em | Hà Dũng"),
        ("An, Bình, Chi, Hà", "An Bình Chi Hà | Dũng Em"),
        ("Em, Bình, Chi, Dũng", "Em Bình Chi Dũng | Hà An"),
        ("An, Bình, Chi, Dũng", "An Bình Chi Dũng | Hà Em"),
        ("An, Bình, Chi, Khoa", "An Bình Chi Em | Hà Dũng"),
    ],
)
def test_a_waiting_game_is_played_by_those_of_the_queue_who_sat_down(players, seated, opened):
    session, phone = with_a_queue()
    if opened:
        tap(phone, session, "Game", game=2)
    session.refresh_from_db()
    seen = session.log.seq
    for _ in range(2):
        answer = tap(phone, session, f"Game with {players}", game=2, seq=seen, key="once")
        assert ("error" in answer.json(), company(answer)) == (False, seated)
    checked(session)


def test_a_phone_that_may_not_change_seats_keeps_to_the_queue():
    session, phone = with_a_queue(phone_may_mend=False)
    refused = tap(phone, session, "Game with An, Bình, Chi, Hà", game=2)
    assert refused.json()["error"]["code"] == "forbidden"
    assert tap(phone, session, "Game with An, Bình, Chi, Em", game=2).status_code == 201


def test_a_game_with_a_chop_offers_no_instant_win():
    session = start(rules="southern")
    state = tap(phone_at(session), session, CHOP, game=1).json()["state"]
    assert {"instant", "claim"} <= set(state["extras"]["barred"])


def test_a_phone_adds_to_and_undoes_a_game_that_it_has_corrected_itself():
    session = start(rules="southern")
    phone = phone_at(session)
    tap(phone, session, RESULT, game=1)
    correct(session, 1, author=str(session.links.get()), result=event(OTHER))
    assert tap(phone, session, CHOP, game=1).status_code == 201
    assert [tap(phone, session, "undo").status_code for _ in range(3)] == [201, 201, 422]
