import datetime

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from replays.errors import Declined
from tests.spreadsheets import by_hand, text, workbook
from tournaments.common.tables.choosing import Layout
from tournaments.models.labels import tidy_label
from tournaments.players.lists.names import CONTACT
from tournaments.players.lists.reader import MAX_PLAYERS, read_list

NAMES = ["Nguyễn Văn An", "Trần Thị Bình", "Lê Đức Dũng"]
TABLE = [["STT", "Họ và tên", "Điện thoại"], *([n, name, "090"] for n, name in enumerate(NAMES, 1))]


def names(player_list):
    assert not player_list.found.question
    return [str(row.label) for row in player_list.rows if not row.skip]


def skips(player_list):
    return [(row.line, row.skip) for row in player_list.rows if row.skip]


def obstacle(content):
    with pytest.raises(Declined) as refusal:
        read_list(content)
    return refusal.value.code


@pytest.mark.parametrize(
    "pasted",
    [
        "An\nBình\nChi",
        "\r\n  An \r\n\r\nBình\rChi\n",
        "An, Bình, Chi",
        "An; Bình; Chi;",
        "An, Bình,\nChi",
        "An,\nBình,\nChi,",
        "An\tBình\tChi",
        "Tối nay: An, Bình và Chi",
        "Spring Open 2024\nAn\nBình\nChi",
        "HV001 An\n10234 Bình\nChi_0901234567",
        "An\nBình mang bia\nChi\nThứ 7 tuần này chơi ở nhà Lan nhé",
        "STT,Tên\nI,Ban chủ nhiệm\n1,An\n2,Bình\nII,Hội viên\n3,Chi",
        "Tên,SĐT\nNAM,\nAn,1\nBình,\nChi,2",
        "1. An\n2) Bình\n3/ Chi",
        "1.An\n2 - Bình\n03 Chi",
        "1. An, 2. Bình, 3. Chi",
        "- An\n• Bình\n* Chi",
        "```text\nAn\n-----\nBình\nChi\n```",
        "| # | Name |\n|---|---|\n| 1 | An |\n| 2 | Bình |\n| 3 | Chi |",
        "1\tAn\n2\tBình\n3\tChi",
        "An, 0901\nBình, 0902\nChi, 0903",
        "An, 0901\nBình\nChi, chi@example.org",
        "Giải Tết 2026\n1. An\n2. Bình\n3. Chi",
        "Tonight:\nAn\nBình\nChi\nTotal: 3",
        "Players\nName\nAn\nBình\nChi",
        "Name\tClub\nAn\tHuế\nBình\t\nChi\tHuế",
        "An Sđt 0901234567\nBình Zalo 0901234568\nChi Mob 07700 900123",
        "An £5\nBình x2\nChi #104",
        "M01 An\nM02 Bình\nM03 Chi",
        "@An @Bình @Chi",
        "An - Bình - Chi",
        "An.\nBình đi với Hà\nChi can only stay till 9\n3 members",
        "Tối nay:\nAn / Bình / Chi",
        "An - Nam - Huế\nBình\nChi",
        "An - Paid\nBình - Paid\nChi - Sđt 0901234567",
        "Thứ 7, 16/3/2024\nAn\nBình\nChi",
        "Kèo 16/3\nAn\nBình\nChi",
        "1. An\n2. Bình\n3. Chi\nSTK: 123456789",
        "090.000.0001 An\n0900-000-002 Bình\n(408) 555-0103 Chi",
        "An New this year\nBình Will bring beer\nChi",
        "An Đến trễ\nBình đến muộn\nChi bận",
        "1. An 2. Bình 3. Chi",
        "Mọi người đăng ký nhé\nAn\nBình\nChi nhé\nCảm ơn cả nhà",
        "Name,Phone\nCommittee\nAn,1\nSocial members\nBình,2\nChi,3",
        "An\nBi\u0300nh\n\u200bChi\xa0",
    ],
)
def test_names_are_read_however_they_are_pasted(pasted):
    assert names(read_list(pasted)) == ["An", "Bình", "Chi"]


@pytest.mark.parametrize(
    "name",
    [
        "-x",
        "7 Up",
        "Ten",
        "Tống",
        "An (cao)",
        "Jean-Luc O'Neil",
        "Mary J. Blige",
        "May",
        "June Park",
        "Sam Hill Jr.",
        "Sam H.",
        "Sam Hill 2",
        "Maria de la Cruz",
        "Nguyễn thị thu Hà",
        "Trần Muộn",
        "Lê Văn Đến",
        '"Bé" Na',
    ],
)
def test_an_odd_name_is_still_a_name(name):
    assert names(read_list(f"Bình\n{name}\nChi")) == ["Bình", name, "Chi"]


def test_a_name_that_reads_like_a_heading_does_not_hide_the_names_above_it():
    assert len(names(read_list("An\nBình\nChi\nDũng\nThanh Viên\nHà"))) == 6


def test_a_label_that_the_club_knows_is_taken_whole():
    known = {"smith, john", "7 up"}
    assert names(read_list("Smith, John\n7 Up\nAn", known=known)) == ["Smith, John", "7 Up", "An"]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " , "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_separator_and_unicode_encoding_reads_alike(separator, encoding):
    assert names(read_list(text(TABLE, separator).encode(encoding))) == NAMES


def test_the_vietnamese_code_page_is_read_and_named():
    player_list = read_list("Tên\nĐư\u0301c\nDu\u0303ng".encode("cp1258"))
    assert (names(player_list), player_list.book.assumed_encoding) == (
        ["Đức", "Dũng"],
        "Windows-1258",
    )


@pytest.mark.parametrize(
    "heading",
    [
        "NAME",
        "full_name",
        "Player's name",
        "HỌ TÊN",
        "ho va ten",
        "Họ tên / Name (*)",
        "Tên của bạn là gì?",
    ],
)
def test_the_header_is_found_in_any_case_or_language(heading):
    assert names(read_list(text([["STT", heading, "SĐT"], *TABLE[1:]]).encode())) == NAMES


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Họ đệm,Tên\nNguyễn Văn,An", "Nguyễn Văn An"),
        ("Tên,Tên đệm,Họ\nAn,Văn,Nguyễn", "Nguyễn Văn An"),
        ("First name,Last name\nAn,Nguyễn", "Nguyễn An"),
        ("LastName,FirstName\nSmith,John", "John Smith"),
        ("Surname,Name\nSmith,John", "John Smith"),
        ("STT,Họ và tên,,Lớp\n1,Nguyễn Văn,An,A", "Nguyễn Văn An"),
        ("Họ và tên,Tên\nNguyễn Văn An,An", "Nguyễn Văn An"),
        ("1,Nguyễn Văn,An", "Nguyễn Văn An"),
        ("Player,Name,Biệt danh\n17,An,Cao", "An (Cao)"),
        ('Name\n"Smith, John"', "Smith, John"),
        ("First,Last,Email\nJeff,Stone,a@example.org", "Jeff Stone"),
        ("Member #,First name,Last name,Joined\nM-101,Kevin,Smith,2020", "Kevin Smith"),
        ("Name,Surname\nMary Ann,Smith", "Mary Ann Smith"),
        ("Name,Nickname\nAn,đã đóng tiền", "An"),
        ("Member,Tên\n101,An", "An"),
        ("STT,Họ và tên,,SĐT\n,Họ đệm,Tên,\n1,Lê Văn,An,090", "Lê Văn An"),
        ("Name,Nickname\nAn,0901234567", "An"),
        ("sep=;\nClub;Name\nHuế, Vinh;An", "An"),
    ],
)
def test_a_name_is_put_together_from_its_columns(table, expected):
    assert names(read_list(table.encode())) == [expected]


@pytest.mark.parametrize("save", [lambda rows: text(rows).encode(), workbook])
def test_every_row_that_is_not_a_player_says_why(save):
    rest = [[4, "", "091"], [5, "x" * 81], TABLE[0], ["Tổng cộng", 3]]
    player_list = read_list(save([["Giải Tết"], [], *TABLE[:2], ["", ""], *TABLE[2:], *rest]))
    assert names(player_list) == NAMES
    assert skips(player_list) == [
        *[(1, "title"), (3, "header"), (8, "no_name")],
        *[(9, "too_long"), (10, "header"), (11, "total")],
    ]


def test_a_stray_quotation_mark_swallows_no_rows():
    assert names(read_list(b'Name,Note\nAn,"late\nBinh,\nChi,')) == ["An", "Binh", "Chi"]


def test_a_line_break_in_a_cell_never_reaches_a_name():
    player_list = read_list(b'Name,Note\nAn,"a\nb"\n"Binh\nGame 2",\nChi,')
    assert (names(player_list), skips(player_list)[1:]) == (["An", "Chi"], [(4, "unprintable")])


def test_a_stray_zero_byte_spoils_only_its_own_row():
    player_list = read_list(b"An\nBi\0nh\nChi")
    assert (names(player_list), skips(player_list)) == (["An", "Chi"], [(2, "unprintable")])


def test_row_numbers_are_not_taken_for_names_where_there_are_none():
    assert all(row.skip for row in read_list("STT,Điện thoại\n1,090\n2,091").rows)


def test_a_list_at_the_limit_is_read_and_a_longer_one_is_refused():
    rows = b"Name\n" + b"An\n" * MAX_PLAYERS
    assert len(names(read_list(rows))) == MAX_PLAYERS
    assert obstacle(rows + b"An\n") == "too_many_rows"


def test_a_column_of_tick_boxes_is_not_taken_for_names():
    assert names(read_list(workbook([[True, "An"], [False, "Chi"]]))) == ["An", "Chi"]


def test_shared_text_rich_text_and_the_result_of_a_formula_are_all_read():
    sound = '<rPh sb="0" eb="1"><t>x</t></rPh>'
    strings = f"<si><t>An</t></si><si><r><t>Bì</t></r><r><t>nh</t></r>{sound}</si>"
    rows = (
        '<row r="3"><c r="AB3" t="s"><v>0</v></c></row><row><c r="AB4" t="s"><v>1</v></c></row>'
        '<row r="9"><c r="A9" s="1"/><c r="AB9" t="str"><f>Z1</f><v>Chi</v></c></row>'
    )
    player_list = read_list(by_hand(rows, strings))
    assert [(row.line, row.name) for row in player_list.rows] == [
        (3, "An"),
        (4, "Bình"),
        (9, "Chi"),
    ]


@pytest.mark.parametrize("save", [lambda rows: text(rows).encode(), workbook], ids=["csv", "xlsx"])
def test_a_row_filled_only_far_to_the_right_is_accounted_for(save):
    player_list = read_list(save([*TABLE, [*[""] * 120, "xem lại"]]))
    assert names(player_list) == NAMES
    assert player_list.rows[-1][:2] == (5, "xem lại")
    assert skips(player_list)[-1] == (5, "no_name")


EITHER = pytest.mark.parametrize(
    "save", [lambda rows: text(rows).encode(), workbook], ids=["csv", "xlsx"]
)


@pytest.mark.parametrize(
    "line",
    [
        *["An ✅", "@An", "✅ An", "An - 0900000001", "An 0900 000 002", "An (0900.000.003)"],
        *["An +84 900 000 004", "An-0900000005", "An: 0900000006", "An sđt 0900000007"],
        *["An - đã đóng tiền", "An (đã đóng tiền)", "An đã ck", "An (paid)", "An, đến trễ"],
        *["An (mang theo bài)", "An mang bia", "An +1", "An [maybe]", "An 50k", "An?", "An (trễ)"],
        *["An an@example.org", "An -> bận", "An, 0900000008", "0900000009 An", "An (+1)", "*An*"],
    ],
)
def test_what_a_chat_adds_to_a_name_is_left_off(line):
    chat = f"Tối nay chơi nhé mọi người\n1. Chi\n2. {line}\n3. Lê văn em\n4.\nAi đi thì ghi tên"
    assert names(read_list(chat)) == names(read_list(chat.encode())) == ["Chi", "An", "Lê văn em"]


def test_a_note_that_is_left_off_is_shown():
    [row] = read_list("An (Cao) - 0900000001").rows
    assert (row.name, row.nickname, row.rest) == ("An", "Cao", "- 0900000001")


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("An,Hue\nBinh,Vinh", "unclear_columns"),
        ("1. Stone, Jeff\n2. Hill, Mark", "unclear_columns"),
        ("An - Bình\nChi - Hà", "unclear_columns"),
        ("Mai, Lan\nHà, Bình", "unclear_columns"),
        ("Stone,Jeff,m,Red\nHill,Mark,m,Blue", "unclear_columns"),
        ("Nguyễn Văn An,Huế\nLê Thị Hoa,Vinh", "unclear_columns"),
        ("Name\nAn\nSmith, John\nChi", "unclear_columns"),
        ("STT,Nội dung,Số tiền\n1,Mua bài,5", "unclear_columns"),
        ("Tay bài,Điểm\nAn,5\nChi,6", "unclear_columns"),
        ("Full name,Display name\nAn Le,Ace", "unclear_columns"),
        ("No,Name,Team\n1,An,Red\nName,Team\nChi,Blue", "unclear_columns"),
        (workbook(TABLE, TABLE), "unclear_sheet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "two sheets",
)
def test_a_guess_that_is_not_safe_is_a_question(table, code):
    assert read_list(table).found.question.code == code


def test_the_columns_and_their_order_can_be_chosen():
    table, chosen = "Stone,Jeff,m\nHill,Mark,m", Layout(columns={0: "family", 1: "given"})
    assert names(read_list(table, chosen)) == ["Jeff Stone", "Mark Hill"]
    assert names(read_list(table, chosen, family_first=True)) == ["Stone Jeff", "Hill Mark"]


def test_vietnamese_family_names_need_no_header():
    assert names(read_list("Vo, Kim\nLe, Amy\nVo, Jo")) == ["Vo Kim", "Le Amy", "Vo Jo"]


@pytest.mark.parametrize(
    "parts", [["Nguyễn Thị Thu", "Hà"], ["Kevin", "Tran"], ["Lê", "Văn", "An"]]
)
def test_a_merged_heading_joins_its_columns(parts):
    merged = f"B1:{'CD'[len(parts) - 2]}1"
    book = workbook([["No", "Name"], [1, *parts]], merged=[merged])
    assert names(read_list(book)) == [" ".join(parts)]


@EITHER
def test_blocks_side_by_side_are_read_one_after_the_other(save):
    rows = [[*TABLE[0], "", *TABLE[0]], [*TABLE[1], "", *TABLE[3]], TABLE[2]]
    player_list = read_list(save(rows))
    assert names(player_list) == NAMES
    assert player_list.rows[-1].rest == "3 · 090"


def test_the_members_are_found_on_a_later_sheet():
    expenses = [["STT", "Nội dung", "Số tiền"], [1, "Mua bài", 5]]
    assert names(read_list(workbook([], expenses, TABLE))) == NAMES
    book = workbook([["Name", "Cost"], ["Cards", 5]], TABLE, titles=["Costs", "Members"])
    assert names(read_list(book)) == NAMES
    assert names(read_list(book, sheet="costs")) == ["Cards"]


@EITHER
def test_a_sign_up_form_gives_its_names(save):
    header = ["Timestamp", "Email Address", "What is your full name?", "Team name", "Coming?"]
    rows = [[datetime.datetime(2024, 1, 5, 9), "a@example.org", n, "Red", "Yes"] for n in NAMES]
    assert names(read_list(save([header, *rows]))) == NAMES


def test_a_row_merged_across_the_table_is_a_section():
    book = workbook([["Name", "Phone"], ["Khu Huế"], ["An", 1], ["Chi"]], merged=["A2:B2"])
    assert names(read_list(book)) == ["An", "Chi"]


def test_hidden_rows_are_listed_as_left_out():
    player_list = read_list(workbook(TABLE, hidden=[3]))
    assert (names(player_list), skips(player_list)[1:]) == (NAMES[::2], [(3, "hidden")])


@EITHER
@pytest.mark.parametrize("numbered", [True, False])
def test_sections_and_a_signature_are_not_players(save, numbered):
    rows = [
        *[TABLE[0], ["", "Bảng A"], TABLE[1], ["NHÓM 2"], TABLE[2], ["", "Nữ"], TABLE[3], []],
        *[["", "", "Huế ngày 5 tháng 1 năm 2024"], ["", "Người lập", "Chủ nhiệm"]],
        ["", "Võ Thị Sáu", "Lý Văn Tám"],
    ]
    if not numbered:
        rows = [["", *row[1:]] if len(row) > 1 else row for row in rows]
    assert names(read_list(save(rows))) == NAMES


@EITHER
@pytest.mark.parametrize(
    "cell", ["#N/A", "#DIV/0!", datetime.date(2024, 1, 5), "5/1/2024", "5-Jan", "March 3 2024", 7]
)
def test_errors_dates_and_numbers_are_never_names(save, cell):
    for header in (["Player", "Club"], ["Name", "Nickname"]):
        if cell != 7 or header[0] == "Player":
            assert names(read_list(save([header, ["An"], [cell], ["Chi"]]))) == ["An", "Chi"]


PIECES = ["An", "Lê", "Name", "Tên", "Họ", "1.", "2", "0901234567", "paid", "#N/A", "✅", "Total"]
TYPED = st.lists(st.sampled_from([*PIECES, *',;\t"\n\n\r :()[]-@|\0\x0c\u2028']), max_size=40)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TYPED.map("".join), st.booleans())
def test_any_text_gives_clean_names_and_shows_its_last_cell(typed, as_file):
    typed = f"{typed}\nZz"
    assume(typed.count("\0") < 4)  # With more, it is not text.
    rows = read_list(typed.encode() if as_file else typed).rows
    assert any("Zz" in f"{row.label} {row.rest}" for row in rows)
    for row in rows:
        assert row.skip or tidy_label(row.label) == row.label
        assert row.skip or not CONTACT.search(row.name)


def test_a_header_chosen_below_the_last_row_leaves_no_names():
    assert skips(read_list("1,An\n2,Chi", Layout(header=9))) == [(1, "title"), (2, "title")]


def test_a_chats_notes_are_cut_and_its_names_are_not():
    text = "1. Bảo đi trễ 15p\n2. Sam Hill vegetarian\n3. Lan thị mỹ\n4. Nam, Việt\n5. Lê Văn an"
    assert names(read_list(text)) == ["Bảo", "Sam Hill", "Lan thị mỹ", "Nam", "Việt", "Lê Văn an"]


def test_a_name_that_runs_into_its_note_is_left_for_the_organiser():
    player_list = read_list("Sam Hill Needs a lift\nMary Ann Hill paid up\nLê Văn Mới mang bia")
    assert names(player_list) == ["Mary Ann Hill", "Lê Văn Mới"]
    assert skips(player_list) == [(1, "runs_on")]


def test_each_table_may_have_its_names_on_one_line():
    assert names(read_list("Bàn 1: An, Bình\nBàn 2: Chi, Hà")) == ["An", "Bình", "Chi", "Hà"]


def test_one_unfinished_name_shows_that_a_column_is_split():
    text = "Lê Thị\tHoa\nVũ Đức\tAn\nBùi Ngọc\tHà"
    assert names(read_list(text)) == ["Lê Thị Hoa", "Vũ Đức An", "Bùi Ngọc Hà"]


@pytest.mark.parametrize(
    "header",
    [
        "Attendee First Name,Attendee Last Name",
        "Name - First Name,Name - Last Name",
        "Name (First),Name (Last)",
        "FName,LName",
        "First name,Last initial",
    ],
)
def test_a_forms_export_gives_both_parts_of_a_name(header):
    assert names(read_list(f"{header}\nKevin,S\nAnna,J")) == ["Kevin S", "Anna J"]


@pytest.mark.parametrize("header", ["", "STT,Họ tên (Nam),STT,Họ tên (Nữ)\n"])
def test_blocks_that_are_numbered_apart_are_all_read(header):
    assert names(read_list(f"{header}1,An,3,Chi\n2,Bình,4,Hà")) == ["An", "Bình", "Chi", "Hà"]


def test_what_somebody_is_called_is_not_the_end_of_their_name():
    assert names(read_list("Họ tên,Tên gọi\nLê Văn An,Tèo")) == ["Lê Văn An (Tèo)"]


@pytest.mark.parametrize(
    ("first", "second", "titles"),
    [
        (TABLE[:2], [TABLE[0], TABLE[2]], ["Danh sách nam", "Nữ"]),
        ([["Tên", "Số tiền"], ["Nước suối", 50]], [[name] for name in NAMES], ["Thu chi", "B"]),
    ],
)
def test_a_second_sheet_of_people_is_asked_about(first, second, titles):
    found = read_list(workbook(first, second, titles=titles)).found
    assert found.question.code == "unclear_sheet"


def test_expenses_that_name_who_paid_are_not_the_list():
    expenses = [["Khoản", "Người chi"], ["Nước", NAMES[0]], ["Bài", NAMES[1]]]
    assert names(read_list(workbook(expenses, TABLE))) == NAMES
