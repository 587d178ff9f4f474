"""Pyodide, which is Python for a browser, from its makers' npm package."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from tienlen.pocket.errors import CannotBuild

VERSION = "0.24.1"
"""The last without WebAssembly's `externref`, which needs iOS 16.4 and Chrome 96."""
SHA256 = "028563a8ecf77e48a520e54fff5b7d6c955f2f8a69387f42ca38969cdbf67eae"
_FILES = (
    "pyodide.js",
    "pyodide.asm.js",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PATIENCE = 600
INSTALL_NODE = (
    "Install Node.js 18 or later, which comes with npm: from nodejs.org, or on Debian with"
    " `apt install npm`."
)


def unpack(folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(package()) as archive:
        for name in _FILES:
            member = archive.extractfile(f"package/{name}")
            assert member, "The checksum has vouched for the archive."
            (folder / name).write_bytes(member.read())


def package() -> Path:
    """Fetched once, and checked each time."""
    kept = user_cache_path("tienlen", appauthor=False) / f"pyodide-{VERSION}.tgz"
    if kept.is_file() and _is_sound(kept):
        return kept
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
        fetched = Path(scratch, kept.name)
        _fetch(fetched)
        if not _is_sound(fetched):
            raise CannotBuild(
                f"What npm gave as pyodide@{VERSION} has the wrong checksum, and was not used."
                " Check the registry that `npm config get registry` names."
            )
        fetched.replace(kept)
    return kept


def _fetch(file: Path) -> None:
    """Through npm itself, so that the user's registry, proxy and certificates hold."""
    if not (npm := shutil.which("npm")):
        raise CannotBuild(f"The app needs Pyodide {VERSION}, which npm fetches. {INSTALL_NODE}")
    command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
    try:
        ran = subprocess.run(
            command,
            cwd=file.parent,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE,
        )
        why = " ".join(ran.stderr.splitlines()[:3])
    except subprocess.TimeoutExpired:
        why = f"No answer in {_PATIENCE // 60} minutes."
    if not file.is_file():
        raise CannotBuild(
            f"npm could not fetch pyodide@{VERSION}. {why}\nCheck the network, or run"
            f" `npm pack pyodide@{VERSION}` on another computer and put {file.name} in"
            f" {file.parent.parent}."
        )


def _is_sound(file: Path) -> bool:
    return hashlib.sha256(file.read_bytes()).hexdigest() == SHA256
