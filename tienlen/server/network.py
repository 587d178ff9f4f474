"""The address and port that the server listens on."""

import socket
import sys
from ipaddress import ip_address

THIS_COMPUTER = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"


def check_port(host: str, port: int) -> None:
    """Raises `OSError` if it is taken. The web server itself would share it without a word."""
    with socket.socket(
        socket.AF_INET6 if ip_address(host).version == 6 else socket.AF_INET
    ) as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))


def reach(host: str) -> str:
    """The address at which this computer finds a server that listens on `host`."""
    return {EVERY_NETWORK: THIS_COMPUTER, "::": "::1"}.get(host, host)
