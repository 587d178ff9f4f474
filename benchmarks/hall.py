"""A tournament of 1,000 players on the default set-up.

    python -m benchmarks.hall [phones] [api] [links]    (--help has the options)

The crowd runs on the same machine as the site, and takes its share of the processors. A request
is timed from when it was due, so a slow answer counts against those behind it too.
"""

import argparse
import asyncio
import json
import re
import resource
import tempfile
import time
from collections.abc import Coroutine
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.crowd import Crowd, Table
from benchmarks.figures import Figure, show, slowest_but_5_percent
from benchmarks.nginx import nginx
from tests.servers import Server, family

_SCREENS = 2
_ARRIVING_SECONDS = 20


class Hall:
    def __init__(self, server: Server, port: int, options: argparse.Namespace) -> None:
        self.server, self.options, self.token = server, options, server.token()
        self.club = self._inside(f"draw({options.tables})")
        self.home = f"/tournaments/{self.club['tournament']}/"
        self.crowd = Crowd(port, self.token)
        published = server.api(
            self.token, f"{self.home[1:]}rounds/{self.club['round']}/publish/", {}
        )
        assert published.status == 200, published.text

    async def links(self) -> Figure:
        """Each page goes on polling while the others arrive."""
        crowd, pages = self.crowd, self.club["own_pages"]

        async def arrive(path: str) -> None:
            await crowd.watch(*await crowd.open(path, _ARRIVING_SECONDS), "own", [], None)

        await self._run([arrive(path) for path in pages], _ARRIVING_SECONDS)
        slow = slowest_but_5_percent(crowd.loads)
        work = f"{len(pages):,} players open their link within {_ARRIVING_SECONDS} s"
        return self._figure(work, "95% within 1 s", f"{1000 * slow:.0f} ms", slow <= 1)

    async def api(self) -> Figure:
        crowd, tables = self.crowd, self._tables()
        await self._run([*map(crowd.record_by_api, tables), *map(crowd.follow_by_api, 2 * tables)])
        slow = self._slow_taps()
        work = f"{len(tables)} tables by the API, and {2 * len(tables)} programs"
        return self._figure(
            work, "95% of taps within 150 ms", f"{1000 * slow:.0f} ms", slow <= 0.15
        )

    async def phones(self) -> Figure:
        crowd, tables = self.crowd, self._tables()
        by_id, jobs = {table.id: table for table in tables}, []
        for table in tables:
            http, answer = await crowd.open(f"{table.link}state/?sheet=")
            jobs.append(crowd.record_by_phone(table, http, json.loads(answer.text)))
            page = await crowd.open(f"/sessions/{table.id}/")
            jobs.append(crowd.watch(*page, "table", table.taps, _seq_shown))
        for path in self.club["own_pages"][: len(tables) * 12 // 5]:
            http, answer = await crowd.open(path)
            table = by_id[int(re.findall(r"~r(\d+):", answer.text)[0])]
            jobs.append(crowd.watch(http, answer, "own", table.games, _games_shown))
        for _ in range(_SCREENS):
            page = await crowd.open(f"{self.home}screen/")
            jobs.append(crowd.watch(*page, "screen", crowd.games, _games_shown))
        for n in range(len(tables) * 3 // 5 - _SCREENS):
            # They all get the same answers, so only a few are read through.
            shown = _games_shown if n < 3 else None
            jobs.append(crowd.watch(*await crowd.open(self.home), "today", crowd.games, shown))
        await self._run([*jobs, crowd.reload(f"{self.home}standings/", self.club["organiser"])])
        lags = {kind: max(each, default=0) for kind, each in crowd.lags.items()}
        print("Most seconds behind:", {kind: round(lag, 2) for kind, lag in lags.items()})
        slow, lag, memory = self._slow_taps(), max(lags.values()), self._megabytes()
        return self._figure(
            f"{len(tables)} tables by phone, and {len(jobs) - len(tables):,} open pages",
            "95% of taps within 150 ms; pages at most 2 s behind; under 600 MB",
            f"{1000 * slow:.0f} ms; {lag:.1f} s; {memory:.0f} MB",
            slow <= 0.15 and lag <= 2 and memory < 600,
        )

    def _tables(self) -> list[Table]:
        return list(map(Table, self._inside(f"tables({self.options.seconds})")))

    async def _run(self, jobs: list[Coroutine[Any, Any, None]], seconds: int = 0) -> None:
        seconds = seconds or self.options.seconds
        self.crowd.ends_at, own, site = (
            time.monotonic() + seconds,
            time.process_time(),
            self._busy(),
        )
        await asyncio.gather(*jobs)
        own, site = (time.process_time() - own) / seconds, (self._busy() - site) / seconds
        print(f"The site took {site:.0%} of a core, and the crowd {own:.0%}.")

    def _slow_taps(self) -> float:
        taps = self.crowd.taps
        print(f"{len(taps):,} taps, with a median of {1000 * median(taps):.0f} ms")
        return slowest_but_5_percent(taps)

    def _figure(self, work: str, target: str, measured: str, met: bool) -> Figure:
        for error, count in (errors := self.crowd.errors).most_common(3):
            print(f"{count} times: {error}")
        work += f", on {'PostgreSQL' if self.options.postgres else 'SQLite'}"
        return (
            work,
            f"no error; {target}",
            f"{errors.total()} errors; {measured}",
            met and not errors,
        )

    def _inside(self, call: str) -> Any:
        return json.loads(self.server.python(f"from benchmarks import hall_club; hall_club.{call}"))

    def _of_each_process(self, name: str) -> list[str]:
        leader = self.server.process.pid
        return [Path(f"/proc/{pid}/{name}").read_text() for pid in (leader, *family(leader))]

    def _busy(self) -> float:
        stats = [each.rpartition(")")[2].split() for each in self._of_each_process("stat")]
        return sum(int(each[11]) + int(each[12]) for each in stats) / 100

    def _megabytes(self) -> float:
        """The sum of each process's highest resident memory."""
        peaks = (re.findall(r"VmHWM:\s*(\d+)", each)[0] for each in self._of_each_process("status"))
        return sum(map(int, peaks)) * 1024 / 1e6


def _seq_shown(page: str) -> int:
    return int(re.findall(r"version=s\d+:(\d+)", page)[0])


def _games_shown(page: str) -> int:
    return sum(map(int, re.findall(r"Game (\d+)(?:/| of )\d", page)))


def measure(load: str, options: argparse.Namespace) -> Figure:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        env = {}
        if options.postgres:
            # A laptop's own packages, whose memory is the one to measure, have no driver for it.
            from tests.services import Postgres

            env["DATABASE_URL"] = stack.enter_context(Postgres()).url
        given = [f"--processes={options.processes}"] if options.processes else []
        server = stack.enter_context(Server(folder, *given, env=env))
        port = stack.enter_context(nginx(folder, server.port)) if options.nginx else server.port
        hall = Hall(server, port, options)
        return asyncio.run(getattr(hall, load)())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loads", nargs="*", default=["phones", "api", "links"])
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--postgres", action="store_true", help="in the place of SQLite")
    parser.add_argument("--nginx", action="store_true", help="behind it")
    parser.add_argument("--processes", type=int, help="how many web processes")
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    show(measure(load, arguments) for load in arguments.loads)
