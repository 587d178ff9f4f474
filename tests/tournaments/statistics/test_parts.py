import pytest

from tests.engine.helpers import played
from tournaments.statistics.parts import parts_in

QUAD = "AS AC AD AH"


def counts(*lines, **table):
    """For each seat: bombs made, bombs suffered and 2s left."""
    return [tuple(part[2:]) for part in parts_in(played(*lines, **table).table.game)]


def bombed_and_out(*after):
    plays = ["A: 3S", "B: 2H", f"A: {QUAD}", "B: pass", "A: 4S 5S 6S 7S 8S 9S 10S JS"]
    return counts(*plays, *after, seats="A, B")


def test_a_bare_result_shows_neither_bombs_nor_twos():
    assert counts("Result A, B, C") == [(None, None, None)] * 3


def test_a_game_that_was_recorded_only_in_part_shows_its_recorded_bombs():
    lines = "A: 3S", "B: 2H", f"A: {QUAD}", "Result A, B"
    assert counts(*lines, seats="A, B") == [(1, 0, None), (0, 1, None)]


@pytest.mark.parametrize(("end", "twos"), [("Result A, B", 0), ("Scores A +1, B -1", None)])
def test_every_bomb_of_a_southern_trick_counts_however_the_game_is_closed(end, twos):
    lines = "A: 3?", "B: 2H", "A: 4? 4? 5? 5? 6? 6?", "B: 9? 9? 9? 9?", end
    assert counts(*lines, seats="A, B", rules="southern") == [(1, 1, twos)] * 2


def test_a_noted_chop_counts_beside_the_recorded_bombs_and_before_scores():
    lines = "A: 3S", "B: 2H", f"A: {QUAD}", "B: chops A for black 2", "Scores A +1, B -1"
    assert counts(*lines, seats="A, B", rules="southern") == [(1, 1, None)] * 2
    assert counts("Scores A +1, B -1", seats="A, B", rules="southern") == [(None,) * 3] * 2


@pytest.mark.parametrize("rules", ["southern", "classic"])
@pytest.mark.parametrize("end", ["Result A, B", "Scores A +1, B -1"])
def test_twos_that_are_shown_count_however_the_game_is_closed(rules, end):
    assert counts("A: 3S", end, "B: left 2S 2C", seats="A, B", rules=rules) == [
        (0, 0, 0),
        (0, 0, 2),
    ]


def test_twos_that_are_both_noted_and_shown_count_once():
    lines = "Result A, B", "B: stuck with black 2", "B: left 2S"
    assert counts(*lines, seats="A, B", rules="southern")[1] == (0, 0, 1)


def test_a_two_in_a_recorded_hand_counts_only_if_it_cannot_have_been_played():
    lines = "B: holds 4S 4C 5S 6S 7S 8S 9S TS JS QS KS 2S 2H", "A: 3S", "Result A, B"
    assert counts(*lines, seats="A, B", rules="southern")[1] == (0, 0, 0)
    assert counts(*lines, "Frozen B", seats="A, B", rules="southern")[1] == (0, 0, 2)


def test_twos_left_need_the_ranks_and_no_suits():
    left = "B: left 3? 4? 5? 6? 7? 8? 9? T? J? Q? 2? 2?"
    assert bombed_and_out(left) == [(1, 0, 0), (0, 1, 2)]


def test_every_play_shows_the_bombs_but_not_a_hand_that_stayed_hidden():
    assert bombed_and_out() == [(1, 0, None), (0, 1, None)]


def test_twos_count_once_every_hand_is_known():
    left = "B: left 3C 4C 5C 6C 7C 8C 9C 10C JC QC 2S 2C"
    assert bombed_and_out(left) == [(1, 0, 0), (0, 1, 2)]


def test_a_result_shows_both_where_the_rules_have_them_noted():
    lines = "Result A, B, C", "A: chops B for red 2", "C: stuck with black 2, red 2, quad"
    assert counts(*lines, rules="southern") == [(1, 0, 0), (0, 1, 0), (0, 0, 2)]


def test_an_instant_win_has_no_play_to_see():
    claim = "A: claims 2S 2C 2D 2H"
    assert counts(claim, rules="viet-cong") == [(None, None, None)] * 3
