"""Which request runs Django next.

Threads that run at once only take the interpreter from each other, and a tap that holds SQLite's
write lock would wait for it again after every query. So requests take turns, and the thread that
ends one goes straight on to the next. A long page lends its turn to the taps that come meanwhile,
and any other request that proves slow no longer holds the others up.
"""

import asyncio
import heapq
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from itertools import count
from threading import Lock, get_ident
from typing import Any, NamedTuple, TypeVar

_Result = TypeVar("_Result")

LONGEST_SECONDS = 0.1
SHORTEST_SECONDS = 0.005
"""A turn is not lent before this, since most pages are done sooner than it could change hands."""


class _Request(NamedTuple):
    due: float
    arrival: int
    gives_way: bool
    work: Callable[[], Any]
    result: Future[Any]

    def do(self) -> None:
        if self.result.set_running_or_notify_cancel():
            try:
                self.result.set_result(self.work())
            except BaseException as error:
                self.result.set_exception(error)


class _Turn(NamedTuple):
    request: _Request
    began: float


class Turns:
    def __init__(self, threads: Executor, at_once: int) -> None:
        self._threads, self._at_once = threads, at_once
        self._waiting: list[_Request] = []
        self._arrivals = count()
        self._taken: dict[int, _Turn] = {}
        """By the thread."""
        self._lock = Lock()
        self._watcher: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[], _Result], *, gives_way: float = 0) -> _Result:
        """Requests that arrive up to `gives_way` seconds later go first."""
        due = time.monotonic() + gives_way
        request = _Request(due, next(self._arrivals), bool(gives_way), work, Future())
        with self._lock:
            heapq.heappush(self._waiting, request)
        self._call_a_thread()
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        result: _Result = await asyncio.wrap_future(request.result)
        return result

    def lend(self) -> None:
        """A request that gives way calls this as it runs, to let those go first that came since."""
        own, began = self._taken[get_ident()]
        if time.monotonic() < began + SHORTEST_SECONDS:
            return
        while request := self._take_before(own):
            # It may be slow, or need a lock that the lender holds.
            if wait([self._threads.submit(request.do)], LONGEST_SECONDS).not_done:
                return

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
            request.do()

    def _next(self) -> _Request | None:
        with self._lock:
            self._taken.pop(get_ident(), None)
            if not self._is_time():
                return None
            self._begin(request := heapq.heappop(self._waiting))
            return request

    def _take_before(self, own: _Request) -> _Request | None:
        with self._lock:
            # Another page might only wait for the standings that this one is working out.
            if not self._waiting or self._waiting[0].gives_way or own < self._waiting[0]:
                return None
            self._begin(own)
            return heapq.heappop(self._waiting)

    def _begin(self, request: _Request) -> None:
        self._taken[get_ident()] = _Turn(request, time.monotonic())

    def _is_time(self) -> bool:
        since = time.monotonic() - LONGEST_SECONDS
        taken = sum(turn.began > since for turn in self._taken.values())
        return bool(self._waiting) and taken < self._at_once
