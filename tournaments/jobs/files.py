"""Where the zips that jobs make are kept."""

from pathlib import Path

from django.conf import settings

from tournaments.models import Job


def folder() -> Path:
    return Path(settings.DATA_DIR, "exports")


def file_of(job: Job) -> Path:
    # With the time, because a restore may give the number to another job.
    return folder() / f"{job.pk}-{job.created_at:%Y%m%dT%H%M%S}.zip"
