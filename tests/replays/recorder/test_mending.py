"""One play is mended, the later ones stay, and the passes are worked out again."""

import pytest

from engine.events import Play
from engine.notation.lines import read_line
from replays.recorder.mending import Mend, Misfit, leads, mended
from replays.store.sheets import Sheet

HEAD = 3


def game(plays, rules="classic, opening=free"):
    """Passes are implied, but for a play that starts with `!`, which comes ahead of its turn."""
    sheet = Sheet().fill(map(read_line, [f'[Rules "{rules}"]', "Game", "Seats A, B, C, D"]))
    for text in plays.split("; "):
        sheet.add(read_line(text.lstrip("!")), imply_passes=not text.startswith("!"))
    return sheet


def mend(sheet, line, how, to=None):
    act = to and (Play(to[0], ()) if to.endswith(": x") else read_line(to).event)
    return mended(sheet, Mend(sheet.text.split("\n").index(line), how, act))


def told(sheet):
    return "; ".join(sheet.text.split("\n")[HEAD:]).replace(": pass", "-")


@pytest.mark.parametrize(
    ("plays", "change", "then"),
    [
        ("A: 5?; B: 7?; C: 9?", ("B: 7?", "to", "B: 8H"), "A: 5?; B: 8H; C: 9?"),
        ("A: 5?; B: 7?; D: 9?", ("B: 7?", "to", "C: 7?"), "A: 5?; B-; C: 7?; D: 9?"),
        ("A: 5?; C: 7?; D: 9?", ("C: 7?", "to", "B: 7?"), "A: 5?; B: 7?; C-; D: 9?"),
        ("A: 5?; B: 7?; C: 9?", ("B: 7?", "remove"), "A: 5?; B-; C: 9?"),
        ("A: 5?; D: 7?", ("D: 7?", "remove"), "A: 5?"),
        ("A: 5?; D: 7?", ("D: 7?", "to", "D: pass"), "A: 5?; B-; C-; D-"),
        ("A: 5? 5?; C: 9? 9?", ("B: pass", "to", "B: x"), "A: 5? 5?; B: ?? ??; C: 9? 9?"),
        ("A: 5?; D: 9?", ("D: 9?", "before", "C: x"), "A: 5?; B-; C: ??; D: 9?"),
        ("A: 5?; B: 9?; C: J?", ("B: 9?", "shift"), "A: 5?; B: ??; C: 9?; D: J?"),
        ("A: 5?; B: 9?; D: J?", ("B: 9?", "shift"), "A: 5?; B: ??; C: 9?; D: J?"),
        (
            "A: 5?; B: 9?; B: 4?; C: 6?",
            ("B: 9?", "shift"),
            "A: 5?; B: ??; C: 9?; D-; A-; B-; C: 4?; D: 6?",
        ),
        (
            "A: 5?; B: 9?; B: J?; C: Q?; A: K?",
            ("B: 9?", "carry", "C: 9?"),
            "A: 5?; B-; C: 9?; D-; A-; C: J?; D: Q?; A: K?",
        ),
        ("A: 5? 5?", ("A: 5? 5?", "shift"), "A: ?? ??; B: 5? 5?"),
        ("A: 5?; B: 7? # late", ("B: 7?  # late", "to", "B: 8?"), "A: 5?; B: 8?  # late"),
    ],
)
def test_a_mend_keeps_the_later_plays(plays, change, then):
    sheet = game(plays)
    before = sheet.text
    assert told(mend(sheet, *change)) == then
    assert sheet.text == before


def test_what_looked_like_a_new_lead_becomes_an_answer():
    sheet = game("A: 5?; A: 9?; B: J?; A: K?")
    assert len(leads(sheet)) == 2
    sheet = mend(sheet, "B: pass", "to", "B: x")
    assert told(sheet) == "A: 5?; B: ??; C-; D-; A: 9?; B: J?; A: K?"
    assert len(leads(sheet)) == 1


def test_what_looked_like_an_answer_becomes_a_lead():
    sheet = mend(game("A: 5?; B: 9?; C: J?"), "B: 9?", "before", "B: x")
    assert told(sheet) == "A: 5?; B: ??; C-; D-; A-; B: 9?; C: J?"


def test_a_player_who_is_let_back_in_is_not_made_to_pass_at_the_end():
    sheet = mend(game("A: 5?; C: 7?; A: 9?; C: pass"), "B: pass", "to", "B: x")
    assert told(sheet) == "A: 5?; B: ??; C: 7?; D-; A: 9?"


def test_a_later_play_out_of_turn_still_implies_no_pass():
    sheet = game("A: 5?; !C: 7?; D: 9?", "classic, opening=free, out_of_turn=tolerate")
    assert told(mend(sheet, "A: 5?", "to", "A: 4?")) == "A: 4?; C: 7?; D: 9?"


def test_a_bomb_after_passing_keeps_the_passes_before_it():
    sheet = game("A: 2S; D: pass; B: 8? 8? 8? 8?")
    assert told(mend(sheet, "A: 2S", "to", "A: 2H")) == "A: 2H; B-; C-; D-; B: 8? 8? 8? 8?"


def test_a_ruling_stays_while_the_play_needs_it():
    ruled = 'B: 4? stands "agreed"'
    sheet = game(f"A: 5?; {ruled}")
    assert told(mend(sheet, ruled, "to", "B: 4H")) == 'A: 5?; B: 4H stands "agreed"'
    assert told(mend(sheet, ruled, "to", "B: 6H")) == "A: 5?; B: 6H"


def test_going_out_with_cards_is_dropped_once_the_missing_play_is_in():
    run = "A: 3? 4? 5? 6? 7? 8? 9? T? J? Q? K?"
    sheet = game(f"{run}; A: 5?; A: out; B: 9?")
    sheet = mend(sheet, "A: 5?", "before", "A: x")
    assert "out" not in told(sheet)
    assert sheet.table.game.finish.went_out == ["A"]


def test_a_later_play_that_cannot_stand_is_named():
    with pytest.raises(Misfit) as raised:
        mend(game("A: 5?; B: 7?; C: 9?"), "B: 7?", "to", "B: J?")
    assert (raised.value.line, raised.value.is_new) == (read_line("C: 9?"), False)
    assert raised.value.refusal.code == "does_not_beat"
