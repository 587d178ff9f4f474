"""Where appends wait for SQLite's one write lock.

SQLite's own writers sleep ever longer between tries, so in a busy hall some would wait for seconds.
This is only for speed: the database's lock is what keeps writers apart.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Lock

from django.conf import settings
from django.db import connection
from filelock import FileLock

_PATIENCE_SECONDS = 1

# A file lock is polled, so only one thread of a process waits for it.
_threads = Lock()
_processes = FileLock(settings.DATA_DIR / "write.lock", poll_interval=0.001, fallback_to_soft=False)


@contextmanager
def in_turn() -> Iterator[None]:
    """Whoever has waited long enough goes ahead, and waits for the database instead."""
    with ExitStack() as held:
        contends = connection.vendor == "sqlite" and not connection.in_atomic_block
        if contends and _threads.acquire(timeout=_PATIENCE_SECONDS):
            held.callback(_threads.release)
            with suppress(OSError):  # A timeout, or a file system that has no locks.
                held.enter_context(_processes.acquire(timeout=_PATIENCE_SECONDS))
        yield
