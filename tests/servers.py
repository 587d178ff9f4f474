"""`tienlen serve` and its kin as real processes, on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple

PATIENCE_SECONDS = 90


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(extra=None):
    """What a user's shell would hold: nothing of the test run's own settings."""
    ours = ("TIENLEN_", "DJANGO_", "CELERY_", "DATABASE_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"PYTHONUTF8": "1"} | (extra or {})


def tienlen(*args, env=None, cwd=None, timeout=PATIENCE_SECONDS):
    return subprocess.run(
        [sys.executable, "-m", "tienlen", *map(str, args)],
        env=environment(env),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )


def manage(*args, data, env=None):
    return subprocess.run(
        [sys.executable, Path(__file__).parents[1] / "manage.py", *args],
        env=environment({"TIENLEN_DATA": str(data)} | (env or {})),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )


def wait_until(condition, what):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return value


def family(pid):
    """The ids of a process's children and of theirs, each with its command line."""
    listing = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,args="], text=True)
    rows = [line.split(None, 2) for line in listing.splitlines()]
    found, parents = {}, {pid}
    while children := {int(row[0]): row[-1] for row in rows if int(row[1]) in parents}:
        found, parents = found | children, set(children)
    return found


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


class Server:
    """Can be stopped and started again, on the same port and folder."""

    def __init__(self, data, *args, env=None, verb="serve"):
        self.data, self.args, self.env, self.verb = Path(data), args, env, verb
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._log = None
        self._printed = ""

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def output(self):
        """Everything printed since the last start."""
        return self._log.read_text("utf-8", "replace") if self._log else self._printed

    @property
    def claim_link(self):
        """The link printed at the last start; None if the club had its organiser by then."""
        found = re.search(r"one-time link.*\n(\S+)\n", self.output)
        return found and found[1]

    def start(self):
        handle, name = tempfile.mkstemp(prefix="tienlen-server-")
        self._log = Path(name)
        where = ["--data", str(self.data)]
        if self.verb != "worker":
            where += ["--port", str(self.port)]
        with os.fdopen(handle, "wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tienlen", self.verb, *where, *self.args],
                env=environment(self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._announced, "the server to start")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        """As Ctrl-C does. Returns the exit status."""
        return self._end(signal.SIGINT)

    def kill(self):
        return self._end(signal.SIGKILL)

    def token(self):
        return self.command("token").stdout.strip()

    def command(self, *args):
        """Runs another command on this server's folder, and returns the finished process."""
        return tienlen(*args, "--data", self.data, env=self.env)

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as link:
            link.request(method, path, body, headers or {})
            response = link.getresponse()
            return Answer(
                response.status, response.headers, response.read().decode("utf-8", "replace")
            )

    def api(self, token, path, sent=None):
        """A GET, or a POST if something is sent."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        method, body = ("GET", None) if sent is None else ("POST", json.dumps(sent))
        return self.request(method, f"/api/v1/{path}", body, headers)

    def python(self, code):
        """Runs code in `manage.py shell` on this server's club, and returns what it prints."""
        done = manage("shell", "-v0", "-c", code, data=self.data, env=self.env)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def _announced(self):
        assert self.process.poll() is None, f"The server ended:\n{self.output}"
        return "(Ctrl-C stops it)" in self.output

    def _end(self, number):
        if self.process is None:
            return None
        self.process.send_signal(number)
        try:
            status = self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self._printed = self.output
            self._log.unlink()
            self.process = self._log = None
        wait_until(self._port_is_free, "the web server to let go of its port")
        return status

    def _port_is_free(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) != 0
