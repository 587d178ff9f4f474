"""Sending a job's id to Celery from a thread, so that no request waits for the broker."""

import logging
import threading
from functools import cache
from queue import SimpleQueue

from celery import current_app

logger = logging.getLogger(__name__)


def enqueue(job: int) -> None:
    if current_app.conf.task_always_eager:
        _send(job)
    else:
        _outbox().put(job)


@cache
def _outbox() -> SimpleQueue[int]:
    outbox: SimpleQueue[int] = SimpleQueue()

    def deliver() -> None:
        while True:
            _send(outbox.get())

    threading.Thread(target=deliver, daemon=True).start()
    return outbox


def _send(job: int) -> None:
    try:
        current_app.signature("tournaments.tasks.run", args=(job,)).apply_async(retry=False)
    except Exception as error:  # Each kind of broker fails in its own way.
        logger.warning("Job %d waits, because the queue is down: %s", job, error)
