"""A table's phone moves players and adds latecomers, but never against an official."""

import pytest

from replays.rotation.next_game import Choice, next_table
from replays.rotation.styles import Style
from tests.club import PLAYERS, RESULT, checked, start, tap, totals
from tests.tournaments import days
from tests.tournaments.sessions.test_before_the_deal import as_shown
from tests.tournaments.visitors import at_table
from tournaments.models import Action, Player
from tournaments.sessions import phone_limits
from tournaments.sessions.closing import close_session
from tournaments.sessions.recording import undo_last
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db

LOSER_LEAVES = Choice(Style.LOSER_LEAVES, waiting=("Em",))
CHI_LOSES = "Result An, Bình, Dũng, Chi"


def night(**fields):
    session = start(draw_dealer=True, **fields)
    phone = at_table(session)
    phone.url = session.links.get().get_absolute_url()
    return session, phone


def now(session):
    """The next game's seats, and then its queue."""
    session.log.refresh_from_db()
    table = next_table(session.log)
    return " | ".join(" ".join(row) for row in (table.players, table.rotation.waiting) if row)


def move(client, session, name, **where):
    session.log.refresh_from_db()
    sent = {"seen": next_table(session.log).players, "name": name} | where
    return client.post(f"/sessions/{session.pk}/seats/", sent)


def play(phone, session, *lines):
    for line in lines:
        answer = tap(phone, session, line)
        assert answer.status_code == 201, answer.json()["error"]


def overrule(session, players=PLAYERS, rotation=LOSER_LEAVES):
    table = {"players": players, "rules": "classic", "stake": "1", "rotation": rotation}
    change_table(session=session, author="lan", **table)


@pytest.mark.parametrize(
    ("rotation", "name", "where", "then"),
    [
        (None, "Hà", {"other": "Chi"}, "An Bình Hà Dũng"),
        (None, "Hà", {"to": "new_seat"}, "An Bình Chi Dũng Hà"),
        (None, "Hà", {"to": "queue"}, "An Bình Chi Dũng | Hà"),
        (None, "an", {"other": "Chi"}, "Chi Bình An Dũng"),
        (None, "An", {"to": "home"}, "Bình Chi Dũng"),
        (LOSER_LEAVES, "Hà", {"other": "Chi"}, "An Bình Hà Dũng | Em Chi"),
        (LOSER_LEAVES, "Em", {"other": "Chi"}, "An Bình Em Dũng | Chi"),
        (LOSER_LEAVES, "Em", {"to": "new_seat"}, "An Bình Chi Dũng Em"),
        (LOSER_LEAVES, "Em", {"to": "home"}, "An Bình Chi Dũng"),
        (LOSER_LEAVES, "An", {"to": "home"}, "Em Bình Chi Dũng"),
        (LOSER_LEAVES, "An", {"to": "queue"}, "Em Bình Chi Dũng | An"),
    ],
)
def test_the_phone_moves_a_player_on_the_record(rotation, name, where, then):
    session, phone = night(rotation=rotation)
    assert move(phone, session, name, **where).status_code == 302
    assert now(session) == then
    assert Action.objects.first().author == session.log.events.latest("seq").author
    assert Action.objects.first().author.startswith("table link")
    assert Player.objects.count() == session.log.participants.count()
    checked(session)


@pytest.mark.parametrize(
    ("name", "where", "message"),
    [
        ("", {"to": "queue"}, "First tap a player"),
        ("An", {"to": "new_seat"}, "An has a seat already."),
        ("Hà", {"to": "home"}, "Hà is neither seated nor waiting."),
        ("Hà", {"other": "Nobody"}, "Choose whose seat"),
        ("Hà", {"to": "new_seat"}, "notice error"),
        ("Hà", {"to": "queue", "seen": PLAYERS[::-1]}, "The seats have changed meanwhile."),
    ],
)
def test_a_move_that_cannot_be_made_says_why_and_keeps_the_name(name, where, message):
    session, phone = night(rules="southern")
    page = move(phone, session, name, **where)
    assert message in page.text
    assert page.context["form"]["name"].value() == name
    assert (now(session), Player.objects.count()) == ("An Bình Chi Dũng", 4)


def test_in_mid_game_a_latecomer_can_only_wait_and_then_takes_the_losers_seat():
    session, phone = night()
    play(phone, session, "An: 3S")
    assert "Game 1 is being played" in move(phone, session, "Hà", other="An").text
    move(phone, session, "Hà", to="queue")
    play(phone, session, RESULT)
    assert now(session) == "An Bình Chi Hà | Dũng"


def test_a_latecomer_stands_behind_the_loser_and_leaves_the_count_of_games_running():
    session, phone = night(rotation=Choice(Style.QUEUE, 2, ("Em",)))
    play(phone, session, RESULT)
    move(phone, session, "Hà", to="queue")
    play(phone, session, RESULT)
    move(phone, session, "Khoa", to="queue")
    assert now(session) == "Em Bình Chi Dũng | Hà An Khoa"


def test_somebody_who_went_home_stays_out_until_they_come_back():
    session, phone = night(rotation=LOSER_LEAVES)
    play(phone, session, RESULT)
    move(phone, session, "Dũng", to="home")
    play(phone, session, "Result An, Bình, Chi, Em")
    assert now(session) == "An Bình Chi Em"
    move(phone, session, "Dũng", to="queue")
    assert now(session) == "An Bình Chi Dũng | Em"


@pytest.mark.parametrize("rotation", [LOSER_LEAVES, Choice(Style.LOSER_LEAVES), None])
def test_after_a_latecomer_an_undone_and_re_entered_result_sends_its_loser_out(rotation):
    session, phone = night(rotation=rotation)
    play(phone, session, RESULT)
    move(phone, session, "Hà", to="queue")
    play(phone, session, "undo", CHI_LOSES)
    assert now(session) in ("An Bình Em Dũng | Chi Hà", "An Bình Hà Dũng | Chi")
    checked(session)


def test_after_an_overruled_move_an_undone_game_has_its_own_seats_and_its_loser_leaves():
    session, phone = night(rotation=LOSER_LEAVES)
    play(phone, session, RESULT, "Result An, Bình, Em, Chi")
    overrule(session, ("An", "Bình", "Chi", "Em"), Choice(Style.LOSER_LEAVES, 1, ("Dũng", "Hà")))
    undo_last(session=session, author="lan")
    assert now(session) == "An Bình Chi Em | Dũng Hà"
    play(phone, session, "Result Chi, Bình, Em, An")
    assert now(session) == "Dũng Bình Chi Em | An Hà"
    checked(session)


def test_the_phones_undo_takes_its_change_of_seats_back():
    session, phone = night()
    play(phone, session, RESULT)
    move(phone, session, "Hà", other="An")
    play(phone, session, "undo")
    assert now(session) == "An Bình Chi Dũng"


def test_an_officials_seats_stand_for_their_game_but_a_latecomer_may_wait():
    session, phone = night(rotation=LOSER_LEAVES)
    play(phone, session, RESULT)
    overrule(session)
    assert move(phone, session, "Hà", to="queue").status_code == 302
    for name, where in ("Em", {"other": "Dũng"}), ("Em", {"to": "home"}):
        assert "An official has seated" in move(phone, session, name, **where).text
    play(phone, session, RESULT)
    assert move(phone, session, "Hà", other="An").status_code == 302


def test_the_phone_changes_the_rotation_but_not_the_organisers_rules():
    session, phone = night(rules="southern, frozen=9", stake="2")
    path = f"/sessions/{session.pk}/table/"
    sent = as_shown(phone, path, style="queue", waiting="Em", stake="99", preset="classic")
    assert phone.post(path, sent).status_code == 302
    assert now(session) == "An Bình Chi Dũng | Em"
    play(phone, session, RESULT)
    assert totals(session) == totals(start(RESULT, rules="southern, frozen=9", stake="2"))


@pytest.mark.parametrize("switch", ["/club/tables/", "/sessions/{}/sharing/"])
def test_an_organiser_switches_it_off_and_on(organiser, switch):
    session, phone = night()
    for action, status in ("unmend", 403), ("mend", 302):
        organiser.post(switch.format(session.pk), {"action": action})
        assert start().phone_may_mend == (action == "mend" or "sharing" in switch)
        assert move(phone, session, "Hà", to="queue").status_code == status


def test_a_closed_session_and_a_tournaments_table_stay_with_officials(organiser):
    session, phone = night()
    close_session(session=session, author="lan")
    assert move(phone, session, "Hà", to="queue").status_code == 403
    table = days.publish(days.new(4)).tables.get().session
    for action in ("unmend", "mend"):
        organiser.post("/club/tables/", {"action": action})
    organiser.post(f"/sessions/{table.pk}/sharing/", {"action": "mend"})
    assert move(at_table(table), table, "P01", other="P02").status_code == 403


def test_a_phone_brings_only_so_many_players(monkeypatch):
    monkeypatch.setattr(phone_limits, "MOST_NAMES", 5)
    session, phone = night()
    move(phone, session, "Hà", other="An")
    assert "A phone can bring 5" in move(phone, session, "Khoa", other="Hà").text
    assert (now(session), Player.objects.count()) == ("Hà Bình Chi Dũng", 5)


def test_the_api_moves_a_player_once(api, session):
    path = f"/api/v1/sessions/{session.pk}/move/"
    sent = {"seen": PLAYERS, "player": "An", "to": "seat", "other": "Bình"}
    assert api.post(path, sent, format="json").json()["players"] == ["Bình", "An", "Chi", "Dũng"]
    assert api.post(path, sent, format="json").json()["error"]["code"] == "seats_changed"


def test_everybody_reads_in_the_history_who_joined_the_queue(api):
    session, phone = night(rotation=LOSER_LEAVES)
    move(phone, session, "Hà", to="queue")
    move(phone, session, "Khoa", other="An")
    assert "Hà joins the queue." in phone.get(f"/sessions/{session.pk}/history/").text
    entries = api.get(f"/api/v1/sessions/{session.pk}/history/").json()["results"]
    lines = [line for entry in entries for line in entry["lines"]]
    assert ["+", "Hà joins the queue."] in lines
    assert ["+", "Seats Khoa, Bình, Chi, Dũng"] in lines
