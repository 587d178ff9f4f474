import pytest

from engine.notation.writer import write_line
from tests.engine.helpers import FOUR, dragon, findings, played, refusal, spread, suit, turn

QUAD = "8S 8C 8D 8H"


def implied(game, line):
    """Who is taken to have passed before the line."""
    *before, last = map(write_line, game.accept(line, game.line + 1))
    assert last == line
    return "".join(text.removesuffix(": pass") for text in before)


def table(*lines, **options):
    return played(*lines, seats=FOUR, implied=True, **options)


@pytest.mark.parametrize(
    ("line", "passed"),
    [("B: 9S", ""), ("D: 9S", "BC"), ("D: pass", "BC"), ("A: 4S 4H", "BCD"), ("A: 9S", "BCD")],
)
def test_the_players_whose_turn_was_skipped_have_passed(line, passed):
    assert implied(table("A: 3S"), line) == passed


def test_an_implied_pass_locks_out_like_a_written_one():
    refused = refusal(table("A: 3S", "C: 9S"), "B: KS")
    assert str(refused) == "B passed on line 2 and is out of this trick."


def test_a_refused_play_implies_no_pass():
    game = table("A: 3S", "B: 9S")
    assert refusal(game, "A: 4S").code == "does_not_beat"
    assert refusal(game, "B: 3S").code == "card_not_held"
    assert turn(game) == "C"


def test_after_a_player_goes_out_the_next_one_answers_if_the_play_beats_and_else_leads():
    out = [f"A: {dragon('S')}", "A: 9H"]
    assert implied(table(*out), "B: KH") == ""
    assert implied(table(*out), "B: 4H") == "BCD"
    assert refusal(table(*out), "C: 4H").code == "does_not_beat"


def test_a_stack_implies_that_everyone_passed():
    assert implied(table("A: 3S", rules="pang"), "A: stacks 9S") == "BCD"


def test_a_bomb_by_a_player_who_passed_implies_nothing():
    assert implied(table("A: 3S", "C: 2S"), f"B: {QUAD}") == ""


def test_a_bomb_that_may_not_follow_a_pass_is_a_lead():
    lines = [f"A: {dragon('S')}", "A: 2S", "B: pass"]
    game = played(*lines, rules="classic, bombs=southern", implied=True)
    assert implied(game, f"B: {spread('4', '6', 'CD')}") == "C"


def test_a_lead_is_never_skipped():
    assert refusal(table(after="A, B, C, D"), "B: 9S").code == "out_of_turn"


def test_an_opening_pass_is_implied_when_the_holder_of_the_lowest_card_is_known():
    game = table(f"A: holds {suit('S')}", rules="pang")
    assert refusal(game, "B: 9S").code == "card_not_held"
    assert refusal(game, "C: 9H").code == "wrong_opening"
    assert implied(game, "B: 9H") == "A"
    assert findings(game) == []


def test_an_opening_pass_is_not_guessed_from_hidden_hands():
    assert refusal(table(rules="pang"), "B: 9H").code == "wrong_opening"


def test_passes_can_go_back_to_being_written():
    assert refusal(table("A: 3S", '[Passes "written"]'), "C: 9S").code == "out_of_turn"


def test_a_bomb_by_the_heir_to_the_lead_who_passed_is_a_bomb():
    game = played(f"A: {dragon('S')}", "A: 2S", "B: pass", implied=True)
    assert implied(game, f"B: {spread('4', '6', 'CD')}") == ""


def test_a_play_marked_as_a_bomb_is_never_taken_for_a_lead():
    game = table(f"A: {dragon('S')}", "A: 9H")
    assert str(refusal(game, "B: bombs 4H")) == "B’s 4♥ is not a bomb on A’s 9♥."


def test_an_implied_opening_pass_and_its_play_share_a_line():
    game = table(f"A: holds {suit('S')}", "B: 9H", "C: TH", rules="pang")
    assert refusal(game, "A: KS").facts["since"] == 2
    assert [play.line for play in game.table.game.plays] == [2, 3]
