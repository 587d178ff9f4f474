import pytest

from tests.engine.helpers import (
    FIVE,
    FOUR,
    allows,
    dragon,
    evidence,
    findings,
    passes,
    played,
    refusal,
    suit,
    then,
    turn,
)


def test_the_first_play_holds_the_three_of_spades_when_the_whole_pack_is_dealt():
    game = played(seats=FOUR)
    assert allows(game, "C: 3S 4H 5H")
    assert refusal(game, "C: 3C").code == "wrong_opening"


def test_with_cards_undealt_the_lowest_known_card_opens():
    game = played(f"A: holds {suit('H')}", f"B: holds {suit('D')}", seats="A, B")
    assert allows(game, "B: 3D")
    assert refusal(game, "A: 3H").code == "wrong_opening"
    assert refusal(game, "B: 4D").code == "wrong_opening"


def test_the_winner_of_the_game_before_leads_anything():
    game = played(seats=FOUR, after="C, A, B, D")
    assert allows(game, "C: KH")
    assert refusal(game, "A: 3S").code == "out_of_turn"


def test_the_lowest_card_opens_when_the_winner_has_left():
    game = played("Seats A, B, D, E", seats=FOUR, after="C, A, B, D")
    assert refusal(game, "A: KH").code == "wrong_opening"


def test_under_opener_lowest_the_lowest_card_opens_every_game():
    game = played(seats=FOUR, rules="viet-cong", after="C, A, B, D")
    assert refusal(game, "C: KH").code == "wrong_opening"
    assert allows(game, "A: 3S")


@pytest.mark.parametrize("rules", ["classic", "lu"])
def test_the_opener_cannot_pass(rules):
    assert refusal(played(rules=rules), "A: pass").code == "must_lead"


def test_after_an_opening_pass_the_next_player_must_lead_anything():
    game = played("B: pass", seats=FOUR, rules="pang")
    assert refusal(game, "C: pass").code == "must_lead"
    assert refusal(game, "D: 9S").code == "out_of_turn"
    assert allows(game, "C: 9S")


def test_an_opening_pass_locks_the_player_out_of_the_first_trick_only():
    game = played("A: pass", "B: 5S", "C: 6S", rules="pang")
    assert refusal(game, "A: 9S").code == "locked_out"
    assert turn(then(game, "B: pass", "C: 4S")) == "A"


def test_a_winner_who_leads_has_no_opening_pass():
    assert refusal(played(rules="pang", after="A, B, C"), "A: pass").code == "must_lead"


@pytest.mark.parametrize(("rules", "move"), [("pang", "pass"), ("classic, opening=free", "9C")])
def test_a_pass_or_a_free_opening_is_still_for_the_holder_of_the_lowest_card(rules, move):
    game = played(f"A: holds {suit('S')}", seats=FOUR, rules=rules)
    assert refusal(game, f"B: {move}").code == "wrong_opening"
    assert allows(game, f"A: {move.replace('C', 'S')}")


def test_a_lower_card_that_shows_up_later_is_a_finding_against_the_opener():
    game = played("A: 5S", "B: 9S", *passes("CA"), "B: 4H")
    assert findings(game) == [("wrong_opening", "A", 1)]
    assert evidence(game) == ["A opened, but B then played the lower 4♥ on line 5."]


def test_a_lower_card_in_the_openers_own_hand_is_a_finding_too():
    assert findings(played("A: 5S", *passes("BC"), "A: 4H")) == [("wrong_opening", "A", 1)]


def test_a_lower_card_shown_after_the_game_is_evidence():
    game = played(f"A: {suit('H')}", "B: left 3C", seats="A, B")
    assert evidence(game) == ["A opened, but B held the lower 3♣."]


def test_a_free_opening_is_wrong_only_once_the_opener_cannot_have_held_a_lower_card():
    game = played("A: 9S", "B: TS", *passes("CA"), "B: 3C", rules="classic, opening=free")
    assert findings(game) == []
    assert findings(then(game, *passes("CA"), "B: 3S")) == [("wrong_opening", "A", 1)]


def test_with_two_decks_either_copy_of_the_lowest_card_opens():
    game = played(f"A: holds {suit('S')}", f"B: holds {dragon('C')} 3S", seats=FIVE)
    assert findings(then(game, "B: 3S")) == []


def test_a_wrong_opening_says_whether_the_card_or_the_player_is_wrong():
    assert "must hold the lowest card, 3♠" in str(refusal(played(seats=FOUR), "C: 3C"))


def test_both_lowest_cards_in_another_hand_disprove_a_free_opening_from_two_decks():
    game = played("A: 9S", "B: TS", *passes("CDEA"), "B: 3S", seats=FIVE, rules="lu")
    assert findings(game) == []
    assert findings(then(game, *passes("CDEA"), "B: 3S")) == [("wrong_opening", "A", 1)]
