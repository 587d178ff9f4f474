"""nginx in front of the site, as the manual sets it up, but over plain HTTP on loopback."""

import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.servers import free_port, wait_until

_SETTINGS = """
daemon off; pid nginx.pid; error_log stderr crit; worker_rlimit_nofile 16384;
events {{ worker_connections 8192; }}
http {{
    access_log off;
    server {{
        listen 127.0.0.1:{port};
        location / {{ proxy_pass http://127.0.0.1:{site}; proxy_set_header Host $http_host; }}
    }}
}}
"""


@contextmanager
def nginx(folder: Path, site: int) -> Iterator[int]:
    """Gives its port."""
    port, settings = free_port(), folder / "nginx.conf"
    settings.write_text(_SETTINGS.format(port=port, site=site))
    with subprocess.Popen(["nginx", "-p", folder, "-c", settings]) as process:
        try:
            wait_until(lambda: _listens(port), "nginx to start")
            yield port
        finally:
            process.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
