"""A command as somebody would type it for this copy of tienlen."""

import shlex
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def command(*words: object) -> str:
    quote = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{_program()} {quote([str(word) for word in words])}"


def _program() -> str:
    """A checkout has `run` and no `tienlen`, and an install has it the other way round."""
    if not (_ROOT / "run").is_file():
        return "tienlen"
    return "py run" if sys.platform == "win32" else "./run"
