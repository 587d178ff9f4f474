from decimal import Decimal

import pytest

from engine import Rules
from engine.messages.wording import plain
from engine.rules.valuables import in_hand, price
from tests.engine.helpers import (
    FOUR,
    cards,
    dragon,
    outcome,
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

THREE_PAIRS = spread("4", "6", "CD")
QUAD = "8S 8C 8D 8H"
FOUR_PAIRS = spread("T", "K", "DH")


def southern(*lines, seats="A, B, C", rules="southern"):
    return played(*lines, seats=seats, rules=rules)


def paid_for(code, game):
    return [(*paid[:3], paid[4]) for paid in transfers(game) if paid[3] == code]


def test_the_loser_pays_one_stake_to_each_of_the_others():
    game = played("Result B, C, A", stake="0.25")
    assert transfers(game) == [("A", p, "0.25", "loser_pays", 1) for p in "BC"]


def test_per_card_each_player_pays_the_winner_for_the_cards_left():
    game = played("Result B, C (1), A (5)", rules="lu", stake="2")
    assert transfers(game) == [("C", "B", "2", "per_card", 1), ("A", "B", "10", "per_card", 1)]
    assert say(outcome(game).transfers[0].reason) == "1 card left, at one stake each."


def test_of_two_equal_losers_only_the_lowest_pays():
    game = played("Result B, A (5), C (5)", rules="classic, ending=first_out")
    assert payouts(game) == {"A": 1, "B": 1, "C": -2}


@pytest.mark.parametrize(("stake", "total"), [("0.1", "3"), ("999999999.9999", "29999999999.997")])
def test_sums_are_exact(stake, total):
    game = played("Result A, B", *["Game", "Result A, B"] * 29, seats="A, B", stake=stake)
    assert plain(game.table.totals["A"]) == total


def test_a_game_keeps_the_stake_that_it_began_under():
    game = played("A: 3S", '[Stake "10"]', "Result A, B", "Game", "Result A, B", seats="A, B")
    assert game.table.totals == {"A": Decimal(11), "B": Decimal(-11)}


@pytest.mark.parametrize(
    ("seats", "amounts"), [(FOUR, [2, 1, -1, -2]), ("A, B, C", [2, 0, -2]), ("A, B", [2, -2])]
)
def test_southern_places_pay_by_the_size_of_the_table(seats, amounts):
    assert list(payouts(southern(f"Result {seats}", seats=seats)).values()) == amounts


@pytest.mark.parametrize(
    ("target", "value"), [("2C", "1"), ("2D", "2"), ("2S 2H", "3"), (THREE_PAIRS, "3"), (QUAD, "4")]
)
def test_a_bombed_player_pays_the_bomber_what_was_bombed(target, value):
    game = southern(f"A: {target}", f"B: {FOUR_PAIRS}", "Result A, B, C")
    assert paid_for("chop", game) == [("A", "B", value, 2)]


def test_the_last_player_bombed_pays_the_last_bomber_for_the_whole_chain():
    chain = ["A: 2H", f"B: {THREE_PAIRS}", f"C: {QUAD}", f"A: {FOUR_PAIRS}"]
    game = southern(*chain, "Result A, B, C")
    assert paid_for("chop", game) == [("C", "A", "9", 4)]
    reason = outcome(game).transfers[-1].reason
    assert say(reason) == "Chopped (chặt): red 2 + 3 pairs + quad, worth 9 stakes."


def test_each_trick_has_its_own_chop():
    lines = ["A: 2H", f"B: {THREE_PAIRS}", *passes("CA"), "B: 2S", f"C: {QUAD}"]
    game = southern(*lines, "Result A, B, C")
    assert paid_for("chop", game) == [("A", "B", "2", 2), ("B", "C", "1", 6)]


def test_a_two_that_was_only_beaten_is_not_charged():
    game = southern("A: 2S", "B: 2H", f"C: {QUAD}", "Result A, B, C")
    assert paid_for("chop", game) == [("B", "C", "2", 3)]


def test_nothing_is_paid_for_a_bombed_play_that_its_player_went_out_with():
    lines = ["A: 3S", "B: 7C", "C: 9C", "A: AH", *passes("BC"), f"A: {spread('4', 'K', 'S')}"]
    game = southern(*lines, *passes("BC"), "A: 2H", f"B: {THREE_PAIRS}", "Result A, B, C")
    assert paid_for("chop", game) == []


def test_four_twos_that_are_bombed_are_charged_as_a_quad():
    game = southern("A: 2S 2C 2D 2H", f"B: {FOUR_PAIRS}", "Result A, B, C")
    assert paid_for("chop", game) == [("A", "B", "4", 2)]


def test_a_play_outside_the_price_list_costs_what_it_holds():
    five, higher = spread("3", "7", "SC"), spread("8", "Q", "SC")
    lines = ["A: 2H", f"B: {five}", f"C: {higher}", "Result A, B, C"]
    assert paid_for("chop", southern(*lines, rules="southern, bombs=thirteen"))[0][2] == "8"
    ace = southern("A: AH", f"B: {QUAD}", "Result A, B, C", rules="southern, bombs=lu")
    assert paid_for("chop", ace) == []


@pytest.mark.parametrize(
    ("hand", "value"),
    [
        ("2S 2C 2D 2H", 6),
        (spread("K", "2", "SH"), 3),
        (f"{QUAD} 7S 7C 9S 9C", 4),
        (f"{QUAD} 6S 6C 7S 7C 9S 9C", 6),
        (f"{QUAD} 6S 6C 7S 7C 9S 9C TS TC", 6),
        (f"{QUAD} 5S 5C 6S 6C 7S 7C", 7),
        (spread("3", "5", "SCDH"), 12),
    ],
)
def test_leftovers_are_the_twos_and_the_dearest_bombs_that_share_no_card(hand, value):
    prices = Rules().prices
    assert price(in_hand(cards(hand), prices), prices) == value


def test_the_player_left_with_cards_pays_the_last_one_out_for_what_is_known():
    first = ["A: 3S", "B: 3C", "C: 3D", "A: 2S", *passes("BC"), f"A: {spread('4', 'A', 'S')}"]
    game = southern(*first, f"B: {spread('4', 'A', 'C')}", "C: pass", "B: 2C")
    assert paid_for("leftovers", game) == []
    assert paid_for("leftovers", then(game, "C: left 2H")) == [("C", "B", "2", 10)]


def test_a_game_closed_by_its_result_has_no_leftovers():
    assert paid_for("leftovers", southern("Result A, B, C", "C: left 2H")) == []


def test_whoever_played_no_card_is_frozen_and_pays_the_winner_four_and_leftovers():
    game = southern(f"A: {dragon('S')}", *passes("BC"), "A: 2S", "C: left 2H")
    assert places(game) == {"A": 1, "B": 2, "C": 2}
    assert payouts(game) == {"A": 10, "B": -4, "C": -6}


def test_with_one_of_four_frozen_the_third_pays_the_second():
    lines = ["A: 3S", "B: pass", "C: 4C", "D: 5C", "A: 2S", *passes("CD")]
    game = southern(*lines, f"A: {spread('4', 'A', 'S')}", seats=FOUR)
    assert refusal(game, "B: pass").code == "out_of_turn"
    assert refusal(game, "Result A, B, C, D").code == "bad_result"
    then(game, "Result A, D, C, B")
    assert transfers(game) == [("C", "D", "1", "place", 9), ("B", "A", "4", "frozen", 9)]


def test_the_highest_pairs_in_a_row_are_a_leftover_too():
    assert in_hand(cards(spread("Q", "A", "SH")), Rules.parse("southern").prices) == ("3 pairs",)


def test_a_place_and_a_penalty_say_why_they_are_paid():
    game = southern("Result A, B", 'A: penalty 1 "late"', seats="A, B")
    assert [say(transfer.reason) for transfer in outcome(game).transfers] == [
        "The last pays the first 2 stakes.",
        "A penalty of 1 stake to each player: late",
    ]
