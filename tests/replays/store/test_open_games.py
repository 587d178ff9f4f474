"""What is kept between requests is never stale."""

import pytest

from replays.reading.games import last_game
from replays.recording.writing import undo
from replays.store.open_games import watching
from replays.store.sheets import Sheet
from tests.club import RESULT, correct, event, record, start, tap
from tournaments.models import Player
from tournaments.players.identities import rename_player

pytestmark = pytest.mark.django_db


def assert_watched_as_if_afresh(session):
    game = last_game(session.log)
    fresh = Sheet.of(game, hide_cards=True)
    with watching(game) as sheet:
        assert (sheet.lines, sheet.start, sheet.outcome) == (
            fresh.lines,
            fresh.start,
            fresh.outcome,
        )


def test_a_watched_game_follows_plays_undos_and_corrections():
    session = start(RESULT, "Game")
    for change in (
        lambda: record(session, "An: 3S"),
        lambda: undo(log=session.log, author="lan"),
        lambda: record(session, "An: 3S 3C  # a secret", "Bình: pass"),
        lambda: correct(session, 1, tags=(event('[Stake "5"]'),)),
        lambda: record(session, RESULT),
        lambda: record(session, 'An: penalty 1 "looked"', "Game"),
    ):
        change()
        assert_watched_as_if_afresh(session)


def test_a_line_that_only_begins_like_the_watched_one_is_read_whole():
    session = start("An: 3S")
    assert_watched_as_if_afresh(session)
    undo(log=session.log, author="lan")
    assert_watched_as_if_afresh(record(session, "An: 3S 3C"))


def test_the_last_result_on_a_phone_follows_a_correction_a_name_and_a_language(session, table_link):
    def summary(**headers):
        answer = table_link.get(f"{table_link.url}state/?sheet=", headers=headers)
        return answer.json()["sheet"]["html"]

    tap(table_link, session, RESULT)
    tap(table_link, session, "An: 3S")
    assert "Dũng pays An 1." in summary()
    correct(session, 1, tags=(event('[Stake "5"]'),))
    assert "Dũng pays An 5." in summary()
    rename_player(player=Player.objects.get(name="An"), name="Ánh", author="lan")
    assert "Dũng pays Ánh 5." in summary()
    assert "Dũng trả Ánh 5." in summary(accept_language="vi")
