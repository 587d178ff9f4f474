import pytest

from tests.engine.helpers import (
    FOUR,
    allows,
    evidence,
    findings,
    passes,
    played,
    refusal,
    suit,
    then,
    turn,
)

TOLERANT = "classic, out_of_turn=tolerate"


def test_a_player_who_passed_is_locked_out_of_the_trick():
    game = played("A: 3S", "B: pass", "C: 9S", "A: KS")
    assert refusal(game, "B: AS").code == "locked_out"
    assert turn(game) == "C"


def test_whoever_made_the_top_play_leads_when_nobody_is_left_to_answer():
    game = played("A: 3S", "B: 9S", *passes("CA"))
    assert refusal(game, "B: pass").code == "must_lead"
    assert allows(game, "B: 4S 4H")


def test_a_new_lead_lets_everyone_back_in():
    assert allows(played("A: 3S", *passes("BC"), "A: 4S"), "B: 5S")


def test_the_lead_goes_to_the_next_player_with_cards_when_the_top_player_is_out():
    game = played(f"A: {suit('S')}", *passes("BCD"), seats=FOUR)
    assert refusal(game, "C: 4D").code == "locked_out"
    assert refusal(game, "A: 4D").code == "out_of_turn"
    assert turn(then(game, "B: 4C", "C: 5D", "D: 6H")) == "B"


@pytest.mark.parametrize("line", ["C: 9S", "C: pass", "A: 9S", "A: pass"])
def test_everyone_waits_for_their_turn(line):
    assert refusal(played("A: 3S"), line).code == "out_of_turn"


def test_a_tolerated_play_ahead_of_turn_is_a_finding_and_the_turn_goes_on_from_it():
    game = played("A: 3S", "C: 9S", seats=FOUR, rules=TOLERANT)
    assert findings(game) == [("out_of_turn", "C", 2)]
    assert evidence(game) == ["C played 9♠ when it was B’s turn."]
    assert turn(then(game, *passes("DA"))) == "B"


def test_tolerance_does_not_cover_passes_leads_or_a_player_who_passed():
    game = played("A: 3S", "B: pass", seats=FOUR, rules=TOLERANT)
    assert refusal(game, "D: pass").code == "out_of_turn"
    assert refusal(game, "A: 9S").code == "out_of_turn"
    assert refusal(game, "B: 9S").code == "locked_out"
    assert refusal(played(rules=TOLERANT, after="A, B, C"), "B: 9S").code == "out_of_turn"


def test_the_top_player_may_stack_one_higher_play_after_another():
    game = played("A: 3S", *passes("BC"), "A: stacks 7S", "A: stacks 9S", rules="pang")
    assert refusal(game, "B: KS").code == "locked_out"
    assert allows(game, "A: 4S 4H")


@pytest.mark.parametrize("line", ["A: stacks 4S", "A: stacks 9S 9H", "B: stacks 9S"])
def test_a_stack_is_higher_of_the_same_shape_and_by_the_top_player(line):
    assert refusal(played("A: 5S", *passes("BC"), rules="pang"), line).code == "bad_stack"


def test_a_stack_needs_a_closed_trick_and_rules_that_have_stacking():
    assert refusal(played("A: 3S", "B: pass", rules="pang"), "A: stacks 9S").code == "bad_stack"
    assert refusal(played("A: 3S", *passes("BC")), "A: stacks 9S").code == "bad_stack"


def test_a_stack_can_be_bombed():
    game = played("A: 3S", *passes("BC"), "A: stacks 2S", "C: 8S 8C 8D 8H", rules="pang")
    assert turn(game) == "A"
