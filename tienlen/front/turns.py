"""Which request runs Django next.

Threads that run at once only take the interpreter from each other, and a tap that holds SQLite's
write lock would wait for it again after every query. So requests take turns. A turn ends early once
a tap only waits for the disk, and when a request proves slow.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from django.db import connection
from django.dispatch import receiver

from replays.models import appended

_Result = TypeVar("_Result")

LONGEST_SECONDS = 0.1

_thread = threading.local()


class Turns:
    def __init__(self, threads: Executor) -> None:
        self._threads = threads
        # With a database server, every query is a wait.
        self._turns = asyncio.Semaphore(1 if connection.vendor == "sqlite" else 3)

    async def run(self, work: Callable[[], _Result]) -> _Result:
        loop, over = asyncio.get_running_loop(), asyncio.Event()

        def in_its_thread() -> _Result:
            _thread.end_turn = lambda: loop.call_soon_threadsafe(over.set)
            return work()

        async with self._turns:
            result = loop.run_in_executor(self._threads, in_its_thread)
            result.add_done_callback(lambda _: over.set())
            timer = loop.call_later(LONGEST_SECONDS, over.set)
            await over.wait()
            timer.cancel()
        return await result


@receiver(appended)
def _end_turn(**_: Any) -> None:
    if end := vars(_thread).pop("end_turn", None):
        end()
