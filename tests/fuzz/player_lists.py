"""The list reader gives rows or a named refusal: `python -m tests.fuzz.player_lists`.

An input's first byte says what the rest is: a file, pasted text, or one part of a workbook.
"""

import io
import os
from zipfile import ZipFile

import atheris
import django
from openpyxl import Workbook

from tests.fuzz.running import fuzz

with atheris.instrument_imports(include=["tournaments", "engine"]):
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from replays.errors import Declined
    from tournaments.models import Player
    from tournaments.models.labels import Label, tidy_label
    from tournaments.players.lists.matching import match_rows
    from tournaments.players.lists.reader import read_list
    from tournaments.players.matching import Matcher

FILE, PASTED = 0, 1
PARTS = ("xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")
LABELS = (Label("An"), Label("An", "2"), Label("Lê, Dũng"))
CLUB = Matcher(Player(pk=pk).called(label) for pk, label in enumerate(LABELS, 1))
LISTS = (
    "Giải Tết:\n1. An\n2) Bình (cao)\n- Lê, Dũng\nAn\nTổng: 4",
    'sep=;\nDanh sách\n\nSTT;Họ đệm;Tên;Biệt danh\n1;Nguyễn Văn;An;\n2;"Lê\n""Bé""";Chi;x',
    "Name,Nickname\r\n'=1+1,'2\r\n\"a;'@b\",\r\n",
    "First name\tLast name\tE-mail\nJohn\tSmith\tj@example.org",
    "An, Bình; Chi | Dũng",
)


def _workbook():
    book, file = Workbook(), io.BytesIO()
    for row in (["Giải"], ["STT", "Họ và tên", None], [1, "Lê Văn", "An"], [2.5, "_x0041_", True]):
        book.active.append(row)
    book.save(file)
    return file.getvalue()


WORKBOOK = ZipFile(io.BytesIO(_workbook()))


def _with_part(replaced, content):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name in WORKBOOK.namelist():
            archive.writestr(name, content if name == replaced else WORKBOOK.read(name))
    return file.getvalue()


def _read(kind, content):
    if kind == PASTED:
        return read_list(content.decode(errors="replace"), known={n.spelling for n in LABELS})
    return read_list(content if kind == FILE else _with_part(PARTS[kind - 2], content))


def target(data):
    try:
        rows = _read(data[0] % (2 + len(PARTS)) if data else FILE, data[1:]).rows
    except Declined:
        return
    assert [match.row for match in match_rows(rows, CLUB)] == rows
    for row in rows:
        row.name.encode()
        assert row.skip or tidy_label(row.label) == row.label


def seeds():
    for text in LISTS:
        yield bytes([PASTED]) + text.encode()
        for encoding in ("utf-8", "utf-16", "cp1258"):
            yield bytes([FILE]) + text.encode(encoding, "replace")
    yield bytes([FILE]) + _workbook()
    for kind, name in enumerate(PARTS, 2):
        yield bytes([kind]) + WORKBOOK.read(name)


if __name__ == "__main__":
    fuzz(target, seeds())
