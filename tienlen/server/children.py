"""The two processes that `serve` starts: `python -m tienlen.server.children web|worker`."""

import os
import signal
import sys
import threading
from contextlib import suppress

from tienlen.server.windows_job import take_descendants_along


def web(host: str, port: str, processes: str) -> None:
    # Here, so that `serve` and the worker do not hold it in memory too.
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    Granian(
        "tienlen.server.web_process:application",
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
    # Celery's command line would bring 10 MB of its interactive shell along.
    app.Worker(
        pool_cls="solo",
        quiet=True,
        loglevel="WARNING",
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    ).start()


def kill_family(leader: int) -> None:
    """Ends a child and whatever it started. Nothing acknowledged is lost: it is on disk."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(leader, signal.SIGTERM)
        else:
            os.killpg(leader, signal.SIGKILL)


def stop_with_parent() -> None:
    """The parent holds the other end of standard input, which closes however the parent dies."""
    take_descendants_along()
    # On Windows, a process hangs as it starts if its standard input is a pipe that is being read.
    pipe, nothing = os.dup(0), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)

    def wait() -> None:
        os.read(pipe, 1)
        kill_family(os.getpid())

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    stop_with_parent()
    if sys.argv[1] == "web":
        web(*sys.argv[2:])
    else:
        worker()
