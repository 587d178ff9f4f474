"""The polls by which the viewer follows a live game."""

import pytest

from tests.club import RESULT, correct, event, record, start
from tournaments.sessions.recording import undo_last


@pytest.fixture
def session(db):
    return start("An: 3?", shared=True)


def opened(client, session, number=1, query=""):
    return client.get(f"{session.get_absolute_url()}games/{number}/positions/{query}").json()


def poll(client, game):
    source, _mark, query = game["source"].partition("?")
    return client.get(f"{source}?{query}&version={game['version']}", headers={"HX-Request": "true"})


def test_a_poll_gets_only_news(session, outsider):
    game = opened(outsider, session)
    assert (game["follow"], game["over"]) == (True, False)
    assert poll(outsider, game).status_code == 204
    record(session, "Bình: 9?")
    assert poll(outsider, game).json()["steps"][-1]["text"] == "Bình plays 9."


def test_the_next_game_is_news_but_its_plays_are_not(session, outsider):
    game = opened(outsider, record(session, RESULT))
    record(session, "Game", "An: 4?")
    game = poll(outsider, game).json()
    assert (game["follow"], game["next"].endswith("/games/2/positions/")) == (False, True)
    record(session, "Bình: 5?")
    assert poll(outsider, game).status_code == 204
    correct(session, 1, result=event("Result An, Chi, Bình, Dũng"))
    assert poll(outsider, game).json()["steps"][-1]["places"] == ["1st", "3rd", "2nd", "Last"]


def test_a_game_that_is_undone_whole_gives_way_to_the_one_before(session, outsider):
    game = opened(outsider, record(session, RESULT, "Game"), 2)
    undo_last(session=session, author="lan")
    assert poll(outsider, game).json()["number"] == 1
    assert outsider.get(game["source"]).status_code == 404


def test_an_embedded_view_stays_embedded(session, outsider):
    game = opened(outsider, session, query="?embed")
    record(session, "Bình: 9?")
    assert poll(outsider, game).json()["address"].endswith("/games/1/embed/")


def test_a_spectator_is_turned_away_once_the_session_is_private(session, outsider):
    game = opened(outsider, session)
    session.shared = False
    session.save()
    assert poll(outsider, game).status_code == 403
