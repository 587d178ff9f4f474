"""Keying a game in play by play, as from a video."""

import pytest

from engine import Rules
from tests.club import checked, exported
from tests.tournaments import days
from tests.tournaments.corrections.pages import words
from tournaments.rounds.sheet_rows import is_a_play


@pytest.fixture
def table(db):
    return days.publish(days.new(4, days.rotation(games=2))).tables.get()


def send(client, table, text, to=""):
    table.session.log.refresh_from_db()
    return client.post(table.get_absolute_url() + to, {"seq": table.session.log.seq, "text": text})


@pytest.mark.parametrize("row", ["99", "345", "1010", "8910", "334455", "2", "4444", "9 9", "-"])
def test_ranks_are_a_play(row):
    assert is_a_play(row, tuple("ABCD"), Rules.parse("classic"), under_way=False)


@pytest.mark.parametrize("under_way", [False, True])
@pytest.mark.parametrize(
    ("row", "rules"),
    [("2413", "classic"), ("6 -2 -3", "classic"), ("3 0 12 5", "lu"), ("3 4 5 6", "payout=points")],
)
def test_a_result_is_never_a_play(row, rules, under_way):
    assert not is_a_play(row, tuple("ABCD"), Rules.parse(rules), under_way=under_way)


@pytest.mark.parametrize(("row", "rules"), [("8910", "lu"), ("2443", "classic"), ("3k", "classic")])
def test_digits_that_may_be_meant_as_either_are_a_play_only_in_a_game_under_way(row, rules):
    facts = row, tuple("ABCD"), Rules.parse(rules)
    assert [is_a_play(*facts, under_way=each) for each in (False, True)] == [False, True]


def test_each_line_is_a_play_by_whoever_has_the_turn(table, organiser):
    a, b, c, d = days.seated(table)
    assert send(organiser, table, f"{a}: 345\nx\np\nTJQ\n99\n-\nkk\n2413").status_code == 302
    assert exported(table.session).splitlines()[-10:] == [
        *(f"{a}: 3? 4? 5?", f"{b}: ?? ?? ??", f"{c}: pass", f"{d}: T? J? Q?"),
        *(f"{a}: pass", f"{b}: pass", f"{d}: 9? 9?", f"{a}: pass", f"{b}: K? K?"),
        f"Result {c}, {a}, {d}, {b}",
    ]
    assert checked(table.session)["games"][0]["places"][c] == 1


def test_a_slip_names_its_line_and_keeps_all_that_was_typed(table, organiser):
    text = f"\n{days.seated(table)[0]}: 33\n\n99\n9J\nKK"
    seq, page = table.session.log.seq, send(organiser, table, text).text
    assert "Line 5, game 1, “9J”" in page
    assert 'data-refused-line="5"' in page
    assert f"\n{text}</textarea>" in page
    table.session.log.refresh_from_db()
    assert table.session.log.seq == seq


def test_an_unfinished_game_stays_on_its_page_and_goes_on(table, organiser):
    a, b, c, _d = days.seated(table)
    assert send(organiser, table, f"{a}: 33\n99").url == table.get_absolute_url()
    page = words(organiser.get(table.get_absolute_url()).text)
    assert "Game 1 is not over" in page
    assert f"{b} 11 cards {c} 13 cards · to play" in page
    send(organiser, table, "JJ")
    assert exported(table.session).endswith(f"{c}: J? J?\n")


def test_the_check_says_how_each_line_is_read_and_saves_nothing(table, referee):
    a, b, c, d = days.seated(table)
    before = exported(table.session)
    said = words(send(referee, table, f"1234\n33\n{d}: 99\n", "check/").text)
    assert f"Game 1 · Result: {a} 1st" in said
    assert f"Game 2 · {a} plays" in said
    assert f"Passed: {b}, {c}. {d} plays" in said
    assert f"{a} 11 cards · to play" in said
    assert exported(table.session) == before
    assert send(referee, table, "1234").status_code == 302
    assert len(checked(table.session)["games"]) == 1


def test_the_check_is_calm_about_a_line_that_is_still_being_typed(table, referee):
    typing, typed = (
        send(referee, table, text, "check/").text for text in ("1234\n3j", "1234\n3j\n")
    )
    assert ["Line 2, game 2" in page for page in (typing, typed)] == [True, True]
    assert ["notice error" in page for page in (typing, typed)] == [False, True]
