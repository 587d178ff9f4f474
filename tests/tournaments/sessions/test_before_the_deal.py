"""A drawn dealer does not begin a game: its rules, stake and seats can still change."""

import pytest

from replays.errors import AlreadyRecorded, Behind, Declined
from replays.reading.history import recorded_since
from replays.recorder.taps import Tap
from replays.store.chain import Sent
from tests.club import PLAYERS, RESULT, checked, exported, record, start, totals
from tournaments.models import Session
from tournaments.rulesets.saving import add_rule_set
from tournaments.sessions.recording import record_tap
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db


def change(session, players=PLAYERS, rules="classic", stake="1"):
    change_table(session=session, players=players, rules=rules, stake=stake, author="lan")
    return session


def as_shown(client, path, **typed):
    form = client.get(path).context["form"]
    return {each.name: str(each.value()) for each in form if each.value() is not None} | typed


def test_a_stake_changed_after_the_draw_pays_game_1_and_keeps_its_dealer():
    session = start(draw_dealer=True)
    dealt = exported(session).splitlines()[-1]
    assert exported(change(session, stake="5")).splitlines()[-1] == dealt
    assert totals(record(session, RESULT))["Dũng"] == "-15"


def test_rules_changed_after_the_draw_hold_for_game_1_and_the_seats_can_follow():
    session = change(start(draw_dealer=True), rules="southern")
    change(session, ("An", "Bình", "Hà"), rules="southern")
    played = totals(record(session, "Result Hà, An, Bình"))
    assert played == totals(start("Result Hà, An, Bình", players=list(played), rules="southern"))


def test_a_later_game_that_is_only_dealt_takes_the_change_and_the_one_before_does_not():
    session = change(start(RESULT, "Game", "Dũng: deals"), stake="10")
    assert totals(record(session, RESULT))["Dũng"] == "-33"


def test_a_game_under_way_keeps_its_stake_and_its_seats():
    session = change(start("An: 3S"), stake="10")
    with pytest.raises(Declined, match="Game 1 is being played"):
        change(session, ("An", "Bình"), stake="10")
    assert totals(record(session, RESULT, "Game", RESULT))["Dũng"] == "-33"


def test_a_stored_log_with_a_stake_after_the_deal_keeps_its_result():
    assert totals(start("An: deals", '[Stake "5"]', RESULT))["Dũng"] == "-3"


def test_a_change_that_is_refused_leaves_the_dealer():
    session = start(draw_dealer=True)
    before = exported(session), checked(session)
    with pytest.raises(Declined):
        change(session, (*PLAYERS, "Em"), rules="southern")
    session.log.refresh_from_db()
    assert (exported(session), checked(session)) == before


def test_a_stake_typed_into_the_recorder_goes_before_the_deal_once():
    session = start(draw_dealer=True)
    seq = session.log.seq
    tap = {"session": session, "tap": Tap('[Stake "5"]'), "author": "lan", "by_official": True}
    with pytest.raises(Behind):
        record_tap(**tap, sent=Sent(seq - 1, "stale"))
    record_tap(**tap, sent=Sent(seq, "key"))
    with pytest.raises(AlreadyRecorded):
        record_tap(**tap, sent=Sent(seq, "key"))
    assert totals(record(session, RESULT))["Dũng"] == "-15"


@pytest.mark.parametrize("chosen", ["southern", "classic", "southern, frozen=7"])
def test_rules_chosen_in_the_place_of_changed_ones_are_played(organiser, chosen):
    add_rule_set(name="Ours", rules="southern, frozen=7", author="lan")
    session = start(rules="southern, frozen=9", draw_dealer=True)
    organiser.post("/sessions/new/", as_shown(organiser, "/sessions/new/", preset=chosen))
    assert f'[Rules "{chosen}"]' in exported(Session.objects.exclude(pk=session.pk).get())
    path = f"/sessions/{session.pk}/table/"
    organiser.post(path, as_shown(organiser, path, preset=chosen))
    assert exported(session).splitlines()[-2] == f'[Rules "{chosen}"]'


def test_a_dealer_who_is_kept_is_not_said_to_have_been_undone(organiser):
    session = start("Chi: deals")
    seen = session.log.seq
    assert recorded_since(change(session, stake="2").log, seen) == ["The stake is 2."]
    for page in ("history/", "audit/"):
        answer = organiser.get(session.get_absolute_url() + page)
        assert (answer.status_code, "Undone" in answer.text) == (200, False)


def test_a_dealer_who_is_drawn_again_is_said_to_have_been_undone():
    session = start("Chi: deals")
    seen = session.log.seq
    assert "Undone: Chi deals." in recorded_since(change(session, ("An", "Hà")).log, seen)
