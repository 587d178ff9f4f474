"""The job that brings the ratings up to date."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.jobs.running import Run, queue_job
from tournaments.models import Job, Rating
from tournaments.ratings.upkeep import catch_up, is_stale, take_lock

KIND = "ratings"
_REST_AFTER_FAILURE = timedelta(minutes=1)
_KEPT_FOR = timedelta(hours=1)
"""A live table makes a job every few seconds, and none is of use for long."""


def refresh_if_stale() -> Job | None:
    """Returns the one job that is catching up, or None if the ratings are level with the games."""
    job = _current_job()
    if job or not is_stale():
        return job
    with transaction.atomic():
        take_lock()
        return _current_job() or queue_job(kind=KIND, title=_("Ratings"), author="")


def run_ratings(run: Run) -> None:
    catch_up(run.progress)
    run.finish(players=Rating.objects.count())
    Job.objects.filter(kind=KIND, touched_at__lt=timezone.now() - _KEPT_FOR).delete()


def _current_job() -> Job | None:
    unfinished = Q(state__in=Job.UNFINISHED)
    resting = Q(state=Job.State.FAILED, touched_at__gt=timezone.now() - _REST_AFTER_FAILURE)
    return Job.objects.filter(unfinished | resting, kind=KIND).last()
