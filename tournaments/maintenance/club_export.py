"""Every session of the club as a .tln file, in one zip."""

from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.spelling import bare
from tournaments.common.actions import log_action
from tournaments.common.every_session import each_session
from tournaments.common.files import PARTIAL, written_whole
from tournaments.jobs.files import file_of, folder
from tournaments.jobs.running import Run, queue_job, restart_jobs
from tournaments.models import Job
from tournaments.sessions.exports import log_text
from tournaments.static_pages import jobs as static_pages

KIND = "export"


@transaction.atomic
def export_club(*, author: str) -> Job:
    log_action(author, gettext_noop("Exported every session"))
    return queue_job(kind=KIND, title=_("Export of every session"), author=author)


def discard_exports() -> None:
    """When a name in them must go. One that is being written begins again."""
    restart_jobs(kind=KIND)
    restart_jobs(kind=static_pages.KIND)
    for file in folder().glob("*.zip"):
        file.unlink(missing_ok=True)
    for file in folder().glob(f".*{PARTIAL}"):
        with suppress(PermissionError):  # On Windows its writer holds it, and deletes it itself.
            file.unlink(missing_ok=True)


def run_export(run: Run) -> None:
    folder().mkdir(exist_ok=True)
    path = file_of(run.job)
    with written_whole(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for session in each_session(run.progress):
            name = slugify(f"{session.date} {session.pk} {bare(session.name)}")[:80]
            archive.writestr(f"{name}.tln", log_text(session, hide_cards=False))
    run.finish(sessions=len(archive.namelist()), size=path.stat().st_size)
