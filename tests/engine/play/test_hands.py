from engine.cards import codes
from tests.engine.helpers import (
    FIVE,
    FOUR,
    allows,
    dragon,
    outcome,
    passes,
    played,
    refusal,
    suit,
    then,
)


def hand(game, player):
    return codes(outcome(game).hands[player])


def test_a_hand_is_learnt_as_it_is_played():
    assert hand(played("A: 4H 3S 5D"), "A") == "3S 4H 5D" + " ??" * 10


def test_a_card_cannot_be_played_twice():
    refused = refusal(played("A: 9S", *passes("BC")), "A: 9S")
    assert str(refused) == "A cannot have 9♠: it has already been played."
    assert refusal(played(), "A: 9S 9S").code == "card_not_held"


def test_two_decks_hold_each_card_twice_and_no_more():
    game = played("A: 9S", *passes("BCDE"), "A: 9S", *passes("BCDE"), seats=FIVE)
    assert refusal(game, "A: 9S").code == "card_not_held"


def test_a_card_known_to_be_in_another_hand_is_not_held():
    game = played(f"C: holds {suit('H')}", "A: 3S")
    assert str(refusal(game, "B: 9H")) == "B cannot have 9♥: C has it."


def test_a_player_with_a_known_hand_has_no_other_card():
    assert refusal(played(f"A: holds {suit('S')}"), "A: 3S 3C").code == "card_not_held"


def test_nobody_plays_more_cards_than_were_dealt():
    game = played(f"A: {dragon('S')}", *passes("BC"))
    assert refusal(game, "A: 9C 9H").code == "card_not_held"


def test_holds_gives_a_whole_hand_once_and_before_any_swap_or_play():
    holds = f"B: holds {suit('C')}"
    traded = played("A: trades ?? for ?? with C", rules="classic, swap=trade")
    assert refusal(played(), f"B: holds {dragon('C')}").code == "bad_hand"
    assert refusal(played(holds), holds).code == "bad_hand"
    assert refusal(played("A: 3S"), holds).code == "bad_hand"
    assert refusal(traded, holds).code == "bad_hand"


def test_two_hands_cannot_share_a_card():
    game = played(f"A: holds {suit('S')}")
    assert refusal(game, f"B: holds {dragon('C')} 2S").code == "card_not_held"


def test_the_last_unknown_hand_is_deduced_when_the_whole_pack_was_dealt():
    game = played(f"A: {suit('S')}", *passes("BCD"), f"B: {suit('C')}", *passes("CD"), seats=FOUR)
    assert "??" in hand(game, "D")
    assert hand(then(game, f"C: {suit('D')}"), "D") == suit("H")


def test_nothing_is_deduced_when_cards_stayed_in_the_pack():
    game = played(f"A: holds {suit('S')}", f"B: holds {suit('C')}")
    assert set(hand(game, "C").split()) == {"??"}


def test_left_shows_cards_only_once_the_game_is_over():
    assert refusal(played("A: 3S"), "B: left 2H").code == "bad_hand"
    game = played(f"A: {suit('S')}", "B: left 2H", "B: left 2H 4C", seats="A, B")
    assert hand(game, "B") == "4C" + " 2H" + " ??" * 11


def test_left_cannot_show_a_played_card_or_more_than_were_left():
    game = played("Result A, B (2), C (5)", rules="lu")
    assert allows(game, "B: left 3S 4S")
    assert refusal(game, "B: left 3S 4S 5S").code == "bad_hand"
    assert refusal(game, "A: left 3S").code == "bad_hand"
    assert refusal(played(f"A: {suit('S')}", seats="A, B"), "B: left 2S").code == "card_not_held"


def test_a_player_with_as_many_known_cards_as_unknown_ones_is_not_out():
    six = "4S 5S 6S 7S 8S 9S"
    trade = f"A: trades ?? ?? ?? ?? ?? ?? for {six} with B"
    game = played(trade, "A: 3S", rules="classic, swap=trade")
    assert game.table.game.finish.went_out == []


def test_a_full_hand_is_refused_for_the_card_that_it_lacks():
    refused = refusal(played(f"A: holds {suit('S')}"), "A: 3S 3C")
    assert str(refused) == "A has no card left that could be 3♣."


def test_cards_shown_one_line_after_another_cannot_outnumber_those_left():
    game = played("Result A, B (1), C (2)", "B: left 3S", rules="lu")
    assert refusal(game, "B: left 4S").code == "bad_hand"


def test_nobody_trades_with_themselves():
    game = played(rules="classic, swap=trade")
    assert refusal(game, "A: trades 3S for 4S with A").code == "bad_swap"
