"""The worker's own chores, at its start and every few minutes."""

import shutil
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from tournaments.backups import restoring, stored
from tournaments.backups.jobs import queue_daily_backup
from tournaments.common.files import PARTIAL
from tournaments.jobs import files as exports
from tournaments.models import Job
from tournaments.ratings.jobs import refresh_if_stale
from tournaments.sessions import imports

JOBS_KEPT = timedelta(days=30)
EXPORTS_KEPT = timedelta(days=7)
_PARTIAL_FILES_KEPT = timedelta(hours=1)
"""Since the last write. Whatever was writing it has been killed."""
_SCRATCH_KEPT = timedelta(days=1)
"""What a restore that was killed has left is a copy of a whole club."""


def keep_house() -> None:
    # Files go first, so that a full disk gets room before anything is written.
    for folder in (stored.folder(), exports.folder()):
        _delete_old(folder.glob(f".*{PARTIAL}"), _PARTIAL_FILES_KEPT)
    _delete_old(exports.folder().glob("*.zip"), EXPORTS_KEPT)
    _delete_old(Path(settings.DATA_DIR).glob(f"{restoring.SCRATCH}*"), _SCRATCH_KEPT)
    imports.discard_abandoned_drafts()
    finished = Job.objects.filter(state__in=Job.FINISHED)
    finished.filter(touched_at__lt=timezone.now() - JOBS_KEPT).delete()
    queue_daily_backup()
    refresh_if_stale()


def _delete_old(files: Iterable[Path], age: timedelta) -> None:
    for file in files:
        if file.stat().st_mtime < (timezone.now() - age).timestamp():
            if file.is_dir():
                shutil.rmtree(file, ignore_errors=True)
            else:
                file.unlink(missing_ok=True)
