"""Recognising a full disk or an unavailable database among exceptions."""

import errno
import sqlite3
from typing import NamedTuple

from django.db import InterfaceError, OperationalError
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Outage(NamedTuple):
    code: str
    message: Promise


DISK_FULL = Outage(
    "disk_full",
    _("The server’s disk is full or cannot be written to. Make room on it, and try again."),
)
LOCKED = Outage(
    "database_locked", _("Something else is keeping the database locked. Try again in a moment.")
)
DOWN = Outage("database_down", _("The database is not answering. Try again in a moment."))

_BY_ERRNO = dict.fromkeys([errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS], DISK_FULL)
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: DISK_FULL,
    sqlite3.SQLITE_IOERR: DISK_FULL,
    sqlite3.SQLITE_READONLY: DISK_FULL,
    sqlite3.SQLITE_CANTOPEN: DOWN,
}
_BY_SQLSTATE = {"53100": DISK_FULL, "55P03": LOCKED, "40P01": LOCKED}


def outage_behind(error: BaseException | None) -> Outage | None:
    """Looks at what was being handled too, since cleaning up after an outage often fails."""
    if error is None:
        return None
    return outage_behind(error.__context__) or _outage(error)


def _outage(error: BaseException) -> Outage | None:
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0)
    if isinstance(error, sqlite3.Error):
        return _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    cause = error.__cause__
    if isinstance(error, OperationalError | InterfaceError) and hasattr(cause, "sqlstate"):
        return _BY_SQLSTATE.get(getattr(cause, "sqlstate", ""), DOWN)
    return None
