import pytest

from tests.engine.helpers import (
    FIVE,
    FOUR,
    allows,
    dragon,
    findings,
    passes,
    played,
    refusal,
    spread,
    then,
    turn,
)

QUAD = "8S 8C 8D 8H"
HIGHER_QUAD = "9S 9C 9D 9H"
THREE_PAIRS = spread("4", "6", "SC")
FOUR_PAIRS = spread("T", "K", "DH")
BOMBS = {
    "quad": QUAD,
    **{f"{n} pairs": spread("3", "3456789"[n - 1], "DH") for n in range(3, 8)},
    "2 quads": spread("3", "4", "SCDH"),
    "3 quads": spread("3", "5", "SCDH"),
}
TARGETS = ["AS", "AS AC", "2S", "2S 2C", "2S 2C 2D"]
FROM_FIVE = {"5 pairs", "6 pairs", "7 pairs"}
FALLS_TO = {
    "classic": [set(), set(), {"quad", "3 pairs"}, {"4 pairs"}, {"5 pairs"}],
    "lu": [{"quad"}, {"quad"}, {"quad", "3 pairs"}, {"quad"}, set()],
    "viet-cong": [
        set(),
        set(),
        {"quad", "3 pairs"},
        {"5 pairs", "2 quads"},
        {"7 pairs", "3 quads"},
    ],
    "thirteen": [
        set(),
        set(),
        {"quad", "3 pairs", "4 pairs", *FROM_FIVE},
        {"4 pairs", *FROM_FIVE},
        FROM_FIVE,
    ],
    "southern": [set(), set(), {"quad", "3 pairs", "4 pairs"}, {"quad", "4 pairs"}, set()],
}


@pytest.mark.parametrize("table", FALLS_TO)
def test_each_table_says_what_aces_and_twos_fall_to(table):
    for target, expected in zip(TARGETS, FALLS_TO[table], strict=True):
        game = played(f"A: {target}", seats="A, B", rules=f"classic, deal=17, bombs={table}")
        assert {name for name, bomb in BOMBS.items() if allows(game, f"B: {bomb}")} == expected


def test_a_run_that_ends_in_a_two_cannot_be_bombed():
    assert refusal(played("A: KS AS 2S"), f"B: {QUAD}").code == "does_not_beat"


@pytest.mark.parametrize(
    ("low", "high"), [(THREE_PAIRS, QUAD), (THREE_PAIRS, FOUR_PAIRS), (QUAD, FOUR_PAIRS)]
)
def test_only_southern_bombs_beat_a_bomb_of_another_kind(low, high):
    assert allows(played("A: 2S", f"B: {low}", rules="southern"), f"C: {high}")
    assert not allows(played("A: 2S", f"B: {high}", rules="southern"), f"C: {low}")
    assert not allows(played("A: 2S", f"B: {low}"), f"C: {high}")


def test_a_player_who_passed_may_bomb_at_any_moment_and_is_back_in_the_trick():
    game = played("A: 3S", "B: pass", "C: 2S", f"B: {QUAD}", seats=FOUR)
    assert turn(game) == "C"
    assert turn(then(game, f"C: {HIGHER_QUAD}", *passes("DA"))) == "B"
    assert findings(game) == []


def test_a_bomb_may_fall_on_a_closed_trick_but_not_after_the_next_lead():
    game = played("A: 2S", *passes("BC"))
    assert allows(game, f"C: {QUAD}")
    assert not allows(then(game, "A: 4S"), f"C: {QUAD}")


def test_a_player_who_has_not_passed_waits_for_their_turn_to_bomb():
    assert refusal(played("A: 2S"), f"C: {QUAD}").code == "out_of_turn"


def test_a_higher_bomb_on_a_bomb_is_a_bomb_but_not_on_a_quad_that_was_led():
    assert allows(played("A: 2S", "B: pass", f"C: {QUAD}"), f"B: {HIGHER_QUAD}")
    assert refusal(played(f"A: {QUAD}", "B: pass"), f"B: {HIGHER_QUAD}").code == "locked_out"


def test_with_two_decks_an_equal_bomb_does_not_beat():
    assert refusal(played("A: 2S", f"B: {QUAD}", seats=FIVE), f"C: {QUAD}").code == "does_not_beat"


def test_under_southern_bombs_only_four_pairs_may_follow_a_pass():
    game = played("A: 2S", "B: pass", rules="southern")
    assert refusal(game, f"B: {QUAD}").code == "locked_out"
    assert allows(game, f"B: {FOUR_PAIRS}")


def test_under_southern_bombs_four_pairs_may_come_ahead_of_turn():
    game = played("A: 2S", rules="southern", after="A, B, C")
    assert refusal(game, f"C: {QUAD}").code == "out_of_turn"
    assert findings(then(game, f"C: {FOUR_PAIRS}")) == []


def test_under_southern_bombs_higher_four_pairs_bomb_those_that_were_led():
    game = played(f"A: {spread('3', '6', 'SC')}", "B: pass", rules="southern")
    assert allows(game, f"B: {FOUR_PAIRS}")


def test_a_plain_play_by_the_player_due_to_lead_is_a_lead_unless_marked_as_a_bomb():
    lines = [f"A: {dragon('S')}", *passes("BC"), "A: 2S", *passes("BC")]
    bomb = spread("4", "6", "CD")
    assert turn(played(*lines, f"B: {bomb}")) == "C"
    assert turn(played(*lines, f"B: bombs {bomb}")) == "B"


def test_a_play_marked_as_a_bomb_has_to_be_one():
    assert refusal(played("A: 2S"), "B: bombs 2H").code == "does_not_beat"
    assert refusal(played(), f"A: bombs {QUAD}").code == "does_not_beat"
    assert refusal(played("A: 2S", *passes("BC")), f"A: bombs {QUAD}").code == "out_of_turn"


def test_a_stack_on_a_bomb_is_a_bomb_that_a_player_who_passed_may_top():
    lines = "A: 2S", "B: 4S 4C 4D 4H", *passes("CA"), "B: stacks 5S 5C 5D 5H"
    assert allows(played(*lines, rules="pang"), "C: 6S 6C 6D 6H")
