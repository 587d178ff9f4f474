"""The viewer's positions, from a sheet alone."""

from random import Random

import pytest

from engine.cards import UNSEEN, codes, is_exact, rank_of, seen, without
from engine.events import Holds, Line, Seats, Tag
from engine.messages.wording import Wording
from engine.notation.cards import read_cards
from engine.notation.lines import read_line
from engine.play.hand_between import hand_between
from engine.play.secrecy import face_down
from engine.scoring.table import Table
from engine.simulation import blur, play_game
from replays.reading.viewer import positions
from replays.store.sheets import Sheet


def steps_of(lines):
    return positions(Sheet().fill(lines), Wording())["steps"]


def replayed(*lines, hidden=False):
    read = map(read_line, ["Seats A, B, C", "Game", *lines])
    return steps_of(map(face_down, read) if hidden else read)


def known(step, seat):
    return codes(seen(step["hands"][seat]))


def test_a_play_by_ranks_is_on_the_pile_and_in_the_hand_before():
    start, played, unseen = replayed("A: 9? 9?", "B: ?? ??")
    assert (known(start, 0), len(start["hands"][0])) == ("9? 9?", 13)
    assert (known(played, 0), len(played["hands"][0])) == ("", 11)
    assert list(map(codes, unseen["pile"])) == ["9? 9?", "?? ??"]
    assert len(unseen["hands"][1]) == 11


def test_what_became_certain_later_is_filled_in():
    start, first, *_ = replayed("A: 9?", "B: 9C")
    assert (first["text"], first["recorded"]) == ("A plays 9♠.", "Recorded as 9.")
    assert (codes(first["pile"][0]), known(start, 0)) == ("9S", "9S")


def test_a_hidden_hand_fills_in_nothing_for_a_spectator():
    lines = "A: holds 3C 4S 5S 6S 7S 8S 9C TS JS QS KS AS 2S", "B: 3?", "C: pass", "A: 9?"
    assert replayed(*lines)[-1]["text"] == "A plays 9♣."
    steps = replayed(*lines, hidden=True)
    assert steps[-1]["text"] == "A plays 9."
    assert {known(step, 0) for step in steps} == {"9?", ""}
    assert "S" not in "".join(step["key"] for step in steps)


def test_a_player_who_went_out_with_plays_missing_holds_nothing():
    *_, before, out = replayed("A: 9?", "A: out")
    assert (len(before["hands"][0]), out["hands"][0], out["places"][0]) == (12, (), "1st")


@pytest.mark.parametrize(
    ("start", "played", "later", "hand"),
    [
        ("3S 9S 9H", "9?", "3S 9?", "3S 9?"),
        ("3S 9S 9H", "3S", "9? 9?", "9S 9H"),
        ("9S 9H KD", "??", "?? ??", "9? ??"),
        ("9S 9H KD", "??", "K? ??", "9? K?"),
        ("4? 5D ??", "4?", "5? ??", "5D ??"),
    ],
)
def test_a_hand_shows_what_either_end_of_the_game_makes_certain(start, played, later, hand):
    cards = (read_cards(text, half_seen=True) for text in (start, played, later))
    assert codes(hand_between(*cards)) == hand


def fits(shown, true):
    """Whether each card shown can be another of the true ones."""
    exact = list(filter(is_exact, shown))
    ranks = [rank_of(card) for card in shown if card > UNSEEN]
    rest = without(true, exact)
    return len(shown) == len(true) == len(rest) + len(exact) and not without(
        ranks, map(rank_of, rest)
    )


@pytest.mark.parametrize(
    ("rules", "seats"), [("southern", 4), ("classic", 3), ("northern", 4), ("pang", 6)]
)
@pytest.mark.parametrize("with_deal", [False, True])
def test_nothing_that_is_drawn_of_a_blurred_game_is_false(rules, seats, with_deal):
    random, table = Random(5), Table()
    heading = [Tag("Rules", rules), Seats(tuple("ABCDEF"[:seats]))]
    for event in heading:
        table.apply(event, 0)
    events = list(play_game(table, random, clumping=0.3))
    truth = steps_of(map(Line, [*heading, *events]))
    blurred = iter(blur(events, random, unseen=0.15))
    lines = [
        Line(next(blurred)) if not isinstance(e, Holds) else Line(e if with_deal else None, "-")
        for e in events
    ]
    steps = steps_of([*map(Line, heading), *lines])
    assert any("?" in step["key"] for step in steps)
    for step, true in zip(steps, truth, strict=True):
        assert all(map(fits, step["hands"], true["hands"])), step["line"]
        assert all(map(fits, step["pile"], true["pile"])), step["line"]
        assert step["places"] == true["places"]
