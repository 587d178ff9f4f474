"""Answering polls before Django's stack, so that news costs in proportion to what changes.

One thread reads the versions of all that open pages follow, a few times a second. Since it reads
them from the database, it sees what any process has written.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl

from cachetools import LRUCache, TTLCache
from django.db import Error, connection

from tienlen.front.buffering import Answer, Scope
from tournaments.common import versions

logger = logging.getLogger(__name__)

READ_EVERY_SECONDS = 0.2
_TRUSTED_SECONDS = 1
"""After this long without a reading, Django answers, and so tells of any outage."""
_SHARED_SECONDS = 0.5
"""How long an audience's answer is sent before it is made anew."""
_FOLLOWED_SECONDS = 60
_MOST_FOLLOWED = 20_000
_NOTHING_NEW = Answer(204, [(b"cache-control", b"no-store")])


class Polls:
    def __init__(self) -> None:
        self._followed: TTLCache[str, bool] = TTLCache(_MOST_FOLLOWED, _FOLLOWED_SECONDS)
        self._current: set[str] = set()
        self._read_at = 0.0
        self._reader: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "versions")
        self._shared: LRUCache[tuple[str, str], _Shared] = LRUCache(64)

    async def answer(self, scope: Scope, django: Callable[[], Awaitable[Answer]]) -> Answer:
        query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        if scope["method"] != "GET" or "version" not in query:
            return await django()
        parts = versions.parts_of(query["version"])
        if parts and self._are_current(parts):
            self._follow(parts)
            return _NOTHING_NEW
        if audience := query.get("audience"):
            answer = await self._shared_answer(scope, audience, query["version"], django)
        else:
            answer = await django()
        if answer.status in (200, 204):
            self._follow(parts)
        return answer

    def _are_current(self, parts: list[str]) -> bool:
        fresh = time.monotonic() - self._read_at < _TRUSTED_SECONDS
        return fresh and self._current.issuperset(parts)

    def _follow(self, parts: list[str]) -> None:
        for part in parts:
            self._followed[versions.subject_of(part)] = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read_while_followed())

    async def _read_while_followed(self) -> None:
        while subjects := list(self._followed):
            began = time.monotonic()
            current = await asyncio.wrap_future(self._thread.submit(_read, subjects))
            self._current, self._read_at = current, began
            await asyncio.sleep(READ_EVERY_SECONDS)

    async def _shared_answer(
        self, scope: Scope, audience: str, seen: str, django: Callable[[], Awaitable[Answer]]
    ) -> Answer:
        """Django makes one answer, and the whole audience gets it."""
        zipped = any(
            name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"]
        )
        shared = self._shared.get(key := (scope["path"], f"{audience} {zipped}"))
        if shared is None:
            answer = await django()
            if _is_for(answer, audience):
                self._shared[key] = _Shared(answer)
            return answer
        asked_at = time.monotonic()
        async with shared.making:
            if shared.begun_at < asked_at - _SHARED_SECONDS:
                began, answer = time.monotonic(), await django()
                if not _is_for(answer, audience):
                    return answer
                shared.keep(answer, began)
        return _NOTHING_NEW if versions.parts_of(seen) == shared.parts else shared.answer


class _Shared:
    def __init__(self, answer: Answer) -> None:
        self.making = asyncio.Lock()
        self.keep(answer, 0)

    def keep(self, answer: Answer, begun_at: float) -> None:
        headers = [(name, value) for name, value in answer.headers if name.lower() != b"set-cookie"]
        self.answer, self.begun_at = answer._replace(headers=headers), begun_at
        self.parts = versions.parts_of(dict(headers)[versions.VERSION_HEADER.encode()].decode())


def _is_for(answer: Answer, audience: str) -> bool:
    """Django says so only to a visitor whom it has just found to be of that audience."""
    named = (versions.AUDIENCE_HEADER.encode(), audience.encode())
    return answer.status == 200 and answer.rest is None and named in answer.headers


def _read(subjects: list[str]) -> set[str]:
    try:
        return versions.current(subjects)
    except Error as error:
        logger.debug("The versions could not be read: %s", error)
        connection.close()
        return set()
