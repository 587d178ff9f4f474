"""What the list reader takes for usual lists, at its limits and past them.

Each case runs in a new process. Its peak memory is an upper bound, since it starts from the
parent's. Needs Linux or macOS.
"""

# ruff: noqa: E402
import io
import os
import resource
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from zipfile import ZIP_DEFLATED, ZipFile

import django
from openpyxl import Workbook

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
django.setup()

from replays.errors import Declined
from tournaments.common.tables.limits import MAX_FILE_BYTES, MAX_UNPACKED_MB
from tournaments.players.lists.matching import match_rows
from tournaments.players.lists.reader import MAX_PLAYERS, read_list
from tournaments.players.matching import Matcher

SHEET = "xl/worksheets/sheet1.xml"
ROOM = MAX_UNPACKED_MB * 2**20 - 30_000


def table(players: int) -> list[list[str]]:
    rows = ([str(n), f"Nguyễn Văn An {n}", "0901234567", "CLB Huế"] for n in range(players))
    return [["STT", "Họ và tên", "Điện thoại", "CLB"], *rows]


def csv(players: int) -> bytes:
    return "\n".join(map(",".join, table(players))).encode()


def xlsx(players: int) -> bytes:
    book, file = Workbook(), io.BytesIO()
    for row in table(players):
        book.worksheets[0].append(row)
    book.save(file)
    return file.getvalue()


def stuffed(part: str, before: bytes, filler: bytes, size: int = ROOM) -> bytes:
    file = io.BytesIO()
    with ZipFile(io.BytesIO(xlsx(1))) as plain, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            content = plain.read(name)
            if name == part:
                content = content.replace(before, filler * (size // len(filler)) + before, 1)
            archive.writestr(name, content)
    return file.getvalue()


def cases() -> Iterator[tuple[str, str | bytes]]:
    for players in (MAX_PLAYERS // 10, MAX_PLAYERS, 2 * MAX_PLAYERS):
        yield f"CSV, {players} players", csv(players)
        yield f"XLSX, {players} players", xlsx(players)
    yield "one name, over and over", "An\n" * MAX_PLAYERS
    yield "a file that is too large", b"x" * (MAX_FILE_BYTES + 1)
    for filler in (
        "\n",
        ",",
        "a,",
        '"',
        '"\n',
        "(",
        "'",
        " ",
        "a," * 199 + "\n",
        "1 " * 999 + "\n",
    ):
        text = "An\n" + filler * (MAX_FILE_BYTES // len(filler) - 3)
        yield f"a file full of {filler[:4]!r}", text.encode()
        yield f"a paste full of {filler[:4]!r}", text
    yield "XLSX that unpacks to 30 MB", stuffed(SHEET, b"</sheetData>", b" ", 30 * 2**20)
    yield "XLSX full of empty rows", stuffed(SHEET, b"</sheetData>", b"<row/>")
    yield "XLSX full of empty cells", stuffed(SHEET, b"</row>", b"<c/>")
    yield (
        "XLSX of 200,000 cells",
        stuffed(SHEET, b"</row>", b'<c r="A1"><v>1</v></c>', 200_000 * 22),
    )
    yield "XLSX with one row far down", stuffed(SHEET, b"</sheetData>", b'<row r="999999999"/>', 20)
    yield "XLSX full of wide rows", stuffed(SHEET, b"</sheetData>", b'<row><c r="XFD1"/></row>')
    yield "XLSX of 140,000 styles", stuffed("xl/styles.xml", b"</cellXfs>", b"<xf/>", 700_000)
    yield "XLSX full of styles", stuffed("xl/styles.xml", b"</cellXfs>", b"<xf/>")
    yield (
        "XLSX full of sheets",
        stuffed("xl/workbook.xml", b"</sheets>", b'<sheet name="a" sheetId="1" r:id="rId1"/>'),
    )


def measure(source: str | bytes) -> str:
    start = time.process_time()
    try:
        outcome = f"{len(match_rows(read_list(source).rows, Matcher([])))} rows"
    except Declined as refusal:
        outcome = refusal.code
    seconds = time.process_time() - start
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
    return f"{seconds:5.2f} s of CPU {peak:5.0f} MB  {outcome}"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for case, source in cases():
            print(f"{case:32}", pool.submit(measure, source).result(), flush=True)
