import pytest

from tests.engine.helpers import (
    FOUR,
    allows,
    dragon,
    payouts,
    places,
    played,
    refusal,
    spread,
    suit,
    transfers,
)

TWOS = "2S 2C 2D 2H"
SOUTHERN_ONLY = [
    dragon("H"),
    "3S 3C 5S 5C 7S 7C 9S 9C JS JC 2S 2C",
    "3S 3C 3D 3H 7S 7C 9S 9C JS JC KS KC",
    spread("T", "A", "SH"),
]


@pytest.mark.parametrize("hand", SOUTHERN_ONLY)
def test_southern_rules_add_the_dragon_six_pairs_and_five_pairs_in_a_row(hand):
    assert allows(played(rules="southern"), f"A: claims {hand}")
    assert refusal(played(rules="viet-cong"), f"A: claims {hand}").code == "bad_claim"


@pytest.mark.parametrize(
    "hand",
    ["2S 2C 2D", spread("4", "2", "H"), spread("J", "2", "SH"), "3S 3C 3D 5S 5C 5D 7S 7C 7D 9S 9C"],
)
def test_a_near_miss_is_a_bad_claim(hand):
    assert refusal(played(rules="southern"), f"A: claims {hand}").code == "bad_claim"


@pytest.mark.parametrize("rules", ["viet-cong", "southern"])
def test_four_twos_win_and_the_others_share_second_place(rules):
    game = played(f"B: claims {TWOS}", seats=FOUR, rules=rules)
    assert places(game) == {"B": 1, "A": 2, "C": 2, "D": 2}
    assert game.table.next.dealer == "C"


@pytest.mark.parametrize("rules", ["classic", "viet-cong, swap=trade"])
@pytest.mark.parametrize("line", [f"A: claims {TWOS}", "A: wins instantly"])
def test_some_rules_have_no_instant_wins(rules, line):
    assert refusal(played(rules=rules), line).code == "bad_claim"


def test_a_claim_comes_before_any_swap_or_play():
    swapped = played("C: gives 2D 2H to A", rules="viet-cong, swap=tribute", after="A, B, C")
    assert refusal(swapped, f"A: claims {TWOS}").code == "bad_claim"
    assert refusal(played("B: 3S", rules="viet-cong"), f"A: claims {TWOS}").code == "bad_claim"


def test_claimed_cards_have_to_be_held():
    game = played(f"B: holds {suit('H')}", rules="viet-cong")
    assert refusal(game, f"A: claims {TWOS}").code == "card_not_held"


@pytest.mark.parametrize(
    ("rules", "each"), [("viet-cong", 1), ("lu, instant_wins=four_twos", 17), ("southern", 4)]
)
@pytest.mark.parametrize("line", [f"A: claims {TWOS}", "A: wins instantly"])
def test_each_other_player_pays_for_an_instant_win_seen_or_only_noted(rules, each, line):
    game = played(line, rules=rules)
    assert payouts(game) == {"A": 2 * each, "B": -each, "C": -each}
    assert transfers(game)[0] == ("B", "A", str(each), "instant_win", 1)


THREES = "A: claims 3S 3C 3D 3H"


def test_four_threes_win_only_by_option_and_only_in_a_first_game():
    assert refusal(played(rules="southern"), THREES).code == "bad_claim"
    assert places(played(THREES, rules="classic, four_threes=yes"))["A"] == 1
    assert refusal(played(rules="four_threes=yes"), "A: claims 3S 3C 3D 4H").code == "bad_claim"
    later = played(rules="southern, four_threes=yes", after="A, B, C")
    assert refusal(later, THREES).code == "bad_claim"


def test_four_threes_stand_when_a_correction_puts_a_game_before_them():
    game = played('As played "why"', THREES, rules="four_threes=yes", after="B, A, C")
    assert places(game)["A"] == 1


@pytest.mark.parametrize(("same", "other"), [("SC", "H"), ("DH", "C")])
def test_thirteen_cards_of_one_colour_win_by_option(same, other):
    twelve = f"A: claims {spread('3', '7', same)} 9{same[0]} J{same[0]}"
    assert places(played(f"{twelve} K{same[1]}", rules="one_colour=yes"))["A"] == 1
    assert refusal(played(rules="one_colour=yes"), f"{twelve} K{other}").code == "bad_claim"
    assert refusal(played(rules="viet-cong"), f"{twelve} K{same[1]}").code == "bad_claim"
