"""Calling the WSGI application only with a whole request, and sending its answer without it.

Django's own ASGI handler reads a body first too, but takes a new thread and a new database
connection for every request.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple, TypeAlias
from wsgiref.types import WSGIApplication

from django.core.handlers.asgi import ASGIRequest
from django.db import connection

from tienlen.front.turns import Turns
from tienlen.limits import largest_body
from tournaments.common.versions import FOLLOWED

Scope: TypeAlias = Mapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Mapping[str, Any]]]
Send: TypeAlias = Callable[[Mapping[str, Any]], Awaitable[None]]
Headers: TypeAlias = list[tuple[bytes, bytes]]

THREADS = 6
SILENCE_SECONDS = 60
"""A body that stops coming for this long is given up."""
_IN_MEMORY = 256 * 1024


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""
    rest: "_Rest | None" = None
    """Of a file that is too large to hold at once."""
    version: str = ""
    """Of what it shows, if that is live."""


class _Rest(NamedTuple):
    chunks: Iterator[bytes]
    close: Callable[[], None]


class Buffered:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        # Its threads never retire, so each keeps its one database connection.
        self._threads = ThreadPoolExecutor(THREADS, "django")
        # With a database server, every query is a wait.
        self._turns = Turns(self._threads, 1 if connection.vendor == "sqlite" else 3)

    async def answer(self, scope: Scope, receive: Receive, gives_way: float = 0) -> Answer:
        with SpooledTemporaryFile(_IN_MEMORY) as body:
            environ = _environ(scope, body)
            try:
                environ["CONTENT_LENGTH"] = str(await _read(receive, body, environ))
            except (TimeoutError, ConnectionError):
                return Answer(408, [(b"connection", b"close")])
            body.seek(0)
            call = self._call_giving_way if gives_way else self._call
            return await self._turns.run(lambda: call(environ), gives_way=gives_way)

    async def send(self, answer: Answer, send: Send) -> None:
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        part, rest = answer.body, answer.rest
        if rest:
            try:
                while part:
                    await send({"type": "http.response.body", "body": part, "more_body": True})
                    part = await asyncio.wrap_future(self._threads.submit(_some, rest.chunks))
            finally:
                self._threads.submit(rest.close)
        await send({"type": "http.response.body", "body": part})

    def _call_giving_way(self, environ: dict[str, Any]) -> Answer:
        def after_others(execute: Callable[..., Any], *query: Any) -> Any:
            if not connection.in_atomic_block:
                self._turns.lend()
            return execute(*query)

        with connection.execute_wrapper(after_others):
            return self._call(environ)

    def _call(self, environ: dict[str, Any]) -> Answer:
        started: list[Answer] = []

        def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            pairs = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]
            started.append(Answer(int(status[:3]), pairs))

        response = self._application(environ, start_response)
        with ExitStack() as closing:
            if close := getattr(response, "close", None):
                closing.callback(close)
            chunks = iter(response)
            body = _some(chunks)
            rest = _Rest(chunks, closing.pop_all().close) if len(body) >= _IN_MEMORY else None
        return started[-1]._replace(body=body, rest=rest, version=environ.get(FOLLOWED, ""))


async def _read(receive: Receive, body: IO[bytes], environ: Mapping[str, Any]) -> int:
    """The body's length. One past the limit is left unread, for Django to refuse by its length."""
    stated, limit = environ.get("CONTENT_LENGTH", ""), largest_body(environ.get("CONTENT_TYPE", ""))
    if stated.isdecimal() and int(stated) > limit:
        return int(stated)
    more = bool(stated.strip("0")) or "HTTP_TRANSFER_ENCODING" in environ
    while more and body.tell() <= limit:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] != "http.request":
            raise ConnectionError
        body.write(message.get("body", b""))
        more = message.get("more_body", False)
    if stated.isdecimal() and body.tell() < int(stated):
        raise ConnectionError
    return body.tell()


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    # It would decode the query as UTF-8, where WSGI passes on any bytes.
    request = ASGIRequest({**scope, "query_string": b""}, body)
    return request.META | {
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "wsgi.input": body,
        "wsgi.url_scheme": scope["scheme"],
    }


def _some(chunks: Iterator[bytes]) -> bytes:
    taken = bytearray()
    while len(taken) < _IN_MEMORY and (chunk := next(chunks, None)) is not None:
        taken += chunk
    return bytes(taken)
