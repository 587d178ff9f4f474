"""When a backup is made: each day, after a tournament, at shutdown, and when somebody asks."""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.backups.comparing import is_same_club
from tournaments.backups.pruning import prune
from tournaments.backups.stored import Reason, backups, holds_a_club, keep_backup
from tournaments.common.actions import log_action
from tournaments.jobs.running import Run, queue_job
from tournaments.models import Job, Tournament

KIND = "backup"
_DAY = timedelta(days=1)
_BETWEEN_TRIES = timedelta(hours=1)


@transaction.atomic
def ask_for_backup(*, author: str) -> Job:
    log_action(author, gettext_noop("Asked for a backup"))
    return queue_job(kind=KIND, title=_("Backup"), author=author, reason=Reason.ASKED)


def queue_daily_backup() -> None:
    """If one is due. A laptop that is on only for club nights gets it when it starts."""
    now = timezone.now()
    made = any(b.reason == Reason.DAILY and now - _DAY < b.made_at <= now for b in backups())
    dailies = Job.objects.filter(kind=KIND, arguments__reason=Reason.DAILY)
    tried = dailies.filter(created_at__range=(now - _BETWEEN_TRIES, now))
    if not made and not tried.exists() and holds_a_club():
        queue_job(kind=KIND, title=_("Daily backup"), author="", reason=Reason.DAILY)


def queue_backup_of_finish(tournament: Tournament) -> Job:
    """Belongs in the transaction that finishes it, so that the worker starts only after that."""
    title = _("Backup after %(event)s") % {"event": tournament}
    return queue_job(kind=KIND, title=title, author="", reason=Reason.FINISH)


def back_up_at_shutdown() -> Path | None:
    """Not as a job, since the worker has stopped. None if the newest backup has it all."""
    if not holds_a_club():
        return None
    earlier = backups()
    path = keep_backup(Reason.SHUTDOWN)
    with suppress(Declined):
        if earlier and is_same_club(path, earlier[0].path):
            path.unlink()
            return None
    prune(keep=[path])
    return path


def run_backup(run: Run) -> None:
    path = keep_backup(Reason(run.job.arguments["reason"]), run.note_progress)
    prune(keep=[path])
    run.finish(name=path.name, size=path.stat().st_size)


def last_backup_if_failed() -> Job | None:
    last = Job.objects.filter(kind=KIND).order_by("pk").last()
    return last if last and last.state == Job.State.FAILED else None
