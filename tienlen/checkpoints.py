"""Copying SQLite's write-ahead log into the database only while nobody can write.

Before 3.51.3, a checkpoint that starts just as another connection's commit resets the log can
lose that commit (https://sqlite.org/wal.html#walresetbug). SQLite's automatic checkpoints take no
write lock, and its stricter kinds go on without it after a wait. So a thread here holds that lock
on one connection, and checkpoints on another. The checkpoint that the last connection makes as it
closes is safe, because it has the database to itself.
"""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from replays.write_queue import in_turn
from tienlen.databases import LOCK_SECONDS, SQLITE_FLUSHING

logger = logging.getLogger(__name__)

LOG_BYTES = 4 * 1024 * 1024
"""SQLite cuts the log's file back to this when it resets it, so a larger one has grown since."""
_PAUSE_SECONDS = 0.5


@receiver(connection_created)
def _take_over(connection: BaseDatabaseWrapper, **_: Any) -> None:
    if connection.vendor != "sqlite":
        return
    database = connection.connection
    if database.execute("PRAGMA journal_mode").fetchone() == ("wal",):
        database.execute("PRAGMA wal_autocheckpoint=0")
        database.execute(f"PRAGMA journal_size_limit={LOG_BYTES}")
        _start_watching(Path(connection.settings_dict["NAME"]).resolve())


@cache
def _start_watching(file: Path) -> None:
    threading.Thread(target=_watch, args=(file,), daemon=True).start()


def _watch(file: Path) -> None:
    log, before = Path(f"{file}-wal"), 0
    while True:
        time.sleep(_PAUSE_SECONDS)
        size = 0
        with suppress(OSError):
            size = log.stat().st_size
        if size > LOG_BYTES and size != before:
            try:
                checkpoint(file)
            except sqlite3.Error as error:
                # A long import holds the lock. The next write makes the log grow, and we try again.
                logger.info("The checkpoint must wait: %s", error)
        before = size


def checkpoint(file: Path) -> None:
    with closing(_connect(file)) as guard, closing(_connect(file)) as copier, in_turn():
        guard.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        guard.rollback()


def _connect(file: Path) -> sqlite3.Connection:
    database = sqlite3.connect(file, timeout=LOCK_SECONDS)
    database.executescript(SQLITE_FLUSHING)
    return database
