"""What an import asks, where a guess could invent money."""

import pytest

from tests.club import record, start
from tests.tournaments.sessions.importing.pages import answer, result_of, upload
from tournaments.models import Player, Session
from tournaments.profiles.merging import merge_players
from tournaments.sessions.exports import log_text

pytestmark = pytest.mark.django_db

NAMES = "An,Bình,Chi,Dũng\n"
GAMES = "1,2,-1,-2\n7,2,-7,-2\n"
THREE = NAMES + GAMES + "3,3,-3,-3\n"


def evenings(result):
    return [(each["date"], each["games"]) for each in result["sessions"]]


@pytest.mark.parametrize(
    ("text", "line", "games"),
    [
        (f"Ván,{NAMES},8,4,-8,-4\n1,1,2,-1,-2\n2,7,2,-7,-2", 2, 2),
        (f"{NAMES}8,4,-8,-4\n{GAMES}", 2, 2),
        (f"{THREE}\n11,7,-12,-6", 6, 3),
        (f"{THREE}21,7,-21,-7", 5, 3),
        (f"{NAMES}{GAMES}8,4,-8,-4\n\n0,0,5,-5", 4, 3),
    ],
)
def test_a_row_that_is_nearly_the_sum_of_others_is_asked_about(text, line, games):
    asked = result_of(text)
    assert (asked["code"], asked["line"]) == ("game_or_totals", line)
    assert result_of(text, preview=True, rows={str(line): "game"})["games"] == games + 1
    assert result_of(text, rows={str(line): "totals"})["games"] == games


def test_totals_above_the_games_are_checked():
    text = f"Ván,{NAMES}Tổng,8,4,-8,-4\n1,1,2,-1,-2\n2,7,2,-7,-2"
    assert result_of(text.replace("8,4", "9,4"))["code"] == "wrong_total"
    assert result_of(text)["games"] == 2


def test_the_page_asks_about_a_row_and_then_for_the_date(organiser):
    page = upload(organiser, f"{THREE}\n11,7,-12,-6", "scores.csv")
    assert 'name="row-6"' in page.text
    assert 'class="marked"' in page.text
    page = answer(organiser, page, "read", **{"row-6": "totals"})
    assert "When were they played?" in page.text
    page = answer(organiser, page, "read", date="2023-03-14", **{"row-6": "totals"})
    assert "Last row:" in page.text
    done = answer(organiser, page, date="2023-03-14", **{"row-6": "totals"})
    assert evenings(done.context["result"]) == [("2023-03-14", 3)]
    assert Session.objects.get().settled


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *((f"{title}\n{THREE}", "a.csv") for title in ("Thứ bảy 14/3", "Tết 2021", "March 2023")),
        (f"{THREE}Ngày 14/3/2023", "a.csv"),
        (THREE, "diem 2023-03-14.csv"),
    ],
)
def test_part_of_a_date_is_never_today(text, name):
    assert result_of(text, name)["code"] == "no_date"


@pytest.mark.parametrize(
    "text",
    [
        "An,Chi\nTối 14/3\n1,-1\nTối 21/3\n5,-5",
        "Tối 14/3\nAn,Chi\n1,-1\nTối 21 tháng 3\n5,-5",
        "An,Chi\n14/3/2023\n1,-1\nThứ ba 21/3\n5,-5",
        "Ngày,An,Chi\n14-3,1,-1\n21 Mar,5,-5",
    ],
)
def test_dates_without_a_year_ask_for_it(text):
    assert result_of(text)["ask"] == "year"
    assert evenings(result_of(text, year=2023)) == [("2023-03-14", 1), ("2023-03-21", 1)]


def test_one_year_is_not_given_to_dates_of_two():
    assert result_of("Ngày,An,Chi\n28/12,1,-1\n14/1,5,-5", year=2023)["code"] == "bad_date"


def test_a_row_that_is_left_out_still_dates_those_below():
    text = "Ngày,An,Chi\n14/3/2023,1,-1\n21/3/2023,5,2\n,9,-9"
    assert evenings(result_of(text, skip=[3])) == [("2023-03-14", 1), ("2023-03-21", 1)]


def test_an_evening_is_not_named_for_another_day():
    result = result_of("Tối 14/3/2023\nAn,Chi\n1,-1\nTối 21/3/2023\n5,-5")
    assert [each["name"] for each in result["sessions"]] == ["Tối 14/3/2023", "Tối 21/3/2023"]


def test_a_sheet_in_thousands_asks_what_1_is_worth():
    text = f"Đơn vị: nghìn đồng\n{THREE}"
    assert result_of(text)["ask"] == "stake"
    (evening,) = result_of(text, stake="1000")["sessions"]
    assert (evening["name"], evening["totals"][0]["amount"]) == ("scores", "11000")


@pytest.mark.parametrize(("first", "second"), [("", "26/12/2020\n"), ("26/12/2020\n", "")])
def test_a_copy_that_gains_or_loses_its_date_is_asked_about(first, second):
    result_of(first + THREE)
    longer = f"{second}{THREE}0,0,5,-5"
    assert result_of(longer)["ask"] == "same"
    assert result_of(longer, same=False, preview=True)["games"] == 4
    assert result_of(longer, same=True)["games"] == 1


def test_a_mended_copy_is_asked_about():
    result_of(THREE)
    assert result_of(f"{NAMES}{GAMES}3,3,-2,-4\n0,0,5,-5")["ask"] == "same"


def test_a_files_currency_settles_its_thousands():
    text = '[Stake "50.000"]\nSeats An, Chi\nScores An +1, Chi -1\n[Currency "%s"]'
    assert result_of(text % "USD", "a.tln")["line"] == 1
    assert result_of(text % "VND", "a.tln")["sessions"][0]["totals"][0]["amount"] == "50000"


def test_an_export_from_before_a_merge_is_a_duplicate():
    session = start("Result An, Minh", players=("An", "Minh"))
    record(session, "Game", "Seats An, Mình", "Result An, Mình")
    text = log_text(session, hide_cards=False)
    keep, duplicate = (Player.objects.get(name=name) for name in ("Minh", "Mình"))
    merge_players(keep=keep, duplicate=duplicate, author="lan")
    assert result_of(text, "a.tln")["code"] == "duplicate"
