"""The backups that are kept in the data folder."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.accounts.officials import is_claimed
from tournaments.backups.writing import write_archive
from tournaments.models import Player, Session, Tournament


class Reason(TextChoices):
    DAILY = "daily", _("Daily")
    ASKED = "asked", _("Asked for")
    UPGRADE = "upgrade", _("Before an upgrade")
    RESTORE = "restore", _("Before a restore")
    SHUTDOWN = "shutdown", _("When tienlen was stopped")
    FINISH = "finish", _("After a tournament")


_STAMP = "%Y%m%dT%H%M%SZ"
_NAME = re.compile(rf"tienlen-(\d{{8}}T\d{{6}}Z)-({'|'.join(Reason.values)})-[0-9a-f]{{4}}\.zip")


class Backup(NamedTuple):
    made_at: datetime
    reason: Reason
    path: Path
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def is_empty() -> bool:
    """Nothing has been recorded, though there may be accounts and settings."""
    return not any(model.objects.exists() for model in (Player, Session, Tournament))


def holds_a_club() -> bool:
    return is_claimed() or not is_empty()


def backups() -> list[Backup]:
    """Newest first. A file with any other name is somebody's own, and is never touched."""
    found = []
    for path in folder().glob("*.zip"):
        if name := _NAME.fullmatch(path.name):
            made_at = datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC)
            with suppress(FileNotFoundError):  # It has just been pruned.
                file = path.stat()
                backup = Backup(made_at, Reason(name[2]), path, file.st_size)
                # A name tells only the second.
                found.append((made_at, file.st_mtime_ns, backup))
    return [backup for *_when, backup in sorted(found, reverse=True)]


def find_backup(name: str) -> Backup | None:
    return next((backup for backup in backups() if backup.path.name == name), None)


def keep_backup(reason: Reason, progress: Callable[[float], None] = lambda done: None) -> Path:
    folder().mkdir(exist_ok=True)
    path = folder() / f"tienlen-{timezone.now():{_STAMP}}-{reason}-{secrets.token_hex(2)}.zip"
    write_archive(path, progress)
    return path
