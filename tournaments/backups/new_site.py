"""Restoring from the browser, onto a running site where nothing has been recorded yet."""

import shutil
from pathlib import Path
from typing import IO

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.accounts.officials import official_called
from tournaments.backups import restoring, schema, tables
from tournaments.backups.stored import is_empty
from tournaments.common.actions import log_action
from tournaments.jobs.running import is_worker_busy
from tournaments.models import Official, Role


def restore_onto_empty_site(*, file: IO[bytes], organiser: Official) -> Official | None:
    """Returns the organiser's account in the restored club, which it is carried into.

    None if the backup has an account of that name. That one keeps its own role and password.
    """
    _check_free()
    with restoring.scratch_folder() as folder:
        path = Path(folder, "upload.zip")
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        with restoring.opened(path) as archive, transaction.atomic():
            tables.lock(schema.models_at(archive.schema))
            _check_free()
            restoring.swap(archive, replace=True, check_chains=True)
            log_action(str(organiser), gettext_noop("Restored the club from a backup."))
            if official_called(organiser.username):
                return None
            return Official.objects.create(
                username=organiser.username, password=organiser.password, role=Role.ORGANISER
            )


def _check_free() -> None:
    if not is_empty():
        message = _("This site has players or games already, so nothing was restored.")
        raise Declined("club_exists", message)
    # It would finish whichever job has the same number in the restored club.
    if is_worker_busy():
        raise Declined("busy", _("A job is running. Try again in a moment."))
