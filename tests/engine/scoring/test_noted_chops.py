"""Chops noted as they happen, what the pack has room for, and a club's own extras."""

import pytest

from engine import Refusal, Rules
from engine.notation.lines import read_line
from engine.scoring.extras import chops_of, possible_chops, repeated_chop, side_payments
from engine.scoring.payouts import transfers_so_far
from tests.engine.helpers import (
    FOUR,
    dragon,
    findings,
    payouts,
    played,
    refusal,
    spread,
    then,
    transfers,
)

RESULT = f"Result {FOUR}"
BOMBED = "A: 2H", f"B: {spread('4', '6', 'SC')}"
OURS = "southern, extras=Về 3♠: 2 from each | Thối 3♠: 1 to winner | Đền: tất: 3 to each"


def southern(*lines, rules="southern"):
    return played(*lines, rules=rules, seats=FOUR, after=FOUR)


def chops(game):
    return [paid[:3] for paid in transfers(game) if paid[3] == "chop"]


def test_a_chop_pays_the_same_before_the_result_as_after_it():
    chop = "D: chops A for red 2"
    assert payouts(southern(chop, RESULT)) == payouts(southern(RESULT, chop))
    [so_far] = transfers_so_far(southern(chop).table.game)
    assert so_far[:3] == ("A", "D", 2)


def test_a_noted_chop_is_not_swallowed_by_the_trick_in_play():
    game = southern(*BOMBED, "D: chops C for black 2", "C: 9S 9C 9D 9H", RESULT)
    assert chops(game) == [("B", "C", "5"), ("C", "D", "1")]


def test_a_counted_chop_is_told_from_a_noted_one():
    game = southern(*BOMBED, "D: chops C for black 2").table.game
    assert chops_of(game) == [("B", "A", ("red 2",), 2, True), ("D", "C", ("black 2",), 1, False)]
    assert repeated_chop(game, read_line("B: chops A for red 2").event).counted
    assert not repeated_chop(game, read_line("D: chops C for black 2").event).counted
    assert repeated_chop(game, read_line("A: chops B for black 2").event) is None


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (["A: chops B for red 2", "B: chops C for red 2"], "C: chops D for red 2"),
        ([RESULT, "D: stuck with black 2, black 2"], "A: chops B for black 2"),
        ([RESULT, "A: chops B for red 2, red 2"], "D: stuck with red 2"),
        (BOMBED, "C: chops D for red 2, red 2"),
        (["A: 2H", RESULT], "D: stuck with red 2, red 2"),
        (["A: chops B for 4 pairs"] * 6, "A: chops B for 3 pairs"),
    ],
)
def test_chops_and_leftovers_need_no_more_cards_than_the_pack_has(before, line):
    game = southern(*before)
    refused = refusal(game, line)
    assert (refused.code, "pack has too few cards" in str(refused)) == ("bad_result", True)
    then(game, f'{line} stands "two packs were mixed"')
    assert [code for code, *_ in findings(game)] == ["ruling"]


def test_a_chop_may_be_of_a_two_that_was_recorded():
    game = southern("A: 2D 2H", "B: chops A for red 2, red 2", RESULT)
    assert chops(game) == [("A", "B", "4")]


def test_each_game_has_a_whole_pack():
    both = "A: chops B for red 2, red 2"
    assert chops(southern(both, RESULT, "Game", both, RESULT)) == [("B", "A", "4")]


def test_plays_that_disprove_a_noted_chop_stand_and_it_is_a_finding():
    game = southern("C: chops D for red 2, red 2", *BOMBED, RESULT)
    assert findings(game) == [("wrong_chop", "C", 1)]


def test_a_noted_chop_is_paid_in_a_game_that_is_played_out():
    lines = "B: chops A for red 2", f"A: {dragon('S')}", "B: pass", "A: 2S"
    game = played(*lines, rules="southern", seats="A, B")
    assert (chops(game), findings(game)) == ([("A", "B", "2")], [("wrong_chop", "B", 1)])
    assert "already counted" in str(refusal(game, "B: chops A for red 2"))


def test_whoever_took_part_in_a_chop_was_not_frozen_and_nobody_won_at_once():
    game = southern("D: chops A for red 2")
    assert refusal(game, "A: wins instantly").code == "bad_claim"
    assert refusal(then(game, RESULT), "Frozen D").code == "bad_result"
    game = played("C: chops A for red 2", rules="dem-la")
    assert "C played cards" in str(refusal(game, "Result A, B (2), C (13)"))


def test_the_possible_chops_follow_the_bombs_and_prices():
    def listed(rules, **more):
        return {"+".join(held): n for held, n in possible_chops(Rules.parse(rules), **more)}

    assert listed("southern, red_two=5") == {
        **{"black 2": 1, "red 2": 5, "black 2+black 2": 2, "black 2+red 2": 6, "red 2+red 2": 10},
        **{"3 pairs": 3, "quad": 4, "4 pairs": 6},
    }
    assert listed("northern, payout=southern") == {"black 2": 1, "red 2": 2, "quad": 4}
    assert listed("classic") == listed("southern, chops=no") == {}
    stacked = listed("southern", bombed=2)
    assert stacked["red 2+3 pairs"] == 5
    assert not {"quad+3 pairs", "red 2+red 2+3 pairs"} & set(stacked)


def test_extras_travel_in_the_rules():
    rules = Rules.parse(OURS.replace("from each |", "FROM  each|"))
    assert str(rules) == OURS
    assert rules.extras[2] == ("Đền: tất", 3, "to each")


@pytest.mark.parametrize(
    "extras",
    [
        "3♠",
        "3♠: 0 to each",
        "3♠: 1001 to each",
        "3♠: 1 to the bank",
        ": 1 to each",
        f"{'x' * 41}: 1 to each",
        "a: 1 to each | A: 2 to winner",
        " | ".join(f"{n}: 1 to each" for n in range(9)),
    ],
)
def test_an_extra_needs_a_name_of_its_own_a_price_and_a_payer(extras):
    assert refusal(played(), f'[Rules "extras={extras}"]').code == "bad_rules"


def test_an_extra_becomes_side_payments():
    def paid(index, player, winner="A"):
        extra = Rules.parse(OURS).extras[index]
        lines = side_payments(extra, player, seats=("A", "B", "C"), winner=winner)
        assert {line.reason for line in lines} == {extra.name}
        return [(line.player, line.other, line.stakes) for line in lines]

    assert paid(0, "A") == [("B", "A", 2), ("C", "A", 2)]
    assert paid(1, "C") == [("C", "A", 1)]
    assert paid(2, "B", None) == [("B", "A", 3), ("B", "C", 3)]
    with pytest.raises(Refusal, match="enter the result first"):
        paid(1, "C", None)
    with pytest.raises(Refusal, match="and A won"):
        paid(1, "A")
