import pytest

from engine.notation.lines import read_line
from engine.notation.writer import write_line
from engine.play.secrecy import face_down
from tests.engine.helpers import played, refusal, say, suit

HIDDEN = "# hidden until the game is over"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        (f"A: holds {suit('S')}", HIDDEN),
        ("# A has three 2s", HIDDEN),
        ("A: gives 2D 2H to B  # both red", "A: gives ?? ?? to B"),
        ("A: trades 3S for KH with B", "A: trades ?? for ?? with B"),
        ("A: 3S  # keeps the 2H", "A: 3S"),
        ("A: pass", "A: pass"),
    ],
)
def test_a_line_face_down_shows_only_what_the_table_saw(line, shown):
    assert write_line(face_down(read_line(line))) == shown


def test_a_discreet_refusal_does_not_say_who_holds_a_card():
    elsewhere = refusal(played(f"B: holds {suit('H')}"), "A: 3S 3H")
    not_in_hand = refusal(played(f"A: holds {suit('S')}"), "A: 3S 3H")
    assert say(elsewhere.discreet) == say(not_in_hand.discreet) == "A cannot have those cards."


def test_a_discreet_refusal_names_neither_the_lowest_card_nor_one_held_back():
    opening = refusal(played(f"B: holds {suit('H')}"), "A: 9S")
    game = played(f"C: holds {suit('H')}", rules="san-jose", after="A, B, C")
    for refused in (opening, refusal(game, "C: gives 3H 4H to A")):
        assert "♥" in str(refused)
        assert "♥" not in say(refused.discreet)
        assert (refused.discreet.code, refused.discreet.line) == (refused.code, 2)


def test_a_refusal_that_gives_nothing_away_is_left_as_it_is():
    refused = refusal(played("A: 9S"), "B: 4S")
    assert refused.discreet == refused.remark
