"""The job that brings the ratings up to date."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.jobs.running import Run, current_job, queue_job
from tournaments.models import Job, Rating
from tournaments.ratings.upkeep import catch_up, is_stale, take_lock

KIND = "ratings"
_REST_AFTER_FAILURE = timedelta(minutes=1)
_KEPT_FOR = timedelta(hours=1)
"""A live table makes a job every few seconds, and none is of use for long."""


def refresh_if_stale() -> Job | None:
    """Returns the one job that is catching up, or None if the ratings are level with the games."""
    job = current_job(KIND, _REST_AFTER_FAILURE)
    if job or not is_stale():
        return job
    with transaction.atomic():
        take_lock()
        job = current_job(KIND, _REST_AFTER_FAILURE)
        return job or queue_job(kind=KIND, title=_("Ratings"), author="")


def run_ratings(run: Run) -> None:
    catch_up(run.progress)
    run.finish(players=Rating.objects.count())
    Job.objects.filter(kind=KIND, touched_at__lt=timezone.now() - _KEPT_FOR).delete()
