"""Files as people save them."""

import codecs
import unicodedata

import pytest

from engine import Scoresheet
from engine.notation import decoding
from engine.notation.decoding import decode
from tests.engine.helpers import read, refused_file, say

TIDY = """[Event "Friday"]
[Rules "san-jose"]
[Stake "0.25"]
Game 1
Seats An, Bình, Dũng
Result Bình, An, Dũng

Game 2
Dũng: gives 2D 2H to Bình
Bình: gives 3C 4S to Dũng
Bình: 8S 9D TH
Dũng: pass
"""
IN_1258 = TIDY.replace("ì", "i\u0300").replace("ũ", "u\u0303").encode("cp1258")
HABITS = {
    "bom": TIDY.encode("utf-8-sig"),
    "utf-16": TIDY.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TIDY.encode("utf-16-be"),
    "windows-1258": IN_1258,
    "crlf": TIDY.replace("\n", "\r\n"),
    "cr": TIDY.replace("\n", "\r"),
    "no final newline": TIDY.rstrip(),
    "blank lines": TIDY.replace("\n", "\n \n\n"),
    "tabs": TIDY.replace(" ", "\t"),
    "trailing spaces": TIDY.replace("\n", " \xa0\n"),
    "no-break spaces": TIDY.replace(" ", "\xa0"),
    "decomposed accents": unicodedata.normalize("NFD", TIDY),
    "curly quotes": TIDY.replace(' "', " “").replace('"]', "”]"),
    "colons": TIDY.replace("Seats", "Seats:").replace("Result", "Result:"),
    "semicolons": TIDY.replace(",", ";"),
    "bare names": TIDY.replace("Bình:", "Binh:").replace("to Dũng", "TO DUNG"),
    "decimal comma": TIDY.replace("0.25", "0,25"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_reads_like_the_tidy_one(habit):
    assert str(Scoresheet(HABITS[habit])) == TIDY


@pytest.mark.parametrize("habit", HABITS)
def test_only_an_assumed_encoding_gets_a_warning(habit):
    reader, _ = read(HABITS[habit])
    expected = [{"encoding": "Windows-1258"}] if habit == "windows-1258" else []
    assert [warning.facts for warning in reader.warnings] == expected


def test_the_first_game_needs_no_game_line():
    assert Scoresheet(TIDY.replace("Game 1\n", "")).totals == Scoresheet(TIDY).totals


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[(name, "cp1252") for name in ("Bình", "Hòa", "Nhã", "Quý", "João", "José", "Guðrún")],
        *[(name, "cp1258") for name in ("Nguyê\u0303n", "Ha\u0309i")],
    ],
)
def test_a_code_page_is_told_by_the_words_that_it_would_spell(name, encoding):
    reader, _ = read(f"Seats An, {name}".encode(encoding))
    assert reader.table.seats[1] == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize("name", ["Đăng", "Hương", "Sơn"])
def test_a_name_that_both_code_pages_can_spell_gets_a_warning(name):
    reader, _ = read(f"Seats An, {name}".encode("cp1258"))
    assert [warning.code for warning in reader.warnings] == ["encoding"]


def test_utf16_without_a_byte_order_mark_is_refused():
    assert refused_file(TIDY.encode("utf-16-le")).code == "syntax"


def test_a_damaged_utf8_file_is_read_as_a_code_page_with_a_warning():
    reader, _ = read(TIDY.encode().replace(b"Game 2", b"Game 2 # \xe9"))
    assert [warning.code for warning in reader.warnings] == ["encoding"]


@pytest.mark.parametrize(
    "title",
    [
        "Friday night",
        "Tiến Lên: club night #12",
        'The "big night',
        "Game night",
        "Result sheet, 18 December",
        "Seats and scores",
        "Frozen Fingers Club",
        "Rules of the house",
    ],
)
@pytest.mark.parametrize("above", ["", "# exported\n"])
def test_a_title_above_the_first_tag_is_kept_as_a_comment_with_a_warning(title, above):
    source = f"{above}{title}\n\n{TIDY}"
    assert str(Scoresheet(source)) == f"{above}# {title}\n{TIDY}"
    assert [warning.code for warning in read(source)[0].warnings] == ["title"]


@pytest.mark.parametrize(
    "line",
    ['Rules "pang, swap=tribute"', "Rules: san jose", "Stake 5 000", "Rules lu", "Date “x”]", "[x"],
)
def test_a_tag_that_lost_its_brackets_is_not_a_title(line):
    assert refused_file(f"{line}\n{TIDY}").line == 1


@pytest.mark.parametrize(
    "line", ["Seats An", 'Seats An, "Chi', "Result An, Chi", "An: 3S", "Game 1 x"]
)
def test_a_slip_above_the_seats_is_not_a_title(line):
    assert refused_file(f"{line}\nSeats An, Chi").line == 1


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_stray_line_is_refused_with_the_number_that_an_editor_shows(ending):
    refused = refused_file(TIDY.replace("Game 2", "tea break\nGame 2").replace("\n", ending))
    assert (refused.code, refused.line) == ("syntax", 8)


@pytest.mark.parametrize("source", [b"", b"\n\n", "Dear An,", "a\nb\nc\nd\n" + TIDY, b"PK\3\4\0"])
def test_what_is_no_game_record_is_refused(source):
    assert (refused_file(source).code, refused_file(source).line) == ("syntax", 1)


def test_each_warning_says_what_was_assumed_and_where():
    text = 'Friday\nSeats An, Bình\nSeats An, Binh\n[Rule "lu"]\n[Pases "implied"]'
    assert [(w.line, say(w)) for w in read(text.encode("cp1252"))[0].warnings] == [
        (1, "The file is not UTF-8, so it was read as Windows-1252."),
        (1, "“Friday” was taken for a title, and is kept as a comment."),
        (3, "Binh is counted apart from Bình, as the accents differ."),
        (4, "The tag “Rule” is kept, but does not affect the games. Did you mean “Rules”?"),
        (5, "The tag “Pases” is kept, but does not affect the games. Did you mean “Passes”?"),
    ]


def test_a_byte_that_no_code_page_has_is_refused():
    refused = refused_file(b"Seats An, B\xecnh\r\nAn: 3S\r\n# \x81")
    assert "UTF-8" in str(refused)


def test_a_file_can_be_as_large_as_the_limit(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_FILE_BYTES", len(TIDY))
    assert str(Scoresheet(TIDY)) == TIDY
    refused = refused_file(TIDY + "\n")
    assert (refused.code, refused.line) == ("too_large", 1)
    assert "50 MB" in str(refused)


def test_a_refused_line_is_quoted_short_and_printable():
    data = ("Seats A, B\n A:\x073S " + "x" * 300).encode()
    assert decoding.source_line(data, 2) == "A: 3S " + "x" * 193 + "…"


@pytest.mark.parametrize("text", ["Phúc\nBé\nTú", "Phúc, Lê, Hà", "Hòa\nLê\nHà\nBé"])
def test_valid_utf8_is_never_taken_for_a_code_page(text):
    assert decode(text.encode()) == (text, None)
