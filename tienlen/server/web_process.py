"""What each of the web server's processes loads. Left behind, one would keep the port for good."""

import multiprocessing
import os
import threading

from tienlen.asgi import application

__all__ = ["application"]


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


threading.Thread(target=_end_with_the_server, daemon=True).start()
