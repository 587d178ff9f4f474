"""Which network adapter has the default route. It is read from the system, and nothing is sent."""

import ctypes
import re
import socket
import subprocess
import sys
from pathlib import Path


def default_adapter() -> int | None:
    """Its index, or None if there is no such route or the system does not say."""
    try:
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            failed = ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index))
            return None if failed else index.value
        name = _on_linux() if sys.platform == "linux" else _on_a_mac()
        return socket.if_nametoindex(name) if name else None
    except (OSError, subprocess.SubprocessError):
        return None


def _on_linux() -> str | None:
    heading, *lines = Path("/proc/net/route").read_text().splitlines()
    routes = [dict(zip(heading.split(), line.split(), strict=False)) for line in lines]
    defaults = [(int(r["Metric"]), r["Iface"]) for r in routes if r.get("Mask") == "00000000"]
    return min(defaults)[1] if defaults else None


def _on_a_mac() -> str | None:
    command = ["/sbin/route", "-n", "get", "default"]
    answer = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
    found = re.search(r"interface: (\S+)", answer)
    return found[1] if found else None
