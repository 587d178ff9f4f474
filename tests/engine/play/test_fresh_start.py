"""`[Start "fresh"]`: a game that owes nothing to the one above it."""

import pytest

from engine import Scoresheet
from tests.engine.helpers import FOUR, allows, findings, played, refusal, then

FRESH = '[Start "fresh"]'


def after_a_game(*lines, rules="san-jose"):
    return played(*lines, seats=FOUR, rules=rules, after="A, B, C, D")


def test_anyone_deals_nobody_gives_and_the_lowest_card_opens():
    game = after_a_game(FRESH, "Seats D, C, B, A", "B: deals")
    assert refusal(game, "D: gives 2D 2H to A").code == "bad_swap"
    assert refusal(game, "A: KH").code == "wrong_opening"
    assert findings(then(game, "C: 3S")) == []


def test_four_threes_win_it_as_they_win_any_first_game():
    rules, claim = "southern, four_threes=yes", "B: claims 3S 3C 3D 3H"
    assert not allows(after_a_game(rules=rules), claim)
    assert allows(after_a_game(FRESH, rules=rules), claim)


def test_the_game_after_it_owes_as_usual_and_the_totals_run_on():
    game = after_a_game(FRESH, "Result D, C, B, A")
    assert (game.table.next.dealer, game.table.next.leader) == ("A", "D")
    assert game.table.totals == {"A": -2, "B": 2, "C": 2, "D": -2}
    assert refusal(then(game, "Game"), "D: 3S").code == "swap_due"


def test_a_fresh_game_that_is_void_is_played_again_as_a_first_game():
    assert after_a_game(FRESH, 'Void "misdeal"').table.next.previous is None


@pytest.mark.parametrize("lines", [(FRESH, "Result B, A, C"), ("Result B, A, C", FRESH)])
def test_once_a_game_has_begun_the_tag_is_for_the_next_one(lines):
    game = played("A: 9S", *lines, after="A, B, C")
    assert (game.table.games[-1].setup.leader, game.table.next.leader) == ("A", None)
    assert then(game, "Game", "C: 3S", "Result C, A, B").table.next.leader == "C"


def test_any_other_start_is_an_ordinary_tag():
    game = after_a_game('[Start "19:30"]')
    assert refusal(game, "A: 3S").code == "swap_due"
    assert game.warnings == []


@pytest.mark.parametrize(
    ("written", "kept"), [('[START " Fresh"]', FRESH), ('[start "Late"]', '[start "Late"]')]
)
def test_the_tag_is_read_in_any_case_and_exported(written, kept):
    assert str(Scoresheet(f"{written}\nSeats A, B\n")) == f"{kept}\nSeats A, B\n"
