"""Showing that a process is using a club, so that a restore does not replace it underneath.

The marks are locks, which the system lets go of however a process ends: one on a file in the
data folder, and PostgreSQL's own for processes on other machines.
"""

import threading
import time
from contextlib import suppress
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections
from filelock import ReadWriteLock, Timeout

from tournaments.common.outages import LOCKED, outage_behind

_FILE = "in-use.lock"
_ADVISORY_LOCK = 14
_RESTORE_SECONDS = 600
_ENDING_SECONDS = 2
"""For a process that has just been stopped to let go."""
_RECONNECT_SECONDS = 5

_held: list[object] = []
"""A lock lasts as long as its object, and these last as long as the process."""


class InUse(Exception):
    """Another process is using the club."""


def share_club(folder: Path) -> None:
    """Until this process ends. Waits for a restore that is under way."""
    lock = ReadWriteLock(folder / _FILE)
    lock.acquire_read(timeout=_RESTORE_SECONDS)
    _held.append(lock)
    if connection.vendor == "postgresql":
        tried = threading.Event()
        threading.Thread(target=_share_database, args=(tried,), daemon=True).start()
        tried.wait()


def take_club(folder: Path) -> None:
    """For this process alone, until it ends. Raises `InUse`."""
    lock = ReadWriteLock(folder / _FILE)
    try:
        lock.acquire_write(timeout=_ENDING_SECONDS)
    except Timeout:
        raise InUse from None
    _held.append(lock)
    if connection.vendor == "postgresql":
        _take_database()


def _share_database(tried: threading.Event) -> None:
    """Takes the lock again whenever PostgreSQL has restarted."""

    database = connections.create_connection(DEFAULT_DB_ALIAS)
    while True:
        try:
            with suppress(Error), database.temporary_connection() as cursor:
                cursor.execute("SELECT pg_advisory_lock_shared(%s)", [_ADVISORY_LOCK])
                tried.set()
                while database.is_usable():
                    time.sleep(_RECONNECT_SECONDS)
        finally:
            tried.set()
        database.close()
        time.sleep(_RECONNECT_SECONDS)


def _take_database() -> None:

    _held.append(database := connections.create_connection(DEFAULT_DB_ALIAS))
    with database.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{_ENDING_SECONDS}s'")
        try:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        except OperationalError as error:
            if outage_behind(error) is LOCKED:
                raise InUse from None
            raise
