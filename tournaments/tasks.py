"""What the Celery worker does."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from celery import shared_task
from celery.signals import worker_ready
from django.db import connection

from tournaments.analysis.backlog import keep_up_with_games
from tournaments.jobs import running
from tournaments.maintenance.housekeeping import keep_house
from tournaments.sessions import imports

logger = logging.getLogger(__name__)

HANDLERS = {
    "import": "tournaments.sessions.imports.run_import",
    "draw": "tournaments.rounds.draws.run_draw",
    "ratings": "tournaments.ratings.jobs.run_ratings",
    "review": "tournaments.analysis.jobs.run_reviews",
    "fair_play": "tournaments.analysis.reports.run_fair_play",
    "audit": "tournaments.maintenance.club_audit.run_audit",
    "export": "tournaments.maintenance.club_export.run_export",
    "static_pages": "tournaments.static_pages.jobs.run_export",
    "backup": "tournaments.backups.jobs.run_backup",
}
"""By name, so that the worker loads only what it is asked for."""

_CHORES = {running.requeue_silent_jobs: 5, keep_up_with_games: 5, keep_house: 600}
"""How many seconds lie between one time and the next."""


@shared_task
def run(job: int) -> None:
    running.run_job(job, HANDLERS)
    imports.discard_abandoned_drafts()


@worker_ready.connect
def _start_chores(**_: Any) -> None:
    for chore, seconds in _CHORES.items():
        threading.Thread(target=_repeat, args=(chore, seconds), daemon=True).start()


def _repeat(chore: Callable[[], None], seconds: int) -> None:
    """In the place of Celery beat, which would be one more process to keep running."""
    while True:
        try:
            chore()
        except Exception:
            logger.exception("%s failed, and will be tried again.", chore.__name__)
        finally:
            connection.close()
        time.sleep(seconds)
