"""Where appends wait for SQLite's one write lock.

SQLite's own writers sleep ever longer between tries, so in a busy hall some would wait for seconds.
This is only for speed: the database's lock is what keeps writers apart.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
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
    with ExitStack() as held:
        contends = connection.vendor == "sqlite" and not connection.in_atomic_block
        if contends and _threads.acquire(timeout=_PATIENCE_SECONDS):
            held.callback(_threads.release)
            with suppress(OSError):  # A file system that has no locks.
                _wait_for(held.enter_context((settings.DATA_DIR / "write.lock").open("ab", 0)))
        yield


def _wait_for(file: FileIO) -> None:
    """Each try of `filelock` costs as much as a query. Windows has only one web process."""
    if sys.platform != "win32":
        import fcntl

        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return
            time.sleep(_PAUSE_SECONDS)
