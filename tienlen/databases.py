"""How each kind of database is opened, so that a commit is on disk and no wait is endless."""

from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

LOCK_SECONDS = 15
# macOS only flushes the drive's own cache with fullfsync.
SQLITE_FLUSHING = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"

_SQLITE = "django.db.backends.sqlite3"
_OPTIONS: dict[str, dict[str, Any]] = {
    _SQLITE: {
        "transaction_mode": "IMMEDIATE",
        "timeout": LOCK_SECONDS,
        # Each thread has a cache of its own, which any other's write empties. So it is 500 kB.
        "init_command": f"PRAGMA journal_mode=WAL; PRAGMA cache_size=-500; {SQLITE_FLUSHING}",
    },
    "django.db.backends.postgresql": {
        "connect_timeout": 5,
        "options": f"-c lock_timeout={LOCK_SECONDS}s -c synchronous_commit=on",
    },
}


def configured(url: str | None, folder: Path) -> dict[str, Any]:
    """An entry for `DATABASES`. Options in the URL's query win over ours."""
    embedded: dict[str, Any] = {"ENGINE": _SQLITE, "NAME": folder / "club.sqlite3"}
    found = _parsed(url) if url else embedded
    options = _OPTIONS[found["ENGINE"]] | found.get("OPTIONS", {})
    return found | {"OPTIONS": options, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def _parsed(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url))
    except ValueError:
        found = {}
    if found.get("ENGINE") not in _OPTIONS:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME")
    return found
