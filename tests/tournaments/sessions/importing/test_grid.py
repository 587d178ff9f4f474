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
        "An,Vân,Công\n+2,(2),0\n-1,4,-3",
        "An,Vân,Công\n-,-,-\n2E+00,-2,0\n-1E+00,4,-3",
        "Vân,An,Công\n-2,2,0\n4,-1,-3",
        ",An,Vân,Công,Tổng,Ghi chú\n1,2,-2,0,0,chặt heo\n2,-1,4,-3,0,",
        "Game,An,Vân,Công,Em\nGame 1,2,-2,0,-\nGame,An,Vân,Công,Em\nGame 2,-1,4,-3,x",
    ],
)
def test_ordinary_layouts_need_no_help(text):
    assert games(text) == GAMES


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
        (PLAIN + "Còn nợ,1,-1,0", ("bad_row", 4, "skip"), {"skip": [4]}),
        (PLAIN + "3,#REF!,1,-1", ("bad_score", 4, "skip"), {"skip": [4]}),
        (PLAIN + "3,5,,", ("syntax", 4, "skip"), {"skip": [4]}),
        (PLAIN + "Ván,Em,Hà,Lan\n1,1,-1,0", ("bad_row", 4, "skip"), {"skip": [4, 5]}),
        (
            "An,Vân,Công\n2,-2,0\n-1,4,-3\n1,2,-3",
            ("game_or_totals", 4, "last_row"),
            {"last_row": "totals"},
        ),
        (
            PLAIN.replace("Ván", "Bàn"),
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
