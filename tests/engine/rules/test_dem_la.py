import pytest

from tests.engine.helpers import (
    FIVE,
    FOUR,
    allows,
    dragon,
    passes,
    payouts,
    places,
    played,
    refusal,
    say,
    spread,
    then,
    transfers,
)


def dem_la(*lines, changes="", **table):
    return played(*lines, rules=f"dem-la, {changes}", **table)


def won_by_a(changes=""):
    """B has played one card, and C none."""
    lines = "A: 3S", "B: 4H", "C: pass", "A: 2S", "B: pass", f"A: {spread('4', 'A', 'S')}"
    return dem_la(*lines, changes=changes)


def test_each_player_pays_the_winner_for_each_card_and_a_frozen_one_pays_double():
    game = won_by_a()
    assert places(game) == {"A": 1, "B": 2, "C": 3}
    assert transfers(game) == [("B", "A", "12", "per_card", 6), ("C", "A", "26", "frozen", 6)]
    reason = game.table.games[-1].transfers[-1].reason
    assert say(reason) == "Frozen (cóng): no card played, so 13 cards cost 26 stakes."


def test_everyones_leftovers_go_to_the_winner_and_are_not_doubled():
    game = then(won_by_a(), "B: left 2C", f"C: left 2H {spread('5', '7', 'CD')}")
    assert payouts(game) == {"A": 13 + 31, "B": -12 - 1, "C": -26 - 2 - 3}


def test_a_chop_is_paid_to_the_bomber_whoever_wins():
    game = dem_la("A: 2H", "B: 8S 8C 8D 8H", "Result C, B (9), A (12)")
    assert payouts(game) == {"A": -12 - 2, "B": -9 + 2, "C": 21}


def test_a_full_hand_in_a_result_is_a_frozen_player():
    game = dem_la("Result A, B (3), C (13), D (13)", seats=FOUR)
    assert payouts(game) == {"A": 55, "B": -3, "C": -26, "D": -26}
    assert places(game) == {"A": 1, "B": 2, "C": 3, "D": 3}
    assert payouts(then(game, "Frozen D, C"))["A"] == 55
    assert refusal(game, "Frozen B").code == "bad_result"


def test_chops_and_leftovers_can_be_noted_after_a_result():
    game = dem_la("Result A, B (3), C (5)", "C: chops B for red 2", "B: stuck with black 2")
    assert payouts(game) == {"A": 9, "B": -6, "C": -3}
    assert refusal(game, "B: stuck with quad").code == "bad_result"
    assert refusal(game, "A: stuck with red 2").code == "bad_result"


def test_where_the_opener_had_an_extra_card_the_frozen_have_to_be_named():
    game = dem_la("Result A, B (17), C (17)", changes="deal=17")
    assert payouts(game)["C"] == -17
    assert payouts(then(game, "Frozen C")) == {"A": 51, "B": -17, "C": -34}


def test_an_instant_win_costs_a_whole_hand():
    assert payouts(dem_la(f"A: claims {dragon('S')}")) == {"A": 26, "B": -13, "C": -13}


def test_it_is_for_one_deck():
    assert refusal(dem_la(), f"Seats {FIVE}").code == "bad_rules"


@pytest.mark.parametrize(("factor", "paid"), [(1, 13), (3, 39)])
def test_a_club_sets_how_many_times_over_a_frozen_player_pays(factor, paid):
    assert payouts(won_by_a(f"frozen_factor={factor}"))["C"] == -paid


def test_the_bombs_are_southern():
    game = dem_la("A: 2S 2C", *passes("B"))
    assert allows(game, "C: 8S 8C 8D 8H")
    assert refusal(game, "B: 8S 8C 8D 8H").code == "locked_out"
