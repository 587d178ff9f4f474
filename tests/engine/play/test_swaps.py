import pytest

from engine.cards import codes
from tests.engine.helpers import (
    FOUR,
    allows,
    evidence,
    findings,
    outcome,
    passes,
    played,
    refusal,
    suit,
    then,
)

TRADE = "classic, swap=trade"


def tribute(*lines):
    return played(*lines, rules="san-jose", after="A, B, C")


def hand(game, player):
    return codes(outcome(game).hands[player])


def test_the_loser_owes_the_winner_two_cards_and_gets_two_back():
    swaps = played("Result A, B, C", rules="san-jose").table.next.swaps
    assert swaps == [("C", "A", 2, "highest"), ("A", "C", 2, "any")]


def test_with_four_players_the_middle_two_swap_one_card():
    swaps = played("Result A, B, C, D", seats=FOUR, rules="san-jose").table.next.swaps
    assert {("C", "B", 1, "highest"), ("B", "C", 1, "any")} < set(swaps)


def test_a_pair_of_players_owes_nothing_unless_both_are_seated():
    game = played("Result A, B, C, D", "Seats A, B, C, E", seats=FOUR, rules="san-jose")
    assert {swap.giver for swap in game.table.next.swaps} == {"B", "C"}


def test_nothing_is_owed_after_an_instant_win():
    game = played("A: claims 2S 2C 2D 2H", rules="viet-cong, swap=tribute")
    assert game.table.next.swaps == []


def test_play_waits_for_the_tribute_and_its_return():
    game = tribute()
    assert refusal(game, "A: 5S").code == "swap_due"
    assert refusal(then(game, "C: gives 2D 2H to A"), "A: 5S").code == "swap_due"
    assert allows(then(game, "A: gives 3S 3C to C"), "A: 2D 2H")


@pytest.mark.parametrize(
    "line",
    ["B: gives 2D 2H to A", "C: gives 2H to A", "A: gives 3S 3C to C", "C: gives 2D 2H to C"],
)
def test_a_gift_that_is_not_owed_the_wrong_size_or_too_soon_is_refused(line):
    assert refusal(tribute(), line).code == "bad_swap"


def test_a_card_that_was_given_away_is_no_longer_held():
    game = tribute("C: gives 2D 2H to A", "A: gives 3S 3C to C")
    assert refusal(game, "A: 3S").code == "card_not_held"


@pytest.mark.parametrize("gift", ["KH 2H", "KH AH", "KH ??"])
def test_a_tribute_cannot_hold_back_a_card_known_to_be_higher(gift):
    assert refusal(tribute(f"C: holds {suit('H')}"), f"C: gives {gift} to A").code == "bad_swap"


def test_a_higher_card_that_shows_up_later_is_a_short_tribute():
    game = tribute("C: gives KH AH to A", "A: gives 3S 3C to C", "A: 4S", "B: pass", "C: 2H")
    assert findings(game) == [("short_tribute", "C", 1)]
    assert evidence(game) == ["C gave K♥ A♥ as tribute, then played 2♥ on line 5."]


def test_a_high_card_that_came_back_proves_nothing():
    game = tribute("C: gives KH AH to A", "A: gives 3S AH to C", "A: 4S", "B: pass", "C: AH")
    assert findings(game) == []


def test_an_unseen_return_explains_as_many_high_cards_as_it_held():
    game = tribute("C: gives 9H TH to A", "A: gives ?? ?? to C", "A: 4S 4C", "B: pass", "C: AS AC")
    assert findings(game) == []
    assert evidence(then(game, *passes("A"), "C: KS")) == [
        "C gave 9♥ 10♥ as tribute, but kept K♠ A♠ A♣."
    ]


def test_an_unseen_gift_makes_the_givers_hand_unknown_again():
    game = tribute(f"C: holds {suit('H')}", "C: gives ?? ?? to A", "A: gives 3S 3C to C")
    assert hand(game, "C") == "3S 3C" + " ??" * 11
    assert allows(game, "A: 2H")


def test_any_two_players_may_trade_any_number_of_times_before_play():
    game = played("A: trades 4S for KH with B", "B: trades 4S 5S for 9D 9H with C", rules=TRADE)
    assert [hand(game, p).replace(" ??", "") for p in "ABC"] == ["KH", "9D 9H", "4S 5S"]


def test_a_half_seen_trade_keeps_only_what_was_seen():
    game = played(f"A: holds {suit('S')}", "A: trades ?? for KH with B", rules=TRADE)
    assert hand(game, "A") == "KH" + " ??" * 12


def test_a_trade_is_even_before_play_and_under_rules_that_have_it():
    trade = "A: trades 4S for KH with B"
    assert refusal(played(rules=TRADE), "A: trades 4S 5S for KH with B").code == "bad_swap"
    assert refusal(played("C: 3S", rules=TRADE), trade).code == "bad_swap"
    assert refusal(played(), trade).code == "bad_swap"


def test_one_card_cannot_go_both_ways():
    assert refusal(played(rules=TRADE), "A: trades 4S for 4S with B").code == "card_not_held"
