"""Which request runs Django next.

Threads that run at once only take the interpreter from each other, and a tap that holds SQLite's
write lock would wait for it again after every query. So requests take turns, and the thread that
ends one goes straight on to the next. A request that proves slow no longer holds the others up.
"""

import asyncio
import heapq
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from itertools import count
from threading import Lock, get_ident
from typing import Any, NamedTuple, TypeVar

_Result = TypeVar("_Result")

LONGEST_SECONDS = 0.1


class _Request(NamedTuple):
    due: float
    arrival: int
    work: Callable[[], Any]
    result: Future[Any]


class Turns:
    def __init__(self, threads: Executor, at_once: int) -> None:
        self._threads, self._at_once = threads, at_once
        self._waiting: list[_Request] = []
        self._arrivals = count()
        self._ends: dict[int, float] = {}
        """When each working thread's turn runs out."""
        self._lock = Lock()
        self._watcher: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], _Result], *, gives_way: float = 0) -> _Result:
        """Requests that arrive up to `gives_way` seconds later go first."""
        request = _Request(time.monotonic() + gives_way, next(self._arrivals), work, Future())
        with self._lock:
            heapq.heappush(self._waiting, request)
        self._call_a_thread()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        result: _Result = await asyncio.wrap_future(request.result)
        return result

    async def _watch(self) -> None:
        while self._waiting:
            await asyncio.sleep(LONGEST_SECONDS / 4)
            self._call_a_thread()

    def _call_a_thread(self) -> None:
        with self._lock:
            if self._is_time():
                self._threads.submit(self._serve)

    def _serve(self) -> None:
        while request := self._next():
            if not request.result.set_running_or_notify_cancel():
                continue
            try:
                request.result.set_result(request.work())
            except BaseException as error:
                request.result.set_exception(error)

    def _next(self) -> _Request | None:
        with self._lock:
            self._ends.pop(get_ident(), None)
            if not self._is_time():
                return None
            self._ends[get_ident()] = time.monotonic() + LONGEST_SECONDS
            return heapq.heappop(self._waiting)

    def _is_time(self) -> bool:
        now = time.monotonic()
        taken = sum(end > now for end in self._ends.values())
        return bool(self._waiting) and taken < self._at_once
