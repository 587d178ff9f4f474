"""Appending a line over HTTP, beside a bare DRF view that inserts one row, and in game 1,000.

    python -m benchmarks.appending

One client sends each line to each in turn, so whatever else the machine does slows them
alike. The targets are half the bare view's rate, and 1.25 times the time of game 1.
"""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from benchmarks.figures import show
from benchmarks.simulated_files import file_of, games
from engine import Scoresheet
from tienlen.cli.club import open_club

EARLIER_GAMES, TIMED_GAMES = 999, 12


class Client:
    def __init__(self, http: HTTPConnection, token: str, path: str, seq: int = 0) -> None:
        self.http, self.path, self.seq = http, path, seq
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self.seconds: list[float] = []

    def send(self, line: str) -> None:
        body = json.dumps({"seq": self.seq, "key": str(self.seq), "line": line})
        start = time.perf_counter()
        self.http.request("POST", self.path, body, self.headers)
        response = self.http.getresponse()
        answer = response.read()
        self.seconds.append(time.perf_counter() - start)
        if response.status != 201:
            raise SystemExit(f"{line}: {answer.decode()}")
        self.seq = json.loads(answer)["seq"]


@contextmanager
def serving(name: str) -> Iterator[HTTPConnection]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--interface asginl --port {port} --no-log".split()
    server = subprocess.Popen(
        [sys.executable, "-m", "granian", *options, f"benchmarks.bare_site:{name}"]
    )
    try:
        http = HTTPConnection("127.0.0.1", port)
        while http.sock is None and server.poll() is None:
            time.sleep(0.2)
            with suppress(ConnectionError):
                http.connect()
        yield http
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    from tournaments.accounts.tokens import command_line_token
    from tournaments.models import Session

    token, played = command_line_token(), list(games(EARLIER_GAMES + TIMED_GAMES))
    # The same games follow in both logs, after one that sets their dealer, lead and swaps.
    short = [["Game", _result_of(played[:EARLIER_GAMES])]]
    # A file that was imported before would not make a log of its own.
    another = [["Game", 'Void "to differ"'], *short]
    logs = [import_now(file_of(earlier)) for earlier in (short, played[:EARLIER_GAMES], another)]
    with serving("application") as http, serving("djangos_own") as other:
        clients = {"bare view": Client(http, token, "/bare/")}
        ways = {"first games": http, "game 1,000 on": http, "Django's ASGI": other}
        for (name, way), pk in zip(ways.items(), logs, strict=True):
            seq = Session.objects.get(pk=pk).log.seq
            clients[name] = Client(way, token, f"/api/v1/sessions/{pk}/events/", seq)
        for game in played[EARLIER_GAMES:]:
            for line in game:
                for client in clients.values():
                    client.send(line)
    bare, first, late, djangos = times = [median(client.seconds) for client in clients.values()]
    for (name, client), seconds in zip(clients.items(), times, strict=True):
        print(f"{name:15}{1000 * seconds:6.2f} ms, the median of {len(client.seconds)}")
    rate, growth = bare / first, late / first
    show(
        [
            (
                "Appending a line over HTTP",
                "at least 0.5 × the rate of a bare DRF view",
                f"{rate:.2f} × ({1000 * first:.1f} ms a line)",
                rate >= 0.5,
            ),
            (
                "Appending in game 1,000",
                "at most 1.25 × the time in game 1",
                f"{growth:.2f} ×",
                growth <= 1.25,
            ),
            (
                "Appending through Django's own ASGI handler",
                "slower than through `tienlen.front`",
                f"{djangos / first:.2f} × the time",
                djangos > first,
            ),
        ]
    )


def import_now(content: bytes) -> int:
    """Does the worker's part here, and returns the new session's number."""
    from tournaments import tasks
    from tournaments.jobs import running
    from tournaments.sessions.imports import import_file

    job = import_file(filename="benchmark.tln", content=content, author="benchmark")
    running.run_job(job.pk, tasks.HANDLERS)
    job.refresh_from_db()
    return int(job.result["session"])


def _result_of(played: list[list[str]]) -> str:
    places = Scoresheet(file_of(played)).report()["games"][-1]["places"]
    return "Result " + ", ".join(sorted(places, key=places.get))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        open_club(Path(folder))
        main()
