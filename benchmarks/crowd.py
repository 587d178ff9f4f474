"""The phones, programs and pages of a hall. Each behaves as the real one does."""

import asyncio
import html
import json
import re
import time
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable
from random import Random
from typing import Any
from urllib.parse import urlencode

from benchmarks.connections import Answer, Connection
from benchmarks.simulated_files import PLAYERS, games

TAP_SECONDS = 3
POLL_SECONDS = 1.5
PROGRAM_SECONDS = 5
RELOAD_SECONDS = 5
_FEWEST_LINES_IN_A_GAME = 15


def lines_at(session: int, players: list[str], seconds: int) -> tuple[list[str], list[str]]:
    """Those played before the clock starts, so that games end evenly in the hall, and the rest."""
    names = dict(zip(PLAYERS, players, strict=True))
    played = games(seconds // TAP_SECONDS // _FEWEST_LINES_IN_A_GAME + 3, session, by_ranks=True)
    lines = [re.sub("|".join(names), lambda m: names[m[0]], x) for g in played for x in g][1:]
    head_start = Random(session).randrange(60)
    return lines[:head_start], lines[head_start:]


class Table:
    def __init__(self, found: dict[str, Any]) -> None:
        self.id, self.seq, self.link = found["id"], found["seq"], found["link"]
        self.lines = deque(found["lines"])
        self.taps: list[float] = []
        """When each was acknowledged, as are the ends of games below."""
        self.games: list[float] = []


class Crowd:
    def __init__(self, port: int, token: str) -> None:
        self.port, self.random, self.ends_at = port, Random(1), 0.0
        self.api = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.taps: list[float] = []
        self.loads: list[float] = []
        self.lags: dict[str, list[float]] = {}
        self.games: list[float] = []
        self.errors: Counter[str] = Counter()

    async def record_by_api(self, table: Table) -> None:
        http, path = Connection(self.port, self.api), f"/api/v1/sessions/{table.id}/events/"
        due = time.monotonic() + self.random.uniform(0, TAP_SECONDS)
        while (due := due + TAP_SECONDS) < self.ends_at:
            await asyncio.sleep(due - time.monotonic())
            await self._tap(http, table, path, json.dumps)
            self.taps.append(time.monotonic() - due)

    async def record_by_phone(self, table: Table, http: Connection, shown: dict[str, Any]) -> None:
        """Between taps it polls, as `outbox.js` does."""
        state, sheet = shown["state"], shown["sheet"]["tag"]
        form = "application/x-www-form-urlencoded"
        http.headers |= {"X-CSRFToken": state["csrf"], "Content-Type": form}
        due = time.monotonic() + self.random.uniform(0, TAP_SECONDS)
        while (due := due + TAP_SECONDS) < self.ends_at:
            while time.monotonic() + POLL_SECONDS < due:
                await asyncio.sleep(POLL_SECONDS)
                await self.ask(
                    http,
                    f"{table.link}state/?seen={table.seq}&version={state['version']}&sheet={sheet}",
                )
            await asyncio.sleep(due - time.monotonic())
            before = state["finished"]
            path = f"{table.link}taps/"
            game = before if ": left " in table.lines[0] else state["game"]
            has = {"version": state["version"], "sheet": sheet, "pad": "ranks"}
            answer = await self._tap(http, table, path, urlencode, game=game, **has)
            state, sheet = answer["state"], answer.get("sheet", {"tag": sheet})["tag"]
            self.taps.append((now := time.monotonic()) - due)
            table.taps.append(now)
            if state["finished"] > before:
                table.games.append(now)
                self.games.append(now)

    async def follow_by_api(self, table: Table) -> None:
        http, since = Connection(self.port, self.api), table.seq
        await asyncio.sleep(self.random.uniform(0, PROGRAM_SECONDS))
        while time.monotonic() < self.ends_at:
            answer = await self.ask(http, f"/api/v1/sessions/{table.id}/events/?since={since}")
            since = max([since, *(event["seq"] for event in json.loads(answer.text)["results"])])
            await asyncio.sleep(PROGRAM_SECONDS)

    async def open(self, path: str, within: float = 0) -> tuple[Connection, Answer]:
        http, due = Connection(self.port), time.monotonic() + self.random.uniform(0, within)
        await asyncio.sleep(due - time.monotonic())
        answer = await self.ask(http, path)
        self.loads.append(time.monotonic() - due)
        return http, answer

    async def watch(
        self,
        http: Connection,
        page: Answer,
        kind: str,
        news: list[float],
        shown: Callable[[str], int] | None,
    ) -> None:
        """`news` holds the time of each change, and `shown` counts those that a page shows."""
        http.headers["HX-Request"] = "true"
        poll, first = _poll_in(page.text), shown(page.text) if shown else 0
        seen, lags = 0, self.lags.setdefault(kind, [])
        await asyncio.sleep(self.random.random())
        while time.monotonic() < self.ends_at:
            asked = time.monotonic()
            answer = await self.ask(http, poll)
            now = time.monotonic()
            if shown and seen < bisect_right(news, now):
                lags.append(now - news[seen])
            if answer.status == 200 and shown:
                poll, seen = _poll_in(text := answer.text), shown(text) - first
            elif answer.status == 200:
                poll = _poll_in(answer.beginning)
            # A page's timer starts again with new content, and else skips a beat while it waits.
            await asyncio.sleep(1 if answer.status == 200 else 1 - (now - asked) % 1)

    async def reload(self, path: str, cookies: dict[str, str]) -> None:
        http = Connection(self.port)
        http.cookies |= cookies
        while time.monotonic() < self.ends_at:
            await self.ask(http, path)
            await asyncio.sleep(RELOAD_SECONDS)

    async def ask(self, http: Connection, path: str, body: str | None = None) -> Answer:
        answer = await http.ask(path, body)
        if answer.status == 302:
            answer = await http.ask(re.findall(r"(?i:location): (\S+)", answer.head)[0])
        if answer.status not in (200, 201, 204):
            self.errors[f"{answer.status} {answer.text[:120]}"] += 1
        return answer

    async def _tap(
        self,
        http: Connection,
        table: Table,
        path: str,
        encode: Callable[[Any], str],
        **fields: object,
    ) -> Any:
        sent = {"seq": table.seq, "key": table.seq, "line": table.lines.popleft(), **fields}
        answer = json.loads((await self.ask(http, path, encode(sent))).text)
        table.seq = answer.get("seq", table.seq)
        return answer


def _poll_in(page: str) -> str:
    return html.unescape(re.findall(r'hx-get="([^"]*version=[^"]*)"', page)[0])
