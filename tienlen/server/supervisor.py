"""Keeps the web server and the worker running until it is told to stop."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple

from tienlen.server.children import kill_family
from tienlen.server.limits import allow_more_open_files
from tienlen.server.network import reach

_SETTINGS = {
    "C_FORCE_ROOT": "1",
    "PYTHONWARNINGS": "ignore:You're running the worker",
    # Django's checks would load every page and the whole API into the worker.
    "CELERY_SKIP_CHECKS": "1",
    # Or glibc would keep a heap for each thread.
    "MALLOC_ARENA_MAX": "1",
}
_START_SECONDS = 60
_RESTART_PAUSE_SECONDS = 1
_GRACE_SECONDS = 1
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
"""What keeps Ctrl-C from a child on Windows, which ignores `start_new_session`."""


class Orders(NamedTuple):
    notice: str
    """Printed in one piece once all is up, so a program that waits for it has every line."""
    worker: bool = True
    host: str = ""
    port: int = 0
    web_processes: int = 0
    watch: Callable[[], None] = lambda: None
    """Called every second while all is up."""


def supervise(orders: Orders) -> None:
    """The club's lock, which this process holds, stands for the children too."""
    allow_more_open_files()
    stop = threading.Event()
    for number in _stop_signals():
        signal.signal(number, lambda *_: stop.set())
    commands = {"worker": ["worker"]} if orders.worker else {}
    if orders.web_processes:
        commands["web server"] = ["web", orders.host, str(orders.port), str(orders.web_processes)]
    children = {name: _start(*command) for name, command in commands.items()}
    try:
        web = children.get("web server")
        if web is None or _became_ready(web, orders.host, orders.port, stop):
            print(orders.notice + "\n", end="", flush=True)
        while not stop.wait(_RESTART_PAUSE_SECONDS):
            orders.watch()
            for name, child in children.items():
                if child.poll() is not None:
                    print(f"The {name} stopped, and is being started again.", file=sys.stderr)
                    _end(child)
                    children[name] = _start(*commands[name])
    finally:
        _end(*children.values())
    if orders.web_processes:
        _back_up()


def _stop_signals() -> list[signal.Signals]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Closing the terminal's window sends SIGHUP, which `nohup` asks us to ignore.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    return numbers


def _back_up() -> None:
    """In a session of its own, so that a second Ctrl-C does not cut it short."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", "tienlen.server.last_backup"]
    subprocess.run(
        command, stdin=subprocess.DEVNULL, start_new_session=True, creationflags=_OWN_GROUP
    )


def _start(*args: str) -> "subprocess.Popen[bytes]":
    # A session of its own keeps Ctrl-C from reaching the child twice, from us and the terminal.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "tienlen.server.children", *args],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL if args[0] == "worker" else sys.stderr,
        start_new_session=True,
        creationflags=_OWN_GROUP,
        env=os.environ | _SETTINGS,
    )


def _end(*children: "subprocess.Popen[bytes]") -> None:
    """Gives requests in flight a moment to finish. A job that is cut short is run again later."""
    deadline = time.monotonic() + _GRACE_SECONDS
    if sys.platform != "win32":
        for child in children:
            child.terminate()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(max(0, deadline - time.monotonic()))
        kill_family(child.pid)
        child.communicate()


def _became_ready(
    web: "subprocess.Popen[bytes]", host: str, port: int, stop: threading.Event
) -> bool:
    deadline = time.monotonic() + _START_SECONDS
    while not stop.wait(0.05):
        if _answers(reach(host), port):
            return True
        if web.poll() is not None or time.monotonic() > deadline:
            sys.exit("Error: The web server did not start.")
    return False


def _answers(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=10)
    try:
        connection.request("GET", "/healthz", headers={"Host": "localhost"})
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
