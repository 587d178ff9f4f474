"""What makes a long file quick to read changes nothing that is read."""

import pickle

import pytest

from engine import Rules, Scoresheet
from engine.notation import decoding, reader
from tests.engine.helpers import read, refused_file

GAME = "Game\nA: deals\nA: 5S\nB: pass\nC: 9S\nResult A, B, C\n"


@pytest.mark.parametrize(
    ("again", "code", "line"),
    [
        ("A: deals\nB: pass", "out_of_turn", 10),
        ("A: deals\nA: deals", "game_unfinished", 10),
        ("A: 5S\nB: pass\nC: 9S\nA: pass\nC: 9S", "card_not_held", 13),
        ("Seats A, C\nA: 5S\nB: pass", "unknown_player", 11),
    ],
)
def test_a_line_that_was_legal_before_is_judged_again(again, code, line):
    refused = refused_file(f"Seats A, B, C\n{GAME}Game\n{again}")
    assert (refused.code, refused.line) == (code, line)


def test_a_name_without_accents_follows_who_is_seated_now():
    game = "Game\nSeats An, {}\nAn: deals\nResult An, dung\n"
    sheet = Scoresheet(game.format("Dũng") + game.format("Dụng"))
    assert sheet.totals == {"An": 2, "Dũng": -1, "Dụng": -1}


def test_a_play_that_was_read_before_still_implies_its_passes():
    sheet = Scoresheet(f'Seats A, B, C\n{GAME}Game\nA: 5S\n[Passes "implied"]\nC: 9S')
    assert str(sheet).endswith("B: pass\nC: 9S\n")


def test_recording_goes_on_from_the_last_line_read():
    assert read(f"Seats A, B, C\n{GAME}Game\nA: 5S\nB: pass")[0].line == 10


def test_a_file_with_more_kinds_of_line_than_are_remembered_reads_the_same(monkeypatch):
    text = f"Seats A, B, C\n{GAME * 3}"
    whole = Scoresheet(text).report()
    monkeypatch.setattr(reader, "_MAX_REMEMBERED", 2)
    assert Scoresheet(text).report() == whole


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_lines_are_the_same_with_any_line_ending(ending):
    lines = ["ab", "", "", "c\x0cd", "e"]
    for last in ("", ending):
        assert list(decoding.rows(ending.join(lines) + last)) == list(enumerate(lines, 1))


def test_a_rule_set_that_has_judged_plays_can_be_pickled():
    rules = Rules.parse("northern, red_two=3, instant_win_pays=0")
    rules.combination((0,))
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_a_game_that_has_not_begun_is_still_checked_against_its_seats():
    game = "Game\nA: deals\nResult A, B, C, D, E\n"
    refused = refused_file(f'Seats A, B, C, D, E\n{game}[Rules "southern"]\n{game}')
    assert (refused.code, refused.line) == ("bad_rules", 7)
