"""The rows that every append and every poll starts from, by plain SQL like `replays.statements`.

A field that is not listed here is fetched if it is ever read.
"""

from collections.abc import Sequence

from django.db import connection

from replays.models import Log
from replays.statements import LOG_COLUMNS, rows
from tournaments.models import Official, Session, TableLink

_LARGEST_ID = 2**63 - 1
_SESSION = (
    "id",
    "log_id",
    "name",
    "date",
    "direction",
    "shared",
    "currency",
    "for_stakes",
    "revision",
)
_OFFICIAL = ("id", "username", "role")


def _columns(table: str, names: Sequence[str]) -> str:
    return ", ".join(f'{table}."{name}"' for name in names)


_WITH_LOG = (
    f"SELECT {_columns('s', _SESSION)}, {_columns('l', LOG_COLUMNS)} FROM tournaments_session s"
    " JOIN replays_log l ON l.id = s.log_id WHERE s.id = %s"
)
_TOKENS_OWNER = (
    f"SELECT {_columns('o', _OFFICIAL)} FROM tournaments_official o JOIN tournaments_apitoken t"
    " ON t.official_id = o.id WHERE t.secret_hash = %s AND o.is_active"
)
_LINK = "SELECT id, session_id, revoked_at IS NOT NULL FROM tournaments_tablelink WHERE secret = %s"


def session_with_log(pk: int) -> Session | None:
    for row in rows(_WITH_LOG, min(pk, _LARGEST_ID)):
        session = Session.from_db(connection.alias, _SESSION, row[: len(_SESSION)])
        session.log = Log.from_db(connection.alias, LOG_COLUMNS, row[len(_SESSION) :])
        return session
    return None


def owner_of_token(secret_hash: str) -> Official | None:
    for row in rows(_TOKENS_OWNER, secret_hash):
        return Official.from_db(connection.alias, _OFFICIAL, row)
    return None


def table_link(secret: str) -> tuple[TableLink, bool] | None:
    """With whether it has been revoked."""
    for *row, revoked in rows(_LINK, secret):
        return TableLink.from_db(connection.alias, ("id", "session_id"), row), bool(revoked)
    return None
