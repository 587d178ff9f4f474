"""Plays that leave their player, their passes or their shape to the game."""

import pytest

from engine.cards import codes
from engine.events import Line
from engine.messages.refusals import Refusal
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from engine.scoring.table import Table
from replays.errors import Declined
from replays.recorder.shorthand import expand, read_ranks, split_name

ALL_PASS = ["B: pass", "C: pass", "D: pass"]
ALL_BUT_A_2 = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"


def written(text, *lines, rules="classic, opening=free", seats="A, B, C, D"):
    """The lines that the text stands for after these, which the game must accept."""
    table = Table()
    for line in (f'[Rules "{rules}"]', f"Seats {seats}", "A: deals", *lines):
        table.apply(read_line(line).event, 0)
    player, rest = split_name(text)
    moves = expand(rest, table.game, player)
    for move in moves:
        table.apply(move, 0)
    return [write_line(Line(move)) for move in moves]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("99", "9? 9?"),
        ("543", "3? 4? 5?"),
        ("TJQ", "T? J? Q?"),
        ("10jq", "T? J? Q?"),
        ("1010", "T? T?"),
        ("9 10, j", "9? T? J?"),
        ("9h9", "9H 9?"),
        ("KA2♥", "K? A? 2H"),
        ("xX", "?? ??"),
    ],
)
def test_ranks_are_typed_together_or_apart(text, cards):
    assert codes(read_ranks(text)) == cards


@pytest.mark.parametrize("text", ["", "p", "all pass", "9h", "9? 9?", "9 tép", "1", "99 bottles"])
def test_anything_else_is_left_to_the_notation(text):
    assert expand(text, game=None) is None


@pytest.mark.parametrize(
    ("top", "text", "answer"),
    [
        ("4? 4?", "99", "9? 9?"),
        ("4? 4?", "to 9", "9? 9?"),
        ("4? 5? 6?", "to 9", "7? 8? 9?"),
        ("4? 4? 5? 5? 6? 6?", "to 9", "7? 7? 8? 8? 9? 9?"),
        ("4? 4?", "to 2s 2h", "2S 2H"),
        ("4? 4?", "to 2h", "2H 2?"),
        ("4? 5? 6?", "to 2h", "K? A? 2H"),
        ("9?", "to 9", "9?"),
        ("4? 4?", "x", "?? ??"),
        ("?? ??", "to 9", "9? 9?"),
        ("2H", "7777", "7? 7? 7? 7?"),
    ],
)
def test_an_answer_is_by_whoever_has_the_turn(top, text, answer):
    assert written(text, f"A: {top}") == [f"B: {answer}"]


@pytest.mark.parametrize(
    ("top", "text", "lead"),
    [
        ("K? K?", "to 5", "5?"),
        ("K? K?", "55", "5? 5?"),
        ("4? 4?", "9", "9?"),
        ("4? 4?", "leads 99", "9? 9?"),
        ("4? 4?", "A: to 9", "9?"),
        ("4? 4?", "xxx", "?? ?? ??"),
        ("9H", "to 9", "9?"),
        ("2D", "to 2s", "2S"),
        ("2H", "leads 7777", "7? 7? 7? 7?"),
    ],
)
def test_what_is_no_answer_is_a_new_lead_by_the_winner_of_the_trick(top, text, lead):
    assert written(text, f"A: {top}") == [*ALL_PASS, f"A: {lead}"]


def test_a_2_is_led_alone_where_no_run_may_end_in_one():
    assert written("to 2h", "A: 3? 4? 5?", rules="southern") == [*ALL_PASS, "A: 2H"]


def test_on_a_closed_trick_a_rank_is_a_single():
    assert written("to 9", "A: 4? 4?", *ALL_PASS) == ["A: 9?"]


def test_an_unseen_answer_does_not_hide_how_high_the_trick_is():
    assert written("to 5", "A: Q?", "B: ??") == ["C: pass", "D: pass", "A: pass", "B: 5?"]


def test_a_name_implies_the_passes_before_it():
    assert written("D: to 9", "A: 4? 4?") == ["B: pass", "C: pass", "D: 9? 9?"]


def test_a_player_with_too_few_cards_is_passed_over():
    down_to_one = (f"B: {ALL_BUT_A_2}", "C: pass", "D: pass", "A: pass")
    lines = written("to 9", *down_to_one, 'A: 4? 4? stands "B let A lead"')
    assert lines == ["B: pass", "C: 9? 9?"]


def test_a_stack_has_the_shape_of_the_top():
    assert written("stacks to 9", "A: 3? 3?", rules="pang") == [*ALL_PASS, "A: stacks 9? 9?"]


def test_a_ruling_can_follow():
    lines = written('C: 55 stands "nobody noticed"', "A: 9? 9?")
    assert lines == ["B: pass", 'C: 5? 5? stands "nobody noticed"']


def test_a_higher_rank_that_is_all_played_is_refused_and_is_no_new_lead():
    with pytest.raises(Refusal) as refused:
        written("to 9", "A: 9? 9? 9?", *ALL_PASS, "A: 4? 4?")
    assert refused.value.code == "card_not_held"


def test_the_opener_has_to_be_named():
    with pytest.raises(Declined, match="Say who opens"):
        written("345")
    assert written("C: 345") == ["C: 3? 4? 5?"]


def test_an_unseen_lead_of_three_cards_does_not_say_what_answers_it():
    with pytest.raises(Declined, match="Give every rank"):
        written("to 9", "A: ?? ?? ??")
    assert written("789", "A: ?? ?? ??") == ["B: 7? 8? 9?"]
