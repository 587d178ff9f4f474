import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.xml.constants import REL_NS, SHARED_STRINGS, SHEET_MAIN_NS, XLSX

from tournaments.players.lists import limits
from tournaments.players.lists.limits import Unreadable
from tournaments.players.lists.reader import read_file, read_pasted

NAMES = ["Nguyễn Văn An", "Trần Thị Bình", "Lê Đức Dũng"]
TABLE = [["STT", "Họ và tên", "Điện thoại"], *([n, name, "090"] for n, name in enumerate(NAMES, 1))]


def names(player_list):
    return [str(row.label) for row in player_list.rows if not row.skip]


def skips(player_list):
    return [(row.line, row.skip) for row in player_list.rows if row.skip]


def text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\r\n" for row in rows)


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Trang {number}")
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def by_hand(rows, strings="", prologue="", sheets=1):
    """A workbook with the parts that Excel writes and openpyxl does not."""
    sheet = f'<sheet name="A" sheetId="1" xmlns:r="{REL_NS}" r:id="1"/>'
    parts = {
        "[Content_Types].xml": f'<Override PartName="/xl/workbook.xml" ContentType="{XLSX}"/>'
        f'<Override PartName="/xl/text.xml" ContentType="{SHARED_STRINGS}"/>',
        "xl/workbook.xml": f"<sheets>{sheet * sheets}</sheets>",
        "xl/_rels/workbook.xml.rels": '<Relationship Id="1" Type="/worksheet" Target="sheet.xml"/>',
        "xl/sheet.xml": f"<sheetData>{rows}</sheetData>",
        "xl/text.xml": strings,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'{prologue}<part xmlns="{SHEET_MAIN_NS}">{xml}</part>')
    return file.getvalue()


def obstacle(content):
    with pytest.raises(Unreadable) as refusal:
        read_file(content)
    return refusal.value.obstacle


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
        "An\nBi\u0300nh\n\u200bChi\xa0",
    ],
)
def test_names_are_read_however_they_are_pasted(pasted):
    assert names(read_pasted(pasted)) == ["An", "Bình", "Chi"]


@pytest.mark.parametrize(
    "name", ["=1+1", "-x", "@x", "007", "7 Up", "Ten", "Tống", "An (cao, gầy)", '"Bé" Na']
)
def test_an_odd_name_is_still_a_name(name):
    assert names(read_pasted(f"Bình\n{name}\nChi")) == ["Bình", name, "Chi"]


def test_a_name_that_reads_like_a_heading_does_not_hide_the_names_above_it():
    assert len(names(read_pasted("An\nBình\nChi\nDũng\nThanh Viên\nHà"))) == 6


def test_a_label_that_the_club_knows_is_taken_whole():
    known = {"smith, john", "7 up"}
    assert names(read_pasted("Smith, John\n7 Up\nAn", known)) == ["Smith, John", "7 Up", "An"]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " , "])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_separator_and_unicode_encoding_reads_alike(separator, encoding):
    assert names(read_file(text(TABLE, separator).encode(encoding))) == NAMES


def test_the_vietnamese_code_page_is_read_and_named():
    player_list = read_file("Tên\nĐư\u0301c\nDu\u0303ng".encode("cp1258"))
    assert (names(player_list), player_list.assumed_encoding) == (["Đức", "Dũng"], "Windows-1258")


@pytest.mark.parametrize(
    "heading",
    ["NAME", "full_name", "Player's name", "HỌ TÊN", "ho va ten", "Họ tên / Name (*)", "Tay bài"],
)
def test_the_header_is_found_in_any_case_or_language(heading):
    assert names(read_file(text([["STT", heading, "SĐT"], *TABLE[1:]]).encode())) == NAMES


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
        ("Name\nSmith, John", "Smith, John"),
        ("sep=;\nClub;Name\nHuế, Vinh;An", "An"),
    ],
)
def test_a_name_is_put_together_from_its_columns(table, expected):
    assert names(read_file(table.encode())) == [expected]


@pytest.mark.parametrize("save", [lambda rows: text(rows).encode(), workbook])
def test_every_row_that_is_not_a_player_says_why(save):
    rest = [[4, "", "091"], [5, "x" * 81], TABLE[0], ["Tổng cộng", 3]]
    player_list = read_file(save([["Giải Tết"], [], *TABLE[:2], ["", ""], *TABLE[2:], *rest]))
    assert names(player_list) == NAMES
    assert skips(player_list) == [
        *[(1, "title"), (3, "header"), (8, "no_name")],
        *[(9, "too_long"), (10, "header"), (11, "total")],
    ]


def test_a_stray_quotation_mark_swallows_no_rows():
    assert names(read_file(b'Name,Note\nAn,"late\nBinh,\nChi,')) == ["An", "Binh", "Chi"]


def test_a_line_break_in_a_cell_never_reaches_a_name():
    player_list = read_file(b'Name,Note\nAn,"a\nb"\n"Binh\nGame 2",\nChi,')
    assert (names(player_list), skips(player_list)[1:]) == (["An", "Chi"], [(4, "unprintable")])


def test_a_stray_zero_byte_spoils_only_its_own_row():
    player_list = read_file(b"An\nBi\0nh\nChi")
    assert (names(player_list), skips(player_list)) == (["An", "Chi"], [(2, "unprintable")])


def test_row_numbers_are_not_taken_for_names_where_there_are_none():
    assert names(read_file("STT,Điện thoại\n1,090\n2,091".encode())) == []


def test_two_columns_of_words_with_no_header_are_doubtful():
    assert read_file(b"An,Hue\nBinh,Vinh").doubtful
    assert read_pasted("Mai, Lan\nHà, Bình").doubtful
    assert not read_file(b"An,1\nBinh,2").doubtful


def test_the_sheet_with_a_header_is_the_one_read():
    player_list = read_file(workbook([], [["Thể lệ"]], TABLE))
    assert (names(player_list), player_list.sheet) == (NAMES, "Trang 3")


def test_a_list_at_the_limit_is_read_and_a_longer_one_is_refused():
    rows = b"Name\n" + b"An\n" * limits.MAX_PLAYERS
    assert len(names(read_file(rows))) == limits.MAX_PLAYERS
    assert obstacle(rows + b"An\n") == "too_many_rows"


def test_a_workbook_that_unpacks_large_is_refused():
    assert obstacle(by_hand(" " * limits.MAX_UNPACKED_MB * 2**20)) == "unpacks_too_large"


@pytest.mark.parametrize(
    "content",
    [
        lambda: by_hand('<row r="2000000000"><c><v>1</v></c></row>'),
        lambda: by_hand('<row><c r="XFD1"/></row>' * 1000),
        lambda: by_hand(" " * 2**20, sheets=1000),
    ],
    ids=["far down", "far right", "one part for many sheets"],
)
def test_a_small_workbook_that_stands_for_a_huge_one_is_refused(content):
    assert obstacle(content()) == "unpacks_too_large"


def test_a_column_of_tick_boxes_is_not_taken_for_names():
    assert names(read_file(workbook([[True, "An"], [False, "Chi"]]))) == ["An", "Chi"]


def test_a_workbook_may_not_define_entities():
    assert obstacle(by_hand("", prologue='<!DOCTYPE a [<!ENTITY b "c">]>')) == "damaged_workbook"


def test_shared_text_rich_text_and_the_result_of_a_formula_are_all_read():
    sound = '<rPh sb="0" eb="1"><t>x</t></rPh>'
    strings = f"<si><t>An</t></si><si><r><t>Bì</t></r><r><t>nh</t></r>{sound}</si>"
    rows = (
        '<row r="3"><c r="AB3" t="s"><v>0</v></c></row><row><c r="AB4" t="s"><v>1</v></c></row>'
        '<row r="9"><c r="A9" s="1"/><c r="AB9" t="str"><f>Z1</f><v>Chi</v></c></row>'
    )
    player_list = read_file(by_hand(rows, strings))
    assert [(row.line, row.name) for row in player_list.rows] == [
        (3, "An"),
        (4, "Bình"),
        (9, "Chi"),
    ]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"\n,,\n", "empty"),
        (lambda: b"x" * (limits.MAX_FILE_BYTES + 1), "file_too_large"),
        (lambda: b"An\n" + b"x" * 200_000, "cell_too_long"),
        (lambda: b"\xd0\xcf\x11\xe0 old Excel", "other_format"),
        (lambda: b"<html><table>", "other_format"),
        (lambda: workbook(TABLE)[:-200], "damaged_workbook"),
        (lambda: "Bình\nDũng\n".encode() + b"\x81", "bad_encoding"),
    ],
)
def test_what_cannot_be_read_is_refused_by_name(content, code):
    assert obstacle(content()) == code


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["An", "Name", "1.", "(", ")", *',;\t"\n\r :'])).map("".join))
def test_no_line_with_a_name_on_it_goes_unmentioned(pasted):
    pasted = f"{pasted}\nZz"
    if pasted.count('"') < 2:
        assert "Zz" in read_pasted(pasted).rows[-1].name
    assert read_file(pasted.encode()).rows


@pytest.mark.parametrize("save", [lambda rows: text(rows).encode(), workbook], ids=["csv", "xlsx"])
def test_a_row_filled_only_past_the_searched_columns_is_accounted_for(save):
    player_list = read_file(save([*TABLE, [*[""] * (limits.MAX_COLUMNS + 20), "ghi chú"]]))
    assert names(player_list) == NAMES
    assert player_list.rows[-1][:2] == (5, "ghi chú")
    assert skips(player_list)[-1] == (5, "no_name")
