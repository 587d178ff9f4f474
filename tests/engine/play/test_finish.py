import pytest

from engine import Refusal
from engine.events import Pass
from engine.scoring.table import Table
from tests.engine.helpers import (
    FOUR,
    allows,
    dragon,
    passes,
    payouts,
    places,
    played,
    refusal,
    suit,
    then,
)

A_GOES_OUT = f"A: {suit('S')}"


def test_players_take_their_places_as_they_go_out():
    game = played(A_GOES_OUT, "B: pass")
    assert places(game) is payouts(game) is game.table.next is None
    assert places(then(game, f"C: {suit('H')}")) == {"A": 1, "C": 2, "B": 3}


def test_under_first_out_the_others_rank_by_cards_left_and_equals_share_the_better_place():
    lines = ["A: 3S", "B: 4C", "C: pass", "D: 5C", "A: 2S", *passes("BD")]
    game = played(*lines, f"A: {dragon('S').removeprefix('3S ')}", seats=FOUR, rules="lu")
    assert places(game) == {"A": 1, "B": 2, "D": 2, "C": 4}


def test_among_equals_the_one_seated_soonest_after_the_winner_counts_as_lowest():
    game = played("Result C, A (4), B (4), D (4)", seats=FOUR, rules="lu, swap=tribute")
    assert game.table.next.dealer == "D"
    assert game.table.next.swaps[:2] == [("D", "C", 2, "highest"), ("A", "B", 1, "highest")]


@pytest.mark.parametrize("line", ["B: 4C", "B: pass", "B: deals"])
def test_nothing_is_played_after_the_end(line):
    assert refusal(played(A_GOES_OUT, seats="A, B"), line).code == "game_over"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (f"B: holds {suit('C')}", "bad_hand"),
        ("B: gives 2D 2H to A", "bad_swap"),
        ("B: trades 3C for 4C with A", "bad_swap"),
        ("B: claims 2S 2C 2D 2H", "bad_claim"),
    ],
)
def test_what_belongs_before_play_keeps_its_own_code_after_the_end(line, code):
    refused = refusal(played(A_GOES_OUT, seats="A, B"), line)
    assert refused.code == code
    assert "Start the next one" in str(refused)


@pytest.mark.parametrize("line", ["Game", "Seats A, B, D"])
def test_a_game_ends_before_the_next_begins_or_the_seats_change(line):
    assert refusal(played("A: 3S"), line).code == "game_unfinished"


@pytest.mark.parametrize("result", ["A, B", "A, B, B", "A, B, C, A", "A, B (3), C (5)"])
def test_a_result_names_each_seated_player_once_and_says_no_more(result):
    assert refusal(played(), f"Result {result}").code == "bad_result"


def test_a_result_after_some_plays_agrees_with_them():
    game = played(A_GOES_OUT)
    assert str(refusal(game, "Result B, A, C")) == "By the plays, A took place 1."
    assert places(then(game, "Result A, C, B")) == {"A": 1, "C": 2, "B": 3}


def test_a_game_has_one_result():
    assert refusal(played("Result A, B, C"), "Result A, B, C").code == "game_over"


def test_a_result_after_the_last_play_only_confirms():
    game = played(A_GOES_OUT, seats="A, B", rules="lu, deal=13")
    assert refusal(game, "Result B, A").code == "bad_result"
    assert refusal(game, "Result A, B (12)").code == "bad_result"
    assert payouts(then(game, "Result A, B (13)")) == {"A": 13, "B": -13}


@pytest.mark.parametrize(
    "result",
    ["A, B, C", "A, B (3), C", "A (1), B (3), C (5)", "A, B (0), C (5)", "A, B (5), C (3)"],
)
def test_under_first_out_a_result_gives_the_cards_left_fewest_first(result):
    assert refusal(played(rules="lu"), f"Result {result}").code == "bad_result"


def test_nobody_is_left_with_more_cards_than_the_plays_allow():
    game = played("B: 3S 4S 5S", rules="lu, deal=13")
    assert allows(game, "Result A (0), B (10), C (13)")
    assert refusal(game, "Result A, B (11), C (13)").code == "bad_result"


def test_a_result_may_close_a_game_whose_tribute_was_not_noted():
    assert places(played("Result B, A, C", rules="san-jose", after="A, B, C"))["B"] == 1


def test_a_table_with_no_game_has_no_games_and_one_with_no_seats_takes_no_move():
    assert Table().games == []
    with pytest.raises(Refusal) as refused:
        Table().apply(Pass("A"), 7)
    assert (refused.value.code, refused.value.line) == ("unknown_player", 7)
