"""Showing that a process is using a club, so that a restore does not replace it underneath.

The marks are locks, which the system lets go of however a process ends: SQLite's on a file in the
data folder, which works on every system, and PostgreSQL's own for processes on other machines.
"""

import os
import sqlite3
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django.db.backends.base.base import BaseDatabaseWrapper

_FILE = "in-use.lock"
_ADVISORY_LOCK = 14
_RESTORE_SECONDS = 600
_ENDING_SECONDS = 2
"""For a process that has just been stopped to let go."""
_RECONNECT_SECONDS = 5

_held: list[object] = []
"""A lock lasts as long as its connection, and these last as long as the process."""


class InUse(Exception):
    """Another process is using the club."""


def share_club(folder: Path) -> None:
    """Until this process ends. Waits for a restore that is under way."""
    lock = sqlite3.connect(folder / _FILE, timeout=_RESTORE_SECONDS)
    lock.execute("BEGIN")
    lock.execute("SELECT * FROM sqlite_master").fetchall()
    _held.append(lock)
    if _on_postgresql():
        tried = threading.Event()
        threading.Thread(target=_share_database, args=(tried,), daemon=True).start()
        tried.wait()


def take_club(folder: Path) -> None:
    """For this process alone, until it ends. Raises `InUse`."""
    lock = sqlite3.connect(folder / _FILE, timeout=_ENDING_SECONDS)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse from None
        raise
    _held.append(lock)
    if _on_postgresql():
        _take_database()


def _on_postgresql() -> bool:
    if not os.environ.get("DATABASE_URL"):
        return False  # Spares the supervisor loading Django.
    return _new_connection().vendor == "postgresql"


def _new_connection() -> "BaseDatabaseWrapper":
    from django.db import DEFAULT_DB_ALIAS, connections

    return connections.create_connection(DEFAULT_DB_ALIAS)


def _share_database(tried: threading.Event) -> None:
    """Takes the lock again whenever PostgreSQL has restarted."""
    from django.db import Error

    database = _new_connection()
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
    from django.db import OperationalError

    from tournaments.outages import LOCKED, outage_behind

    _held.append(database := _new_connection())
    with database.cursor() as cursor:
        cursor.execute(f"SET lock_timeout = '{_ENDING_SECONDS}s'")
        try:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        except OperationalError as error:
            if outage_behind(error) is LOCKED:
                raise InUse from None
            raise
