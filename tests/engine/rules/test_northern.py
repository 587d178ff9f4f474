import pytest

from engine.cards import codes
from engine.play.plays import usable_cards
from tests.engine.helpers import (
    FIVE,
    allows,
    findings,
    passes,
    played,
    refusal,
    spread,
    then,
    turn,
)

QUAD = "8S 8C 8D 8H"


def northern(*lines, changes="", **table):
    return played(*lines, rules=f"northern, {changes}", **table)


@pytest.mark.parametrize("lead", ["5H", "5S 5C", "5D 5H", "5S 5C 5H", QUAD, "QD KD AD", "2S 2C"])
def test_these_are_combinations(lead):
    assert allows(northern(), f"A: {lead}")


@pytest.mark.parametrize(
    ("lead", "why"),
    [
        ("5S 5H", "a pair is of one colour"),
        ("5S 6S 7C", "a run is all of one suit"),
        ("KD AD 2D", "cannot end in a 2"),
        (spread("5", "7", "SC"), "no pair runs"),
        (spread("5", "6", "SC"), "is not a single"),
    ],
)
def test_these_are_not(lead, why):
    refused = refusal(northern(), f"A: {lead}")
    assert refused.code == "not_a_combination"
    assert why in str(refused)


@pytest.mark.parametrize(
    ("top", "answer"),
    [
        ("5C", "6C"),
        ("AH", "2S"),
        ("2S", "2C"),
        ("2D", "2H"),
        ("5S 5C", "6S 6C"),
        ("AD AH", "2D 2H"),
        ("5S 6S 7S", "8S 9S TS"),
        ("5S 5C 5D", "6C 6D 6H"),
        ("2H", QUAD),
        ("7S 7C 7D 7H", QUAD),
    ],
)
def test_an_answer_follows_suit_or_colour_at_a_higher_rank(top, answer):
    assert allows(northern(f"A: {top}"), f"B: {answer}")


@pytest.mark.parametrize(
    ("top", "answer", "why"),
    [
        ("5C", "5H", "does not follow suit"),
        ("5C", "AD", "does not follow suit"),
        ("5C", "4C", "not higher"),
        ("2H", "2D", "not higher"),
        ("5S 5C", "6D 6H", "not the colour"),
        ("AD AH", "2S 2C", "not the colour"),
        ("2S 2C", "2D 2H", "not the colour"),
        ("5S 6S 7S", "8H 9H TH", "does not follow suit"),
        ("AH", QUAD, "only the same or a bomb"),
        ("2S 2C", QUAD, "only the same or a bomb"),
    ],
)
def test_nothing_else_answers(top, answer, why):
    refused = refusal(northern(f"A: {top}"), f"B: {answer}")
    assert refused.code == "does_not_beat"
    assert why in str(refused)


def test_a_club_may_have_triples_match_all_three_suits():
    game = northern("A: 5S 5C 5D", changes="suits=follow_triples")
    assert allows(game, "B: 6S 6C 6D")
    assert refusal(game, "B: 6S 6C 6H").code == "does_not_beat"


def test_with_two_decks_a_pair_of_the_same_rank_does_not_answer():
    assert refusal(northern("A: 5S 5S", seats=FIVE), "B: 5C 5C").code == "does_not_beat"


@pytest.mark.parametrize("top", ["2S", "7S 7C 7D 7H"])
def test_a_quad_may_chop_after_a_pass(top):
    assert allows(northern(f"A: {top}", "B: pass"), f"B: {QUAD}")


def test_a_stack_follows_suit_too():
    game = northern("A: 5S", *passes("BC"), changes="stacking=yes")
    assert allows(game, "A: stacks 9S")
    assert refusal(game, "A: stacks 9H").code == "does_not_beat"


def test_with_passes_implied_another_suit_from_the_heir_to_the_lead_is_a_new_lead():
    game = northern(f"A: {spread('3', 'A', 'S')}", "A: 5C", "B: 9H", implied=True)
    assert (game.table.game.trick.passed, turn(game)) == ({}, "C")


def test_a_ruling_lets_another_suit_stand_and_that_suit_is_followed():
    game = northern("A: 5S", 'B: 6H stands "seen late"')
    assert findings(game) == [("ruling", "B", 2)]
    assert refusal(game, "C: 7S").code == "does_not_beat"
    assert turn(then(game, "C: 7H")) == "A"


@pytest.mark.parametrize(
    ("top", "usable"),
    [
        ("QC", "KC AC 2S 2C 2D 2H"),
        ("KD KH", "AD AH 2D 2H"),
        ("8S 9S TS", "JS QS KS AS"),
    ],
)
def test_a_hidden_hand_can_use_only_cards_that_follow(top, usable):
    assert codes(sorted(usable_cards(northern(f"A: {top}").table.game)["B"])) == usable
