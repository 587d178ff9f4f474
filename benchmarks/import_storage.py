"""What an import stores when every game seats new players, at two sizes of file.

    python -m benchmarks.import_storage

That is the worst case for anything kept per game and per player.
"""

import tempfile
import time
from pathlib import Path

from benchmarks.appending import import_now
from benchmarks.figures import show
from tienlen.cli.club import open_club

SMALL = 60_000


def file_of(size: int, prefix: str) -> bytes:
    text, n = bytearray(), 0
    while len(text) < size:
        text += (
            f"Game\nSeats {prefix}{n}a, {prefix}{n}b\nResult {prefix}{n}a, {prefix}{n}b\n".encode()
        )
        n += 1
    return bytes(text)


def stored_bytes() -> int:
    from django.db import connection

    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(cursor.fetchone()[0])


def main() -> None:
    ratios, measured = [], []
    for prefix, size in (("S", SMALL), ("L", 10 * SMALL)):
        content, before, start = file_of(size, prefix), stored_bytes(), time.monotonic()
        import_now(content)
        seconds, grown = time.monotonic() - start, stored_bytes() - before
        ratios.append(grown / len(content))
        measured.append(f"{size // 1000} kB stores {grown / 1e6:.1f} MB in {seconds:.0f} s")
    target = "ten times the file stores at most 11 times as much"
    show([("Storage of an import", target, "; ".join(measured), ratios[1] <= 1.1 * ratios[0])])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        open_club(Path(folder))
        main()
