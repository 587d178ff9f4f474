"""`As played after`: a game goes by the result of the game before as the table knew it."""

import pytest

from engine.notation.lines import read_line
from engine.notation.writer import write_line
from tests.engine.helpers import findings, outcome, played, refusal, turn

OLD = "As played after A, B, C"


def codes(game):
    return [finding.code for finding in outcome(game).findings]


@pytest.mark.parametrize(
    "line",
    [
        OLD,
        "As played after no game",
        "As played after A (instant win), (absent), C",
        "As played after (absent) (instant win), (absent), C",
        'As played under "pang, stacking=no" after "A, (absent)", no game',
    ],
)
def test_the_line_is_written_as_it_is_read(line):
    assert write_line(read_line(line)) == line


def test_the_old_result_says_who_deals_gives_and_leads():
    game = played(OLD, "C: deals", "C: gives 2D 2H to A", rules="san-jose", after="C, B, A")
    assert (codes(game), turn(game)) == (["old_result"], "A")
    assert refusal(game, "A: 9S").code == "swap_due"


def test_the_result_that_still_stands_is_no_finding():
    assert findings(played(OLD, "A: 9S", after="A, B, C")) == []


@pytest.mark.parametrize(
    ("before", "line", "code"),
    [
        (["C: 9S"], OLD, "bad_swap"),
        (["Result A, B, C"], OLD, "game_over"),
        ([], "As played after A", "syntax"),
        ([], "As played after A, A, B", "bad_result"),
        ([], "As played after A, Z", "unknown_player"),
        ([], 'As played under "chess" after A, B', "bad_rules"),
    ],
)
def test_a_line_that_is_late_or_cannot_be_true_is_refused(before, line, code):
    assert refusal(played(*before, after="C, B, A"), line).code == code
