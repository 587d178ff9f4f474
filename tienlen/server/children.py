"""The two processes that `serve` starts: `python -m tienlen.server.children web|worker`."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


def web(host: str, port: str, processes: str) -> None:

    Granian(
        "tienlen.asgi:application",
        address=host,
        port=int(port),
        interface=Interfaces.ASGINL,
        websockets=False,
        workers=int(processes),
        # Counted in connections, and every phone in the hall keeps some open.
        backpressure=8192,
        backlog=2048,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
    ).serve()


def worker() -> None:
    # Importing it chooses the settings, which `serve` must not do before it knows its folder.
    from tienlen.celery import app

    # The solo pool is the one that works on Windows too, and SQLite has one writer anyway.
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=WARNING"]
    app.worker_main(["--quiet", "worker", "--pool=solo", *quiet])


def kill_family(leader: int) -> None:
    """Ends a child and whatever it started. Nothing acknowledged is lost: it is on disk."""
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(leader)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _stop_with_parent() -> None:
    """The parent holds the other end of standard input, which closes however the parent dies."""
    os.read(0, 1)
    kill_family(os.getpid())


if __name__ == "__main__":
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if sys.argv[1] == "web":
        web(*sys.argv[2:])
    else:
        worker()
