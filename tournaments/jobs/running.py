"""Queueing work, and running it so that a lost message or a killed worker only delays it."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from replays.errors import Declined
from tournaments.common.outages import DISK_FULL, outage_behind
from tournaments.jobs.queue import enqueue
from tournaments.models import Job, Upload

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=20)
"""After this long without a sign of life, a job is queued again."""
MAX_ATTEMPTS = 5
_HEARTBEAT_SECONDS = 3


class Superseded(Exception):
    """Another worker has taken the job over."""


class Failure(Exception):
    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.result = {"message": message, **details}


class Run:
    """One attempt at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.noted: int | None = None

    def progress(self, fraction: float) -> None:
        if (percent := int(100 * fraction)) != self.job.percent:
            self.update(percent=percent)

    def note_progress(self, fraction: float) -> None:
        """For work that cannot write just now. The next heartbeat passes it on."""
        self.noted = int(100 * fraction)

    def finish(self, **result: Any) -> None:
        """Belongs in the transaction that makes the work visible, so that both happen once."""
        self.update(state=Job.State.DONE, percent=100, result=result)
        Upload.objects.filter(job=self.job).delete()

    def update(self, **fields: Any) -> None:
        if not self.row().update(touched_at=timezone.now(), **fields):
            raise Superseded
        vars(self.job).update(fields)

    def row(self) -> QuerySet[Job]:
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=Job.State.RUNNING)


@transaction.atomic
def queue_job(
    *, kind: str, title: str, author: str, upload: bytes | None = None, **arguments: Any
) -> Job:
    language = translation.get_language() or "en"
    job = Job.objects.create(
        kind=kind, title=title[:200], author=author, language=language, arguments=arguments
    )
    if upload is not None:
        Upload.objects.create(job=job, content=upload)
    transaction.on_commit(lambda: enqueue(job.pk))
    return job


def retry_job(*, job: Job) -> None:
    """Does nothing unless the job has failed."""
    requeue_job(Job.objects.filter(pk=job.pk, state=Job.State.FAILED), job.arguments)


@transaction.atomic
def requeue_job(job: QuerySet[Job], arguments: dict[str, Any]) -> None:
    """Runs the job again, if there is one and it has finished."""
    finished = job.filter(state__in=Job.FINISHED)
    changes = {"arguments": arguments, "touched_at": timezone.now()}
    for pk in finished.select_for_update(of=["self"]).values_list("pk", flat=True):
        waiting = {"state": Job.State.WAITING, "attempt": 0, "percent": 0, "result": {}}
        Job.objects.filter(pk=pk).update(**waiting, **changes)
        transaction.on_commit(partial(enqueue, pk))


def restart_jobs(*, kind: str) -> None:
    """Those that have not finished start afresh, once this transaction has ended."""
    unfinished = Job.objects.filter(kind=kind, state__in=Job.UNFINISHED)
    for pk in unfinished.select_for_update().values_list("pk", flat=True):
        Job.objects.filter(pk=pk).update(state=Job.State.WAITING, percent=0)
        transaction.on_commit(partial(enqueue, pk))


def requeue_silent_jobs() -> None:
    unfinished = Job.objects.filter(state__in=Job.UNFINISHED)
    silent = unfinished.filter(touched_at__lt=timezone.now() - SILENCE)
    if numbers := list(silent.order_by("pk").values_list("pk", flat=True)):
        # Or the queue would fill with copies while the worker is busy with a long job.
        silent.filter(state=Job.State.WAITING).update(touched_at=timezone.now())
    for pk in numbers:
        enqueue(pk)


def current_job(kind: str, rest_after_failure: timedelta) -> Job | None:
    """One that is unfinished, or that failed too lately for another to be started by itself."""
    unfinished = Q(state__in=Job.UNFINISHED)
    resting = Q(state=Job.State.FAILED, touched_at__gt=timezone.now() - rest_after_failure)
    return Job.objects.filter(unfinished | resting, kind=kind).last()


def is_worker_busy() -> bool:
    alive = Job.objects.filter(state=Job.State.RUNNING, touched_at__gte=timezone.now() - SILENCE)
    return alive.exists()


def run_job(pk: int, handlers: dict[str, str]) -> None:
    """Safe to call twice: only one caller claims the job."""
    run = _claim(pk)
    if run is None:
        return
    with translation.override(run.job.language), _heartbeat(run):
        try:
            if run.job.attempt > MAX_ATTEMPTS:
                raise Failure(_("The worker stopped each time that it tried this."))
            import_string(handlers[run.job.kind])(run)
        except Superseded:
            return
        except Exception as error:
            if result := _failure(run.job, error):
                run.row().update(state=Job.State.FAILED, result=result, touched_at=timezone.now())


def _failure(job: Job, error: Exception) -> dict[str, Any] | None:
    """What to tell the person who asked. None leaves the job to be run again."""
    if isinstance(error, Failure):
        return error.result
    if isinstance(error, Declined):
        return {"message": error.message, "code": error.code}
    logger.error("Job %d stopped, on attempt %d.", job.pk, job.attempt, exc_info=error)
    outage = outage_behind(error)
    if outage is None:
        return {"message": _("Something went wrong on our side. The server’s log has the details.")}
    if outage is DISK_FULL or job.attempt >= MAX_ATTEMPTS:
        return {"message": str(outage.message)}
    return None


@transaction.atomic
def _claim(pk: int) -> Run | None:
    now = timezone.now()
    free = Q(state=Job.State.WAITING) | Q(state=Job.State.RUNNING, touched_at__lt=now - SILENCE)
    claim = {"state": Job.State.RUNNING, "attempt": F("attempt") + 1, "touched_at": now}
    return Run(Job.objects.get(pk=pk)) if Job.objects.filter(free, pk=pk).update(**claim) else None


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    stop = threading.Event()

    def beat() -> None:
        while not stop.wait(_HEARTBEAT_SECONDS):
            try:
                percent = F("percent") if run.noted is None else run.noted
                run.row().update(touched_at=timezone.now(), percent=percent)
            except Error:
                logger.warning("Job %d could not report that it is alive.", run.job.pk)
            finally:
                connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
