"""Games closed by their amounts, side payments, and points by place."""

from decimal import Decimal

import pytest

from engine import Rules, Scoresheet
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from engine.play.narration import narrate
from engine.play.secrecy import face_down
from tests.engine.helpers import (
    FIVE,
    FOUR,
    outcome,
    payouts,
    places,
    played,
    read,
    refusal,
    say,
    suit,
    transfers,
)

POINTS = "classic, payout=points"


def test_scores_are_the_payout_times_the_stake_and_give_the_places():
    game = played("Scores A +6, B -2, C -3, D -1", seats=FOUR, stake="0.5")
    assert payouts(game) == {"A": 3, "B": -1, "C": Decimal("-1.5"), "D": Decimal("-0.5")}
    assert list(places(game).items()) == [("A", 1), ("D", 2), ("B", 3), ("C", 4)]


def test_the_lowest_score_pays_the_highest_first():
    paid = transfers(played("Scores A 1, B 3, C -1, D -3", seats=FOUR))
    assert paid == [("D", "B", "3", "scores", 1), ("C", "A", "1", "scores", 1)]


@pytest.mark.parametrize(
    ("scores", "order", "shared"),
    [
        ("C 1, A 1, B -1, D -1", "CABD", [1, 1, 3, 3]),
        ("A 1, C 1, B -1, D -1", "ACDB", [1, 1, 3, 3]),
        ("B 0, A 0, C 0, D 0", "BADC", [1, 1, 1, 1]),
    ],
)
def test_equal_amounts_share_a_place_and_the_first_named_leads(scores, order, shared):
    game = played(f"Scores {scores}", seats=FOUR, rules="san-jose")
    assert places(game) == dict(zip(order, shared, strict=True))
    following = game.table.next
    assert (following.leader, following.dealer) == (order[0], order[3])
    assert [swap[:2] for swap in following.swaps[:2]] == [
        (order[3], order[0]),
        (order[2], order[1]),
    ]


@pytest.mark.parametrize(
    ("line", "tidy"),
    [
        ("scores: A 6; B -6;", "Scores A +6, B -6"),
        ("Scores A 0,5,B -0,5", "Scores A +0.5, B -0.5"),
        ("Scores A +,5 , B −.5, C -0", "Scores A +0.5, B -0.5, C 0"),
        ("Scores Player 1 2,3 Stars -2", "Scores Player 1 +2, 3 Stars -2"),
        ("Scores 1 1,2 -1", "Scores 1 +1, 2 -1"),
        ('Scores "Lê, 2"+1.000.000, B -1,000,000', 'Scores "Lê, 2" +1000000, B -1000000'),
        ("Scores A 1.2340, B -1,2340", "Scores A +1.2340, B -1.2340"),
        ('A: PAYS Player 2 0,5 “a \\" # b”', 'A: pays Player 2 0.5 "a \\" # b"'),
        ('A: pays "Lê, 2" +2"why"', 'A: pays "Lê, 2" 2 "why"'),
        ("Scores: 3S", '"Scores": 3S'),
        ("Scores Man: pass", '"Scores Man": pass'),
    ],
)
def test_the_lines_as_people_write_them(line, tidy):
    assert write_line(read_line(line)) == tidy
    assert read_line(tidy) == read_line(line)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("Scores A 6, B -2, C -3", "bad_result", "add up to +1"),
        ("Scores A 1, B -1", "bad_result", "leaves out C"),
        ("Scores A 1, a -1, B 0, C 0", "bad_result", "names A twice"),
        ("Scores A 1, B -1, Z 0", "unknown_player", "“Z”"),
        ("Scores A 1, B -1, C", "syntax", "“C” should be a name and then an amount"),
        ("Scores A 1,, B -1, C 0", "syntax", "name is missing"),
        ("Scores", "syntax", "name is missing"),
        ("Scores A 5.000, B -5.000, C 0", "syntax", "could mean 5000 or 5"),
        ("Scores A 1e3, B --1, C 0", "syntax", "“1e3” is not an amount"),
        ("Scores A 0.00001, B -0.00001, C 0", "too_large", "4 decimals"),
        ('A: pays A 2 "why"', "bad_result", "another player"),
        ('A: pays B 0 "why"', "syntax", "above zero"),
        ('A: pays B -2 "why"', "syntax", "above zero"),
        ('A: pays B 2 " "', "syntax", "Give a reason"),
        ("A: pays B 2", "syntax", "written like"),
    ],
)
def test_a_line_that_cannot_be_true_is_refused_with_its_cause(line, code, words):
    refused = refusal(played(), line)
    assert refused.code == code
    assert words in str(refused)


@pytest.mark.parametrize("before", [["A: 3S", "B: 9S"], [f"A: {suit('S')}"]])
@pytest.mark.parametrize("rules", ["classic", "lu, deal=13"])
def test_scores_need_not_agree_with_the_plays(before, rules):
    game = played(*before, "Scores A -2, B 2", seats="A, B", rules=rules)
    assert (places(game), payouts(game)) == ({"B": 1, "A": 2}, {"A": -2, "B": 2})


def test_scores_can_price_an_instant_win_after_which_no_tribute_is_owed():
    game = played("A: wins instantly", "Scores A 9, B -4, C -5", rules="southern, swap=tribute")
    assert (payouts(game), game.table.next.swaps) == ({"A": 9, "B": -4, "C": -5}, [])


@pytest.mark.parametrize("first", ["Scores A 1, B 0, C -1", "Result A, B, C", 'Void "x"'])
@pytest.mark.parametrize("second", ["Scores A 1, B 0, C -1", "Result A, B, C", "A: 3S"])
def test_a_game_is_closed_once(first, second):
    assert refusal(played(first), second).code == "game_over"


def test_scores_hold_the_chops_but_not_side_payments_or_penalties():
    lines = "A: chops B for red 2", 'B: pays C 2 "x"', "Scores A 1, B 0, C -1", 'A: penalty 1 "y"'
    game = played(*lines, rules="southern")
    assert payouts(game) == {"A": -1, "B": -1, "C": 2}
    assert "Chops are not paid on top of them." in map(say, outcome(game).unchecked)
    for line in ("A: chops B for black 2", "C: stuck with quad", "Frozen C"):
        assert "entered as scores" in str(refusal(game, line))


def test_a_side_payment_moves_no_place_and_waits_for_the_end():
    game = played('A: pays C 9 "bet"', stake="2")
    assert payouts(game) is None
    game.accept("Result A, B, C", 2)
    assert (payouts(game), places(game)["A"]) == ({"A": -16, "B": 2, "C": 14}, 1)
    assert say(outcome(game).transfers[-1].reason) == "A side payment of 9 stakes: bet"


def test_a_void_game_pays_no_side_payment_and_takes_none():
    game = played('A: pays C 9 "bet"', 'Void "misdeal"')
    assert transfers(game) == []
    assert refusal(game, 'A: pays C 9 "bet"').code == "game_over"


def test_the_reason_for_a_side_payment_is_hidden_during_play():
    assert write_line(face_down(read_line('A: pays B 2 "has 2H"'))) == 'A: pays B 2 "…"'


@pytest.mark.parametrize(
    ("rules", "seats", "line", "points"),
    [
        (POINTS, FIVE, "Result B, A, D, E, C", [3, 4, 0, 2, 1]),
        ("lu, payout=points", FOUR, "Result A, B (2), C (2), D (9)", [3, 1, 1, 0]),
        ("southern, payout=points", FOUR, "C: wins instantly", [0, 0, 3, 0]),
        (POINTS, FOUR, "Scores A 5, B 2, C -1, D 0", [5, 2, -1, 0]),
        (f"{POINTS}, place_points=5 3 -1", FOUR, f"Result {FOUR}", [5, 3, -1, 0]),
        ("lu, payout=points, place_points=5/3/1", "A, B, C", "Result A, B (2), C (2)", [5, 3, 3]),
        ("southern, payout=points, place_points=5 3", "A, B", "B: wins instantly", [0, 5]),
        (POINTS, "A, B", 'Void "misdeal"', [0, 0]),
    ],
)
def test_points_are_scored_and_nobody_pays(rules, seats, line, points):
    game = played(line, rules=rules, seats=seats)
    assert (list(payouts(game).values()), transfers(game)) == (points, [])
    assert list(game.table.totals.values()) == points


@pytest.mark.parametrize("points", ["5", "5 x", "1 2 3 4 5 6 7 8 9", "1001 0", "1.5 0"])
def test_a_clubs_points_are_whole_numbers_for_two_to_eight_places(points):
    assert refusal(played(), f'[Rules "{POINTS}, place_points={points}"]').code == "bad_rules"


def test_points_are_written_in_one_way():
    rules = Rules(payout="points", place_points=(5, 3, -1))
    assert str(rules) == f"{POINTS}, place_points=5 3 -1"
    assert Rules.parse("payout=points, place points = +5/3/−1") == rules


def test_the_library_writes_back_what_it_read():
    sheet = Scoresheet(f'[Rules "{POINTS}"]\nSeats An, Bình\nscores an 2,5; binh 0\n')
    sheet.record('an: pays binh 0,5 "lỡ"')
    assert Scoresheet(str(sheet)).report() == sheet.report()
    assert sheet.totals == {"An": 2, "Bình": Decimal("0.5")}
    assert sheet.report()["games"][0]["in_points"] is True


@pytest.mark.parametrize("title", ["Scores", "Scores for Tết 2026", "Scores, Friday night"])
def test_a_title_may_begin_with_scores(title):
    reader, _lines = read(f"{title}\nSeats A, B\nResult A, B")
    assert [warning.code for warning in reader.warnings] == ["title"]


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("Scores A 0.5, B -0.5, C 0", "Scores: A +0.5, B -0.5, C 0."),
        ('A: pays B 1 "bet"', "A pays B 1 stake: “bet”."),
        ('A: pays B 1.5 "bet"', "A pays B 1.5 stakes: “bet”."),
        ("Result A, B (1), C (5)", "A won. Cards left: B (1 card), C (5 cards)."),
    ],
)
def test_each_is_told_in_a_sentence(line, sentence):
    assert say(narrate(read_line(line).event)) == sentence
