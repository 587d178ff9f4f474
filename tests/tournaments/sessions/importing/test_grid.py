"""A grid with a column for each player and a row for each game."""

import csv
import io
import random
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

import pytest

from replays.errors import Declined
from tests.spreadsheets import workbook
from tournaments.accounts.club import change_club
from tournaments.sessions.importing.api import NewImport
from tournaments.sessions.importing.forms import OptionsForm
from tournaments.sessions.importing.options import Options, Unclear
from tournaments.sessions.importing.reading import read_file

pytestmark = pytest.mark.django_db

GAMES = [{"An": 2, "Vân": -2, "Công": 0}, {"An": -1, "Vân": 4, "Công": -3}]
PLAIN = "Ván,An,Vân,Công\n1,2,-2,0\n2,-1,4,-3\n"


def read(content, currency="", **options):
    content = content.encode() if isinstance(content, str) else content
    return read_file("scores.csv", content, Options(**options), currency, lambda done: None)


def games(content, **options):
    return [
        {each.file.roster.name(player): amount for player, amount in game.payouts.items()}
        for each in read(content, **{"currency": ""} | options).evenings
        for game in each.file.played
    ]


def refusal(content, **options):
    with pytest.raises(Unclear) as caught:
        read(content, **options)
    return caught.value.code, caught.value.details.get("line"), caught.value.details["ask"]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(",", ";"),
        PLAIN.replace(",", "\t").replace("-", "−"),
        "Sổ điểm,2023\n\n" + PLAIN + "Tổng cộng,1,2,-3\n\nNgười ghi: Lan\n",
        PLAIN + ",1,2,-3\nTotal,1,2,-3",
        PLAIN + "Kết quả,1,2,-3",
        PLAIN + "Sau 2 ván,1,2,-3",
        PLAIN + "2023 total,1,2,-3",
        PLAIN.replace("An", "An 0901 234 567").replace("Công", "Công (đã trả)"),
        "Bàn,Ván,An,Vân,Công,Balance\n1,Deal 1,2,-2,0,0\n1,Ván 2 (chặt heo),-1,4,-3,0",
        "An,Vân,Công\n+2,(2),0\n-1,4,-3",
        "An,Vân,Công\n-,-,-\n2E+00,-2,0\n-1E+00,4,-3",
        "An,Vân,Công,Em\n2,-2,0,N/A\n-1,4,-3,n/a",
        "Vân,An,Công\n-2,2,0\n4,-1,-3",
        ",An,Vân,Công,Tổng,Ghi chú\n1,2,-2,0,0,chặt heo\n2,-1,4,-3,0,",
        "Game,An,Vân,Công,Em\nGame 1,2,-2,0,-\nGame,An,Vân,Công,Em\nGame 2,-1,4,-3,x",
    ],
)
def test_ordinary_layouts_need_no_help(text):
    assert games(text) == GAMES


@pytest.mark.parametrize(
    "text",
    [
        "When,An,Vân\n14-Mar-23,1,-1\n21-Mar-23,2,-2",
        "Played,An,Vân\nTue 14 Mar 2023,1,-1\nTue 21 Mar 2023,2,-2",
        "Timestamp,An,Vân\n14/03/2023 20:01:00,1,-1\n21/03/2023 20:01:00,2,-2",
        "Tuesday 14th March 2023\nGame,An,Vân\n1,1,-1\nMarch 21st 2023\n1,2,-2",
        "14/3/2023,An,Vân\nVán 1,1,-1\n21/3/2023,An,Vân\nVán 1,2,-2",
    ],
)
def test_evenings_are_dated_as_clubs_date_them(text):
    days = [each.days for each in read(text).evenings]
    assert days == [[date(2023, 3, 14)], [date(2023, 3, 21)]]


def test_two_tables_side_by_side_are_not_one():
    text = "Ván,An,Vân,,Em,Hà\n1,2,-2,,1,-1\n2,-1,1,,3,-3"
    assert refusal(text) == ("choose_columns", 1, "columns")


@pytest.mark.parametrize(
    ("heading", "count"), [("Quỹ", 1), ("Kitty", 1), ("Tiền nước", 1), ("Heo đất", 4)]
)
def test_a_kitty_is_asked_about(heading, count):
    text = f"An,Vân,{heading}\n" + "2,-3,1\n-4,3,1\n" * count
    assert refusal(text) == ("choose_columns", 1, "columns")
    assert games(text, columns=dict.fromkeys("ABC", "player"))[0][heading] == 1


def test_the_games_numbers_need_no_known_heading():
    assert games(PLAIN.replace("Ván", "Lần") + "3,1,-1,0")[:2] == GAMES


def test_running_totals_are_not_added_up_as_games():
    text = "Ván,An,Vân,Công\n1,2,-1,-1\n2,4,-2,-2\n3,3,0,-3\n4,5,-1,-4\n5,4,1,-5\n6,6,0,-6"
    assert refusal(text) == ("running_totals", 2, "not_running")
    assert len(games(text, not_running=True)) == len(games(text + "\nTổng,24,-3,-21")) == 6


def test_a_sheet_in_dollars_does_not_become_dong():
    content = f"Winnings in USD\n{PLAIN}".encode()
    with pytest.raises(Unclear) as caught:
        read_file("scores.csv", content, Options(), "VND", lambda done: None)
    assert caught.value.details["ask"] == "currency"
    for chosen, usual in (("USD", "VND"), (None, "USD")):
        found = read_file("scores.csv", content, Options(currency=chosen), usual, lambda done: None)
        assert found.currency == "USD"


def test_a_date_column_makes_evenings_and_an_empty_cell_sits_out():
    rows = [
        ["Sổ điểm"],
        ["Ngày", "Ván", "An", "Bình", "Chi"],
        [datetime(2023, 3, 4), 1, 2, -1, -1],
        [None, 2, None, -0.125, 0.125],
        [datetime(2023, 3, 11, 20, 30), 1, -2, None, 2],
        [None, "Tổng", "=SUM(C3:C5)", "=SUM(D3:D5)", "=SUM(E3:E5)"],
    ]
    file = workbook([["Tea", 5]], rows)
    contents = read(file)
    assert [(each.name, each.days, len(each.file.played)) for each in contents.evenings] == [
        ("Sổ điểm", [date(2023, 3, 4)], 2),
        ("Sổ điểm", [date(2023, 3, 11)], 1),
    ]
    assert games(file)[1] == {"Bình": Decimal("-0.125"), "Chi": Decimal("0.125")}
    assert [line for line, _text in contents.left_out] == [1, 6, 0]
    assert "not checked" in contents.warnings[0][1]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Tiến lên 25/12/2023\n" + PLAIN + "Ký ngày 1/1/2024", ["2023-12-25"]),
        ("Date,An,Chi\n04/03/2023,1,-1\n18/03/2023,2,-2", ["2023-03-04", "2023-03-18"]),
        ("Date,An,Chi\n04/03/2023,1,-1\n04/18/2023,2,-2", ["2023-04-03", "2023-04-18"]),
        ("An,Chi\nNgày 2023-3-4\n1,-1\nNgày 2023-3-5\n2,-2", ["2023-03-04", "2023-03-05"]),
    ],
)
def test_dates_come_from_the_column_the_title_or_a_heading(text, days):
    assert [str(each.days[0]) for each in read(text).evenings] == days


@pytest.mark.parametrize(
    ("text", "currency", "amount"),
    [
        ("An;Chi\n1,5;-1,5", "", "1.5"),
        ("An;Chi\n1,125;-1,125\n0,5;-0,5", "", "1.125"),
        ("An;Chi\n50.000;-50k", "VND", "50000"),
        ('An,Chi\n"$1,500.25",-$1500.25', "USD", "1500.25"),
    ],
)
def test_amounts_are_read_as_they_are_written(text, currency, amount):
    assert games(text, currency=currency)[0]["An"] == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "refused", "answer"),
    [
        (PLAIN + "3,1,1,-1", ("scores_not_zero", 4, "skip"), {"skip": [4]}),
        (PLAIN + "Total,1,2,-4", ("wrong_total", 4, "skip"), {"skip": [4]}),
        (PLAIN + "Còn nợ,1,-1,0", ("bad_row", 4, "rows"), {"skip": [4]}),
        (PLAIN + "Nợ 2022,1,-1,0", ("bad_row", 4, "rows"), {"rows": {"4": "totals"}}),
        (PLAIN + "Tổng,1,2,-3\nx 5,5,10,-15", ("bad_row", 5, "rows"), {"skip": [5]}),
        ("An,Vân,Công\n2,-2,0\n-1,4,-3\n5,10,-15", ("game_or_totals", 4, "rows"), {"skip": [4]}),
        (PLAIN + "3,#REF!,1,-1", ("bad_score", 4, "skip"), {"skip": [4]}),
        (PLAIN + "3,5,,", ("syntax", 4, "skip"), {"skip": [4]}),
        (PLAIN + "Ván,Em,Hà,Lan\n1,1,-1,0", ("bad_row", 4, "skip"), {"skip": [4, 5]}),
        (
            "An,Vân,Công\n2,-2,0\n-1,4,-3\n1,2,-3",
            ("game_or_totals", 4, "last_row"),
            {"last_row": "totals"},
        ),
        (
            PLAIN.replace("Ván", "Set"),
            ("choose_columns", 1, "columns"),
            {"columns": dict.fromkeys("BCD", "player")},
        ),
        (
            "Date,An,Vân,Công\n4/3/2023,2,-2,0\n,-1,4,-3",
            ("ambiguous_date", 2, "day_first"),
            {"day_first": True},
        ),
        (
            "Date,An,Vân,Công\n,2,-2,0\n2023-03-04,-1,4,-3",
            ("bad_date", 2, "skip"),
            {"date": "2023-03-04"},
        ),
        (
            "An;Vân;Công\n2,000;-2;0\n-1;4;-3",
            ("ambiguous_number", 2, "decimal_mark"),
            {"decimal_mark": ","},
        ),
    ],
)
def test_what_is_not_safe_is_named_and_can_be_answered(text, refused, answer):
    assert refusal(text) == refused
    assert games(text, **answer) == GAMES


def test_several_sheets_of_scores_are_asked_about():
    file = workbook([["An", "Chi"], [1, -1]], [["An", "Chi"], [2, -2]], titles=["Old", "New"])
    assert refusal(file) == ("choose_sheet", None, "sheet")
    assert games(file, sheet="new") == games(file, sheet=1) == [{"An": 2, "Chi": -2}]


def test_a_grid_with_a_row_for_each_player_is_not_taken_for_points():
    assert refusal("Tên,Ván 1,Ván 2\nAn,2,1\nChi,-2,-1", points=True)[0] == "choose_columns"


def test_a_column_of_figures_that_cannot_be_read_is_not_taken_for_notes():
    assert refusal("An,Bình,Chi\n3,1,=1+1\n0,3,=2+1", points=True)[0] == "choose_columns"


def test_points_are_offered_when_most_rows_do_not_add_up():
    text = "An,Bình,Chi\n3,1,0\n0,3,1"
    assert refusal(text) == ("scores_not_zero", 2, "points")
    assert games(text, points=True)[0] == {"An": 3, "Bình": 1, "Chi": 0}


def test_a_sheet_in_thousands_takes_a_stake():
    assert games(PLAIN, stake="1000")[0]["An"] == 2000


def random_grid(chance):
    names = chance.sample(["An", "Vân", "Trần", "Công", "Lê, Hà", "Seats", "Tòng"], 4)
    rows, due = [["Ván", *names]], []
    for number in range(1, chance.randint(2, 6)):
        seated = sorted(chance.sample(names, chance.randint(2, 4)), key=names.index)
        amounts = [Decimal(chance.randint(-400, 400)) / 4 for _ in seated[1:]]
        due.append(dict(zip(seated, [-sum(amounts), *amounts], strict=True)))
        rows.append([str(number), *(str(due[-1].get(name, "")) for name in names)])
    rows.append(["Tổng", *(str(sum(game.get(name, 0) for game in due)) for name in names)])
    return rows, due


def saved(rows, separator):
    text = io.StringIO()
    mark = "," if separator == ";" else "."
    cells = [[cell.replace(".", mark) for cell in row] for row in rows]
    csv.writer(text, delimiter=separator).writerows(cells)
    return text.getvalue()


def test_a_random_grid_is_read_exactly_and_a_damaged_one_is_declined_or_still_adds_up():
    chance = random.Random(14)
    junk = [
        "",
        "x",
        "1e9",
        "(",
        "9" * 30,
        "#N/A",
        "4/3/23",
        "Tổng",
        '[Id "',
        "\x01",
        "²",
        "0.00001",
    ]
    for _ in range(120):
        rows, due = random_grid(chance)
        assert games(saved(rows, chance.choice(",;\t"))) == due
        row = chance.choice(rows)
        row[chance.randrange(len(row))] = chance.choice(junk)
        with suppress(Declined):
            assert all(sum(game.values()) == 0 for game in games(saved(rows, ",")))


@pytest.mark.parametrize("typed", ["1.000", "1,000", "1000đ"])
def test_what_one_is_worth_is_typed_in_the_clubs_currency(typed):
    change_club(name="", currency="VND", author="lan")
    form = OptionsForm({"stake": typed}, Options(), refusal={}, is_grid=True)
    call = NewImport(data={"stake": typed, "link": "a link"})
    assert form.is_valid()
    assert call.is_valid()
    assert form.options().stake == call.validated_data["stake"] == "1000"
