"""The amounts, and the charges, that a club can change."""

import pytest

from engine import PRESETS, Refusal, Rules
from engine.rules.rule_set import AMOUNTS, OPTIONS
from engine.rules.valuables import in_hand
from tests.engine.helpers import FOUR, cards, payouts, played, refusal, spread, transfers

CHOP = "A: 2H", "B: 8S 8C 8D 8H"


def southern(changes, *lines, seats=FOUR):
    return played(*lines, rules=f"southern, {changes}", seats=seats, after=seats)


def test_places_pay_what_the_club_sets():
    game = southern("first_place=5, second_place=3", "Result A, B, C, D")
    assert payouts(game) == {"A": 5, "B": 3, "C": -3, "D": -5}


def test_with_a_frozen_player_the_third_still_pays_the_second_that_amount():
    game = southern("second_place=3, frozen=10", "Result A, B, C, D", "Frozen D")
    assert payouts(game) == {"A": 10, "B": 3, "C": -3, "D": -10}


@pytest.mark.parametrize(
    ("option", "valuable"),
    [
        ("black_two", "black 2"),
        ("red_two", "red 2"),
        ("three_pairs", "3 pairs"),
        ("quad", "quad"),
        ("four_pairs", "4 pairs"),
    ],
)
def test_each_two_and_bomb_has_its_own_price_in_chops_and_leftovers(option, valuable):
    notes = f"A: chops B for {valuable}", f"D: stuck with {valuable}"
    game = southern(f"{option}=50", "Result A, B, C, D", *notes)
    assert [paid[2:4] for paid in transfers(game)[2:]] == [("50", "chop"), ("50", "leftovers")]


def test_the_dearest_bombs_in_a_hand_are_the_dearest_at_the_clubs_prices():
    hand = cards(f"{spread('6', '9', 'SC')} 8D 8H")
    assert in_hand(hand, Rules().prices) == ("4 pairs",)
    assert in_hand(hand, Rules(quad=7).prices) == ("quad",)


def test_pair_runs_cost_nothing_where_there_are_none():
    assert in_hand(cards(spread("6", "9", "SC")), PRESETS["northern"].prices) == ()
    game = played("Result A, B, C", rules="northern, payout=southern")
    assert refusal(game, "C: stuck with 3 pairs").code == "bad_result"


@pytest.mark.parametrize("preset", ["viet-cong", "southern", "dem-la"])
@pytest.mark.parametrize("stakes", [0, 7])
def test_an_instant_win_pays_what_the_club_sets(preset, stakes):
    game = played("A: wins instantly", rules=f"{preset}, instant_win_pays={stakes}")
    assert payouts(game) == {"A": 2 * stakes, "B": -stakes, "C": -stakes}


def test_chops_can_go_unpaid():
    game = southern("chops=no", *CHOP, "Result A, B, C, D", "D: stuck with quad")
    assert [paid[3] for paid in transfers(game)] == ["place", "place", "leftovers"]
    assert "chops are not paid" in str(refusal(game, "A: chops B for quad"))


def test_leftovers_can_go_unpaid():
    lines = f"A: {spread('3', 'A', 'S')}", "B: pass", "A: 2S", "B: left 2H"
    assert payouts(southern("leftovers=no", *lines, seats="A, B")) == {"A": 4, "B": -4}
    game = southern("leftovers=no", *CHOP, "Result A, B, C, D")
    assert transfers(game)[-1][3] == "chop"
    assert "leftovers are not paid" in str(refusal(game, "D: stuck with quad"))


@pytest.mark.parametrize("amount", [-1, 1001, 1.5, True])
def test_an_amount_made_in_code_is_checked_too(amount):
    with pytest.raises(Refusal, match="whole number from 0 to 1000"):
        Rules(quad=amount)


PRICED = {"black_two", "red_two", "three_pairs", "quad", "four_pairs"}
PLACES = {"first_place", "second_place", "frozen"}


@pytest.mark.parametrize(
    ("written", "idle"),
    [
        ("classic", {*AMOUNTS, "chops", "leftovers"}),
        ("northern", {*AMOUNTS, "chops", "leftovers", "twos_in_pair_runs"}),
        ("southern", {"frozen_factor"}),
        ("southern, chops=no", {"frozen_factor"}),
        ("dem-la, chops=no, leftovers=no", PLACES | PRICED),
        ("dem-la, pair_runs=no", PLACES | {"three_pairs", "four_pairs", "twos_in_pair_runs"}),
        (
            "dem-la, swap=trade",
            PLACES | {"instant_wins", "four_threes", "one_colour", "instant_win_pays"},
        ),
    ],
)
def test_a_rule_set_knows_which_options_have_nothing_to_decide(written, idle):
    rules = Rules.parse(written)
    assert {option for option in (*OPTIONS, *AMOUNTS) if not rules.matters(option)} == idle
