"""Windows' stand-in for a process group."""

import ctypes
import struct
import sys

_EXTENDED_LIMITS = 9
_KILL_ON_JOB_CLOSE = 0x2000
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64 bits, with nothing set but its flags.
_LIMITS = struct.pack("16xI124x", _KILL_ON_JOB_CLOSE)


def take_descendants_along() -> None:
    """On Windows, whatever this process starts from now on ends with it, however it ends."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        this_process = ctypes.c_void_p(kernel.GetCurrentProcess())
        if not (
            kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, _LIMITS, len(_LIMITS))
            and kernel.AssignProcessToJobObject(job, this_process)
        ):
            print(f"Processes may outlive the server: {ctypes.WinError()}", file=sys.stderr)
