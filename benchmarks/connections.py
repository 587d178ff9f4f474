"""Just enough HTTP for a crowd. A library would take more of the machine than the site."""

import asyncio
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

_COOKIE = re.compile(r"\n(?i:set-cookie): ([^=]+)=([^;]*)")
_LENGTH = re.compile(r"\n(?i:content-length): (\d+)")


class Answer(NamedTuple):
    status: int
    head: str
    content: bytes

    @property
    def text(self) -> str:
        return self._first(0)

    @property
    def beginning(self) -> str:
        return self._first(1000)

    def _first(self, most: int) -> str:
        if "content-encoding: gzip" not in self.head.lower():
            return self.content.decode()
        return zlib.decompressobj(wbits=31).decompress(self.content, most).decode(errors="ignore")


class Connection:
    def __init__(self, port: int, headers: dict[str, str] | None = None) -> None:
        self.port = port
        self.headers = {"Host": "127.0.0.1", "Accept-Encoding": "gzip"} | (headers or {})
        self.cookies: dict[str, str] = {}
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: str | None = None) -> Answer:
        """Like a browser, it connects again if the server has closed an idle connection."""
        if self._streams:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                return await self._ask(path, body)
            self.close()
        self._streams = await asyncio.open_connection("127.0.0.1", self.port)
        return await self._ask(path, body)

    async def _ask(self, path: str, body: str | None) -> Answer:
        assert self._streams
        (reader, writer), content = self._streams, (body or "").encode()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = self.headers | {"Content-Length": len(content), "Cookie": cookies}
        lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1"]
        lines += [f"{name}: {value}" for name, value in headers.items()]
        writer.write("\r\n".join([*lines, "", ""]).encode() + content)
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        self.cookies.update(_COOKIE.findall(head))
        length = _LENGTH.search(head)
        content = await reader.readexactly(int(length[1])) if length else b""
        return Answer(int(head[9:12]), head, content)

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
