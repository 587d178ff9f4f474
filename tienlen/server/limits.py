"""What the system lets the server's processes have."""

import sys
from contextlib import suppress

# A Mac reports no hard limit, and refuses what is over another that depends on its model.
_OPEN_FILES = (65_536, 24_576, 10_240, 4096, 1024)


def allow_more_open_files() -> None:
    """For this process and those that it starts. Each connection is a file, and a Mac gives 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for step in _OPEN_FILES:
            wanted = step if hard == resource.RLIM_INFINITY else min(step, hard)
            if soft == resource.RLIM_INFINITY or soft >= wanted:
                return
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
