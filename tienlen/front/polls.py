"""Answering polls before Django's stack, so that news costs in proportion to what changes.

One thread reads the versions of all that open pages follow, a few times a second. Since it reads
them from the database, it sees what any process has written.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TypeAlias
from urllib.parse import parse_qsl

from cachetools import LRUCache
from django.db import Error, connection

from tienlen.front.buffering import Answer, Scope
from tournaments.common import versions

logger = logging.getLogger(__name__)

Ask: TypeAlias = Callable[[float], Awaitable[Answer]]
"""Puts the request to Django, with the seconds for which it gives way."""

READ_EVERY_SECONDS = 0.2
HELD_SECONDS = 4.8
"""How long a page's poll waits for news. `static/behind.js` allows for it."""
_TRUSTED_SECONDS = 1
"""After this long without a reading, Django answers, and so tells of any outage."""
_SHARED_SECONDS = 0.6
"""How long an audience's answer is sent before it is made anew."""
_GIVES_WAY_SECONDS = 1.2
"""How long one page's news lets taps go first, which still leaves it under two seconds behind."""
_SHARED_GIVES_WAY_SECONDS = 0.2
"""An audience's pages have spent most of those two seconds between polls, and on an old answer."""
_FOLLOWED_SECONDS = 60
_NOTHING_NEW = Answer(204, [(b"cache-control", b"no-store")])


class Polls:
    def __init__(self) -> None:
        self._followed: dict[str, float] = {}
        """Until when each subject is read."""
        self._current: set[str] = set()
        self._read_at = 0.0
        self._held: dict[asyncio.Future[None], list[str]] = {}
        self._reader: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "versions")
        self._shared: LRUCache[tuple[str, str], _Shared] = LRUCache(64)

    async def answer(self, scope: Scope, ask: Ask) -> Answer:
        query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        seen = query.get("version", "") if scope["method"] == "GET" else ""
        # A recorder's poll is neither held nor put back, since its taps wait behind it.
        is_page = (b"hx-request", b"true") in scope["headers"]
        if (parts := versions.parts_of(seen)) and self._are_current(parts):
            self._follow(parts)
            # A page that says that it is behind wants to know at once that it is not.
            waits = is_page and (b"prefer", b"wait=0") not in scope["headers"]
            if not (waits and await self._news(parts)):
                return _NOTHING_NEW
        if seen and (audience := query.get("audience")):
            answer = await self._shared_answer(scope, audience, seen, ask)
        else:
            answer = await ask(_GIVES_WAY_SECONDS if seen and is_page else 0)
        if answer.version:
            self._follow(versions.parts_of(answer.version))
        return answer

    async def _news(self, parts: list[str]) -> bool:
        """Whether any comes while the poll is held."""
        self._held[news := asyncio.get_running_loop().create_future()] = parts
        await asyncio.wait([news], timeout=HELD_SECONDS)
        del self._held[news]
        return not self._are_current(parts)

    def _are_current(self, parts: list[str]) -> bool:
        fresh = time.monotonic() - self._read_at < _TRUSTED_SECONDS
        return fresh and self._current.issuperset(parts)

    def _follow(self, parts: list[str]) -> None:
        until = time.monotonic() + _FOLLOWED_SECONDS
        for part in parts:
            self._followed[versions.subject_of(part)] = until
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read_while_followed())

    async def _read_while_followed(self) -> None:
        while self._followed:
            began = time.monotonic()
            self._followed = {each: end for each, end in self._followed.items() if end > began}
            subjects = frozenset(self._followed)
            current = await asyncio.wrap_future(self._thread.submit(_read, subjects))
            self._current, self._read_at = current, began
            for news, parts in self._held.items():
                if not (current.issuperset(parts) or news.done()):
                    news.set_result(None)
            await asyncio.sleep(READ_EVERY_SECONDS)

    async def _shared_answer(self, scope: Scope, audience: str, seen: str, ask: Ask) -> Answer:
        """Django makes one answer, and the whole audience gets it."""
        zipped = any(
            name == b"accept-encoding" and b"gzip" in value for name, value in scope["headers"]
        )
        shared, asked_at = (
            self._shared.setdefault((scope["path"], f"{audience} {zipped}"), _Shared()),
            time.monotonic(),
        )
        async with shared.making:
            if shared.answer and shared.begun_at >= asked_at - _SHARED_SECONDS:
                return _NOTHING_NEW if seen == shared.answer.version else shared.answer
            if not shared.has_lapsed:
                return await shared.make(audience, ask(_SHARED_GIVES_WAY_SECONDS))
        # Django gives each of them a new secret, and they need not queue for it.
        return await shared.make(audience, ask(_GIVES_WAY_SECONDS))


class _Shared:
    def __init__(self) -> None:
        self.making = asyncio.Lock()
        self.answer: Answer | None = None
        self.begun_at = 0.0
        self.has_lapsed = False

    async def make(self, audience: str, django: Awaitable[Answer]) -> Answer:
        began, answer = time.monotonic(), await django
        self.has_lapsed = not _is_for(answer, audience)
        if not self.has_lapsed:
            headers = [pair for pair in answer.headers if pair[0].lower() != b"set-cookie"]
            self.answer, self.begun_at = answer._replace(headers=headers), began
        return answer


def _is_for(answer: Answer, audience: str) -> bool:
    """Django says so only to a visitor whom it has just found to be of that audience."""
    named = (versions.AUDIENCE_HEADER.encode(), audience.encode())
    return answer.status == 200 and answer.rest is None and named in answer.headers


_reader_of = lru_cache(maxsize=1)(versions.reader_of)
"""A hall's pages follow the same subjects for minutes on end."""


def _read(subjects: frozenset[str]) -> set[str]:
    try:
        return _reader_of(subjects)()
    except Error as error:
        logger.debug("The versions could not be read: %s", error)
        connection.close()
        return set()
