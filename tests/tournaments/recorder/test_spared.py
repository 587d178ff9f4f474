"""A phone is not sent again what follows from the rules, while only plays are added."""

import pytest
from django.conf import settings

from tests.club import RESULT, start, tap
from tests.tournaments.recorder.test_taps import phone_at
from tournaments.sessions.setup import change_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def session():
    return start()


@pytest.fixture
def phone(session):
    phone = phone_at(session)
    shown = phone.get(f"{phone.url}state/?sheet=").json()
    phone.has = {"version": shown["state"]["version"], "sheet": shown["sheet"]["tag"]}
    return phone


def rules_in(answer):
    state = answer.json()["state"]
    return [
        bool(part) for part in (state.get("pad"), state.get("handover"), state["extras"]["offers"])
    ]


def test_a_play_brings_all_but_the_rules(session, phone):
    answer = tap(phone, session, "An: 3S", **phone.has)
    spared, whole = answer.json()["state"], phone.get(f"{phone.url}state/").json()["state"]
    assert rules_in(answer) == [False] * 3
    assert whole.keys() - spared.keys() == {"pad", "handover"}
    assert {key for key in spared if spared[key] != whole[key]} == {"extras", "csrf"}
    assert spared["extras"] == whole["extras"] | {"offers": None}


@pytest.mark.parametrize("lacks", ["version", "sheet"])
def test_a_phone_that_does_not_say_what_it_has_gets_everything(session, phone, lacks):
    del phone.has[lacks]
    assert rules_in(tap(phone, session, "An: 3S", **phone.has)) == [True] * 3


def test_a_result_brings_them(session, phone):
    assert rules_in(tap(phone, session, RESULT, **phone.has)) == [True] * 3


def test_another_language_brings_them(session, phone):
    phone.cookies[settings.LANGUAGE_COOKIE_NAME] = "vi"
    assert rules_in(tap(phone, session, "An: 3S", **phone.has)) == [True] * 3


@pytest.mark.parametrize(
    "change", [{"rules": "southern"}, {"stake": "5"}, {"players": ["An", "Chi"]}]
)
def test_a_change_by_the_organiser_brings_them(session, phone, change):
    same = {"players": ["An", "Bình", "Chi", "Dũng"], "rules": "classic", "stake": "1"}
    change_table(session=session, author="lan", **same | change)
    assert rules_in(phone.get(f"{phone.url}state/", phone.has)) == [True] * 3
