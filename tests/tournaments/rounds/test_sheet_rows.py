import pytest

from engine import Refusal, Rules
from engine.events import Line
from engine.notation.writer import write_line
from replays.errors import Declined
from tests.club import totals
from tests.tournaments import days
from tournaments.rounds.score_sheets import key_in
from tournaments.rounds.sheet_rows import Unclear, read_row

POINTS = "payout=points"


def line(row, rules="classic", reading=""):
    return write_line(Line(read_row(row, tuple("ABCD"), Rules.parse(rules), reading)))


@pytest.mark.parametrize(
    "row", ["2413", "2 4 1 3", "2-4-1-3", "2 - 4 - 1 - 3", "2,4,1,3", "2.4.1.3"]
)
def test_places_are_read_as_they_always_were(row):
    assert line(row) == "Result C, A, D, B"


@pytest.mark.parametrize("rules", ["classic", "lu"])
@pytest.mark.parametrize("row", ["6 -2 -3 -1", "6 -2 -3", "+6,-2,-3,-1", "6, −2, −3", "6/-2/-3"])
def test_signed_numbers_are_scores_and_the_last_may_be_left_out(row, rules):
    assert line(row, rules) == "Scores A +6, B -2, C -3, D -1"


@pytest.mark.parametrize(
    ("row", "rules", "amounts"),
    [
        ("0,5 -1,5 1", "classic", "A +0.5, B -1.5, C +1, D 0"),
        ("3,1,-2,-2", "classic", "A +3, B +1, C -2, D -2"),
        ("0 0 0 0", "lu", "A 0, B 0, C 0, D 0"),
        ("5 2 1 0", POINTS, "A +5, B +2, C +1, D 0"),
        ("+2 4 1 3", POINTS, "A +2, B +4, C +1, D +3"),
    ],
)
def test_other_rows_that_can_only_be_scores(row, rules, amounts):
    assert line(row, rules) == f"Scores {amounts}"


@pytest.mark.parametrize(
    ("row", "rules", "result", "scores"),
    [
        ("4 -1 -3 0", "lu", "D, B (1), C (3), A (4)", "A +4, B -1, C -3, D 0"),
        ("-3 -2 4 1", "classic", "D, B, A, C", "A -3, B -2, C +4, D +1"),
        ("2 4 1 3", POINTS, "C, A, D, B", "A +2, B +4, C +1, D +3"),
    ],
)
def test_a_row_that_could_be_either_is_asked_about(row, rules, result, scores):
    with pytest.raises(Unclear, match="Are these scores, or"):
        line(row, rules)
    assert line(row, rules, "result") == f"Result {result}"
    assert line(row, rules, "scores") == f"Scores {scores}"


def test_three_bare_numbers_are_not_taken_for_scores_unasked():
    with pytest.raises(Unclear, match="One number is missing"):
        line("2 4 1")
    assert line("2 4 1", reading="scores") == "Scores A +2, B +4, C +1, D -7"


@pytest.mark.parametrize(
    ("row", "rules"), [("6 -2", "classic"), ("+5 2 1", POINTS), ("6 -2 - -1", "classic")]
)
def test_a_row_that_is_short_or_garbled_is_refused(row, rules):
    with pytest.raises((Declined, Refusal), match=r"each of the 4 seats|not an amount"):
        line(row, rules)


def test_scores_that_do_not_add_up_name_the_game_and_the_difference(db):
    session = days.publish(days.new(4, days.rotation(games=3))).tables.get().session
    refused = days.declined(key_in, session=session, text="1234\n6 -2 -3 0", seq=session.log.seq)
    assert refused.message == (
        "Line 2, game 2, “6 -2 -3 0”: The scores must add up to 0, but add up to +1."
    )


def test_the_page_asks_and_records_the_answer(organiser):
    table = days.publish(days.new(4, days.rotation(games=3))).tables.get()
    names, address = days.seated(table), table.get_absolute_url()
    sent = {"seq": table.session.log.seq, "text": "6 -2 -3\n-3 -2 4 1"}
    page = organiser.post(address, sent).text
    assert f'value="scores">Scores: {names[0]} -3, {names[1]} -2' in page
    assert f'value="result">Result: {names[3]}, {names[1]}' in page
    assert set(totals(table.session).values()) == {"0"}
    assert organiser.post(address, sent | {"unclear_as": "scores"}).status_code == 302
    assert totals(table.session) == dict(zip(names, ["3", "-4", "1", "0"], strict=True))
