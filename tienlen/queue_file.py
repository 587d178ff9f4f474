"""Kombu's transport for `queue.sqlite3`, which starts the file afresh if it is lost or damaged.

Its messages can go: a job is a row of the club's database, and the sweep queues it again.
The file keeps SQLite's rollback journal, so the fault that `checkpoints` avoids cannot reach it.
"""

import logging
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kombu.transport import sqlalchemy as library
from kombu.transport.sqlalchemy.models import metadata
from sqlalchemy import Engine, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

logger = logging.getLogger(__name__)


def _mending(operation: Callable[..., Any]) -> Callable[..., Any]:
    def mended(channel: "Channel", *args: Any, **options: Any) -> Any:
        try:
            return channel.attempt(operation, *args, **options)
        except DatabaseError as error:
            if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise
            channel.start_afresh()
            logger.warning("The queue was started afresh, and no job is lost: %s", error.orig)
        return channel.attempt(operation, *args, **options)

    return mended


class Channel(library.Channel):
    _new_queue = _mending(library.Channel._new_queue)
    _put = _mending(library.Channel._put)
    _get = _mending(library.Channel._get)
    _size = _mending(library.Channel._size)
    _purge = _mending(library.Channel._purge)

    def attempt(self, operation: Callable[..., Any], *args: Any, **options: Any) -> Any:
        try:
            return operation(self, *args, **options)
        finally:
            if self._session is not None:
                self._session.close()

    def start_afresh(self) -> None:
        engine = self._engine_from_config()
        # Emptied, since Windows cannot delete a file that another process has open.
        Path(str(engine.url.database)).write_bytes(b"")
        metadata.create_all(engine)

    def _engine_from_config(self) -> Engine:
        # A connection that was kept would go on using a file that has been deleted.
        url: str = self.connection.client.hostname  # type: ignore[union-attr,assignment]
        return create_engine(url, poolclass=NullPool)


class Transport(library.Transport):
    Channel = Channel
    connection_errors = (DatabaseError, OSError)  # type: ignore[assignment]
