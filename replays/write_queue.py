"""Where appends wait for SQLite's one write lock.

SQLite's own writers sleep ever longer between tries, so in a busy hall some would wait for seconds.
This is only for speed: the database's lock is what keeps writers apart.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db import connection

_PATIENCE_SECONDS = 1
_PAUSE_SECONDS = 0.0005

# The file is polled, so only one thread of a process waits for it.
_threads = Lock()


@contextmanager
def in_turn() -> Iterator[None]:
    """Whoever has waited long enough goes ahead, and waits for the database instead."""
    contends = not connection.in_atomic_block and connection.vendor == "sqlite"
    if not (contends and _threads.acquire(timeout=_PATIENCE_SECONDS)):
        yield
        return
    try:
        _wait_for_other_processes()
        yield
    finally:
        _lock_file(held=False)
        _threads.release()


def _wait_for_other_processes() -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not _lock_file(held=True) and time.monotonic() < deadline:
        time.sleep(_PAUSE_SECONDS)


def _lock_file(*, held: bool) -> bool:
    """False if another process has it. Each try of `filelock` would cost as much as a query."""
    # Windows has only one web process.
    if sys.platform != "win32":
        import fcntl

        try:
            how = fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN
            fcntl.flock(_open(settings.DATA_DIR), how)
        except OSError as error:
            # Any other error is that of a file system which has no locks.
            return not isinstance(error, BlockingIOError)
    return True


@cache
def _open(folder: Path) -> int:
    return os.open(folder / "write.lock", os.O_WRONLY | os.O_CREAT, 0o666)
