"""The ban on going out with 2s."""

import pytest

from engine.play.plays import legal_plays, usable_cards
from tests.engine.helpers import (
    FOUR,
    allows,
    dragon,
    passes,
    payouts,
    places,
    played,
    refusal,
    spread,
    suit,
    then,
    transfers,
    turn,
)


def banned(*lines, rules="classic", **table):
    return played(*lines, rules=f"{rules}, out_on_twos=no", **table)


def stranded(*lines, rules="classic"):
    """A has had to lead a last 2♥."""
    return banned(f"A: {dragon('S')}", *passes("BC"), "A: 2H", *lines, rules=rules)


def test_a_last_two_cannot_answer_and_the_player_passes():
    game = banned(f"A: {spread('3', 'K', 'S')}", *passes("BC"), "A: 3H", "B: 4H", "C: pass")
    assert refusal(game, "A: 2S").code == "out_on_twos"
    assert allows(game, "A: AH")
    assert allows(game, "A: pass")
    assert max(usable_cards(game.table.game)["A"]) < 48


def test_a_two_may_be_played_while_another_card_remains():
    game = banned(f"A: {spread('3', 'K', 'S')}", *passes("BC"), "A: 2S", *passes("BC"), "A: 3H")
    assert game.table.game.finish.went_out == ["A"]


def test_a_run_that_ends_in_a_two_cannot_be_the_last_play():
    assert refusal(banned(), f"A: {suit('S')}").code == "out_on_twos"


def test_a_last_two_cannot_be_stacked():
    lines = f"A: {spread('3', 'K', 'S')}", *passes("BC"), "A: 3H", *passes("BC")
    assert refusal(banned(*lines, rules="pang"), "A: stacks 2S").code == "out_on_twos"


def test_a_leader_with_only_twos_still_has_a_play():
    game = banned(f"A: holds {suit('S')}", f"A: {dragon('S')}", *passes("BC"))
    assert [move.cards for move in legal_plays(game.table.game, "A")] == [(48,)]


def test_whoever_has_to_lead_their_last_twos_comes_last_and_play_goes_on():
    game = stranded(*passes("BC"))
    assert turn(game) == "B"
    then(game, f"B: {dragon('C')}", "C: pass", "B: 3H")
    assert places(game) == {"B": 1, "C": 2, "A": 3}
    assert allows(game, "C: left 4H")


def test_when_all_the_others_are_stranded_the_last_player_wins_and_the_first_is_lowest():
    game = stranded(*passes("BC"), f"B: {dragon('C')}", "C: pass", "B: 2C")
    assert places(game) == {"C": 1, "B": 2, "A": 3}


def test_stranded_twos_are_leftovers():
    game = stranded(
        *passes("BC"), "B: 3H", "C: 4H", "B: pass", f"C: {dragon('D')}", rules="southern"
    )
    assert transfers(game) == [("A", "C", "2", "place", 10), ("A", "B", "2", "leftovers", 10)]


def test_stranded_twos_are_cards_left_where_cards_are_counted():
    game = stranded(*passes("BC"), f"B: {dragon('C')}", "C: pass", "B: 3H", rules="dem-la")
    assert places(game) == {"B": 1, "A": 2, "C": 3}
    assert payouts(game) == {"A": -1 - 2, "B": 3 + 26, "C": -26}
    assert allows(game, "Result B, A (1), C (13)")


def test_where_cards_are_counted_the_one_player_not_stranded_wins():
    game = banned(f"A: {dragon('S')}", "B: pass", "A: 2S", rules="dem-la", seats="A, B")
    assert payouts(game) == {"A": -2, "B": 2}


def test_a_result_keeps_a_stranded_player_last():
    game = stranded(rules="southern")
    assert refusal(game, "Result B, A, C").code == "bad_result"
    assert payouts(then(game, "Result B, C, A")) == {"A": -4, "B": 2, "C": 2}
    assert refusal(game, "A: stuck with black 2").code == "bad_result"


@pytest.mark.parametrize("result", ["A, B (3), C (4)", "B, A (2), C (4)"])
def test_a_result_counts_a_stranded_players_twos(result):
    game = stranded(rules="dem-la")
    assert refusal(game, f"Result {result}").code == "bad_result"
    assert payouts(then(game, "Result B, A (1), C (4)"))["A"] == -3


def test_a_ruling_can_let_a_player_go_out_with_a_two():
    game = banned(f'A: {suit("S")} stands "agreed"', seats=FOUR)
    assert game.table.game.finish.went_out == ["A"]


def test_a_game_that_ends_by_stranding_is_paid_on_that_line():
    game = banned(f"A: {dragon('S')}", "B: pass", "A: 2H", seats="A, B")
    assert transfers(game) == [("A", "B", "1", "loser_pays", 3)]


def test_a_stranded_player_cannot_be_named_the_winner():
    game = banned(f"A: {dragon('S')}", *passes("BCD"), "A: 2H", seats=FOUR, rules="lu")
    assert refusal(game, "Result A, B (1), C (2), D (3)").facts == {"player": "A"}
    assert allows(game, "Result B, A (1), C (2), D (3)")
