"""Chops, leftovers and frozen players, noted after a southern `Result`."""

import pytest

from tests.engine.helpers import FOUR, payouts, places, played, refusal, transfers


def noted(*lines):
    return played("Result A, B, C, D", *lines, seats=FOUR, rules="southern")


def test_a_noted_chop_is_paid_by_the_bombed_player():
    assert transfers(noted("C: chops A for red 2, 3 pairs"))[-1] == ("A", "C", "5", "chop", 2)


def test_noted_leftovers_add_up_and_go_to_the_last_player_out():
    game = noted("D: stuck with quad", "D: stuck with Black 2 + red 2")
    assert transfers(game)[-1] == ("D", "C", "7", "leftovers", 3)


def test_frozen_players_share_last_place_and_pay_the_winner():
    game = noted("Frozen C, D", "C: stuck with red 2", "B: stuck with black 2")
    assert places(game) == {"A": 1, "B": 2, "C": 3, "D": 3}
    assert payouts(game) == {"A": 11, "B": -1, "C": -6, "D": -4}
    assert game.table.next.dealer == "C"


@pytest.mark.parametrize(
    "lines",
    [
        ["A: chops A for red 2"],
        ["A: chops B for red 2, red 2, red 2"],
        ["B: stuck with quad"],
        ["D: stuck with 4 pairs, 3 pairs"],
        ["Frozen B"],
        ["Frozen D, D"],
        ["Frozen A, B, C, D"],
        ["Frozen D", "Frozen C, D"],
        ["Frozen D", "A: chops D for red 2"],
        ["D: chops A for red 2", "Frozen D"],
        ["Frozen C, D", "C: stuck with red 2, red 2", "D: stuck with red 2"],
    ],
)
def test_what_cannot_have_happened_is_refused(lines):
    assert refusal(noted(*lines[:-1]), lines[-1]).code == "bad_result"


def test_a_player_with_a_recorded_play_was_not_frozen():
    game = played("C: 3S", "Result A, B, C", rules="southern")
    assert refusal(game, "Frozen C").code == "bad_result"


@pytest.mark.parametrize("line", ["Frozen C", "A: chops B for quad", "C: stuck with quad"])
def test_extras_need_a_result_and_southern_payouts(line):
    if "chops" not in line:
        assert refusal(played(rules="southern"), line).code == "bad_result"
    assert refusal(played("Result A, B, C"), line).code == "bad_result"


def test_only_what_has_a_price_can_be_noted():
    assert refusal(noted(), "D: stuck with ace").code == "syntax"


def test_a_hand_can_be_noted_up_to_all_that_it_could_hold():
    full = "D: stuck with black 2, black 2, red 2, 3 pairs, quad"
    assert transfers(noted(full))[-1] == ("D", "C", "11", "leftovers", 2)
    assert refusal(noted(full), "D: stuck with red 2").code == "bad_result"
    assert refusal(noted(), "D: stuck with black 2, black 2, black 2").code == "bad_result"


def test_one_chop_can_hold_everything_that_has_a_price():
    game = noted("A: chops B for black 2, red 2, 3 pairs, quad, 4 pairs")
    assert transfers(game)[-1] == ("B", "A", "16", "chop", 2)


def test_a_frozen_players_leftovers_go_to_the_winner_and_not_to_the_last_one_out():
    game = noted("Frozen D", "D: stuck with quad")
    assert transfers(game)[-1] == ("D", "A", "4", "leftovers", 3)
