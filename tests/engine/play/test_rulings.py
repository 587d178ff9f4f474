"""Rulings, void games, penalties, and games that stand as played."""

import pytest

from engine.play.rulings import can_stand
from engine.play.trick import Move
from tests.engine.helpers import (
    FOUR,
    allows,
    evidence,
    findings,
    outcome,
    passes,
    payouts,
    places,
    played,
    refusal,
    suit,
    then,
    transfers,
    turn,
)

AS_PLAYED = 'As played "game 1 was corrected"'


@pytest.mark.parametrize(
    ("before", "line", "next_turn"),
    [
        (["A: 5S"], "B: 9S TS", "C"),
        (["A: 5S", "B: 9S"], "C: 6S", "A"),
        (["A: 5S"], "C: 9S", "A"),
        (["A: 5S", "B: pass", "C: 6S"], "B: 9S", "C"),
        (["A: 5S", *passes("BC")], "A: pass", "B"),
        (["A: 5S"], "C: pass", "B"),
        (["A: 5S", *passes("BC")], "A: stacks 9S", "A"),
    ],
)
def test_a_ruling_lets_a_breach_of_the_rules_of_play_stand(before, line, next_turn):
    game = played(*before)
    assert can_stand(refusal(game, line))
    then(game, f'{line} stands "nobody noticed"')
    assert findings(game) == [("ruling", line[0], len(before) + 1)]
    assert turn(game) == next_turn


def test_the_finding_gives_the_reason_and_the_rule_that_was_broken():
    game = played("A: 5S", "B: 9S", 'C: 6S stands "too late"')
    assert evidence(game) == [
        "A ruling let C’s move stand: “too late”. C’s 6♠ is not higher than B’s 9♠."
    ]


def test_a_ruling_can_excuse_the_opening_and_an_unpaid_tribute():
    assert findings(played('A: 9S stands "agreed"', "B: TS", seats=FOUR)) == [("ruling", "A", 1)]
    game = played('A: 9S stands "forgot"', rules="san-jose", after="A, B, C")
    assert allows(game, "B: TS")


def test_a_ruling_cannot_make_a_card_or_bring_a_player_back():
    game = played(f"A: {suit('S')}")
    for line in ("B: 3S", "A: 4H"):
        assert not can_stand(refusal(game, f'{line} stands "why"'))


def test_an_irregular_play_falls_to_as_many_cards_with_a_higher_top_card():
    game = played('A: 5S 9C stands "agreed"')
    assert allows(game, "B: 9D 9H")
    assert not allows(game, "B: 8D 8H")
    assert not allows(game, "B: KS")


@pytest.mark.parametrize("line", ['B: 9S stands ""', "Void", 'Void " "', "As played"])
def test_a_ruling_needs_a_reason(line):
    assert str(refusal(played("A: 3S"), line)) == "Give a reason."


@pytest.mark.parametrize("before", [[], ["B: 3S"], ["Result A, B, C"]])
def test_a_void_game_pays_nothing_and_hands_on_what_it_was_handed(before):
    game = played(*before, 'Void "misdeal"', after="B, C, A")
    assert (outcome(game).voided, places(game)) == ("misdeal", None)
    assert set(payouts(game).values()) == {0}
    assert (game.table.next.dealer, game.table.next.leader) == ("A", "B")
    assert refusal(game, "Result A, B, C").code == "game_over"
    assert then(game, "Game").table.game.setup.leader == "B"


def test_a_penalty_is_paid_to_each_other_player_even_in_a_void_game():
    game = played('A: penalty 2 "showed a card"', 'Void "misdeal"', stake="0.5")
    assert transfers(game) == [("A", other, "1", "penalty", 1) for other in "BC"]


def test_a_penalty_adds_to_the_games_own_payout():
    assert payouts(played("Result A, B, C", 'A: penalty 1 "late"')) == {"A": -1, "B": 2, "C": -1}


@pytest.mark.parametrize(
    ("stakes", "code"), [("0", "syntax"), ("1.5", "syntax"), ("1001", "too_large")]
)
def test_a_penalty_is_a_whole_number_of_stakes_up_to_a_thousand(stakes, code):
    assert refusal(played(), f'A: penalty {stakes} "why"').code == code


def test_as_played_lets_the_wrong_player_lead_with_a_finding():
    game = played(AS_PLAYED, "B: 9S", after="A, B, C")
    assert findings(game) == [("wrong_leader", "B", 2)]
    assert refusal(game, "A: TS").code == "out_of_turn"


def test_as_played_lets_the_swaps_of_the_old_result_stand():
    swaps = ["B: gives 2D 2H to A", "A: gives 3S 3C to B"]
    game = played(AS_PLAYED, *swaps, "A: 2H", rules="san-jose", after="A, B, C")
    assert {code for code, _, _ in findings(game)} == {"wrong_swap"}
    assert turn(game) == "B"


def test_as_played_lets_another_player_have_taken_the_last_card():
    eighteen = f"B: holds {suit('S')} 3H 4H 5H 6H 7H"
    game = played(AS_PLAYED, eighteen, "B: 9S", rules="classic, deal=17", after="A, B, C")
    assert [len(hand) for hand in outcome(game).hands.values()] == [17, 18, 17]


def test_as_played_excuses_nothing_else():
    assert refusal(played(AS_PLAYED, after="A, B, C"), "B: 9S TS").code == "not_a_combination"
    assert findings(played(AS_PLAYED, "A: 9S", after="A, B, C")) == []


def test_as_played_names_each_gift_that_was_not_owed():
    swaps = ["B: gives 2D 2H to A", "A: gives 3S 3C to B"]
    game = played(AS_PLAYED, *swaps, rules="classic", after="A, B, C")
    assert findings(game) == [("wrong_swap", "B", 2), ("wrong_swap", "A", 3)]
    assert refusal(game, "A: gives 9S to A").code == "bad_swap"


def test_unpaid_tributes_that_stand_are_one_finding():
    game = played(AS_PLAYED, "A: 9S", rules="san-jose", after="A, B, C")
    assert findings(game) == [("wrong_swap", "C", 2)]


def test_an_opening_that_stands_is_not_found_wrong_a_second_time():
    game = played('A: 9S stands "agreed"', "B: TS", *passes("CDA"), "B: 3S", seats=FOUR)
    assert findings(game) == [("ruling", "A", 1)]


@pytest.mark.parametrize(
    ("line", "lets_in"), [("A: stacks 9S", False), ("A: 4S 9H", True), ("A: 9S", True)]
)
def test_after_a_ruling_on_a_closed_trick_only_a_lead_lets_the_others_back_in(line, lets_in):
    game = played("A: 5S", *passes("BC"), f'{line} stands "why"')
    assert turn(game) == ("B" if lets_in else "A")


def test_a_stack_that_stood_too_soon_is_an_answer():
    game = played("A: 5S", "B: pass", 'C: stacks 9S stands "why"')
    assert game.table.game.plays[-1][2:] == (Move.ANSWER, 3)


def test_a_pass_that_stood_out_of_turn_locks_out_from_its_line():
    game = played("A: 5S", 'C: pass stands "why"', "B: 6S")
    assert refusal(game, "C: 9S").facts["since"] == 2


def test_a_leaders_pass_that_stood_starts_a_trick_without_that_player_alone():
    game = played("A: 5S", *passes("BC"), 'A: pass stands "why"', "B: 6S", "C: 7S")
    assert turn(game) == "B"
    game = played("A: pass", 'B: pass stands "why"', "C: 6S", seats=FOUR, rules="pang")
    assert turn(then(game, "D: 7S")) == "C"


def test_a_ruling_on_a_tolerated_play_keeps_its_finding():
    game = played("A: 5S", 'C: 9S stands "why"', rules="classic, out_of_turn=tolerate")
    assert findings(game) == [("ruling", "C", 2), ("out_of_turn", "C", 2)]
