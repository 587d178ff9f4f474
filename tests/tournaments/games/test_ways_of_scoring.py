"""Plain numbers, side payments, early chops and points, on the pages that look back."""

import pytest

from tests.club import RESULT, start
from tests.tournaments.corrections.pages import words
from tournaments.models import Session

SCORES = "Scores An 6, Bình -2, Chi -2, Dũng -2"
EXTRAS = "southern, extras=Out on 3♠: 2 from each"


@pytest.fixture
def session(db):
    lines = ["An: chops Chi for red 2", 'Chi: pays An 0.5 "tea"', RESULT]
    points = ['[Rules "classic, payout=points"]', "Game", RESULT]
    return start(*lines, "Game", "An: 5S", SCORES, *points, rules=EXTRAS)


def read(client, session, page):
    return words(client.get(session.get_absolute_url() + page).text)


def steps(client, session, number):
    return client.get(f"{session.get_absolute_url()}games/{number}/positions/").json()["steps"]


def test_the_viewer_steps_through_them(session, referee):
    _start, chop, paid, _result = steps(referee, session, 1)
    assert (chop["text"], chop["places"]) == ("An chopped Chi: red 2.", [""] * 4)
    assert paid["text"] == "Chi pays An 0.5 stakes: “tea”."
    end = steps(referee, session, 2)[-1]
    assert end["text"] == "Scores: An +6, Bình -2, Chi -2, Dũng -2."
    assert end["places"] == ["1st", "Last", "Last", "Last"]


def test_the_audit_gives_each_amount_its_reason(session, referee):
    first, second, third = (read(referee, session, f"games/{n}/audit/") for n in (1, 2, 3))
    assert "Chi pays An 2. Chopped" in first
    assert "Chi pays An 0.5. A side payment" in first
    assert "Dũng pays An 2. By the scores as written." in second
    assert "1st An +3" in third
    assert "These are points." in third
    assert "Who pays whom" not in third


def test_the_history_words_them_and_the_rules(session, referee):
    history = read(referee, session, "history/")
    for said in ("An chopped Chi: red 2.", "“tea”", "Scores: An +6", "Out on 3♠"):
        assert said in history
    assert "=" not in history


def test_the_search_finds_them_until_their_session_is_set_aside(session, referee):
    def found(**query):
        return [game.number for game in referee.get("/games/", query).context["page"]]

    assert (found(), found(happened="bomb")) == ([3, 2, 1], [1])
    Session.objects.update(set_aside=True)
    assert found() == []
