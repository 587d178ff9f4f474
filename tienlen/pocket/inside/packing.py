"""Packs the standard library and the core for a phone, in the folder that holds the sources.

What the core loads at its start is compiled. Of the rest, ours is the site's and is left out, as is
most of the standard library. What may be imported later stays as source.
"""

import importlib
import marshal
import sys
from collections.abc import Callable, Iterable
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files: TypeAlias = Iterable[tuple[str, bytes]]

_STANDARD_LIBRARY = "/lib/python311.zip"
_OURS = ("engine/", "replays/")
_TEMPLATES = "replays/screens/compiled/"
_IMPORTED_LATER = (
    *("_pyodide/", "pyodide/", "importlib/", "html/", "json/", "re/"),
    *("_strptime.py", "fractions.py", "glob.py", "pprint.py", "queue.py"),
    *(f"encodings/{name}" for name in ("ascii", "cp125", "latin_1", "unicode_escape", "utf_")),
)
"""What the loaded part of the standard library may ask for while it runs."""
_UNCHECKED_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


def _packed(files: Files, folder: str, stays: Callable[[str], bool]) -> Files:
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for name, data in files:
        if f"{folder}/{name}" in loaded or name.startswith(_TEMPLATES):
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            yield f"{name}c", _UNCHECKED_HEADER + marshal.dumps(code)
        elif stays(name):
            yield name, data


def _stays_in_core(name: str) -> bool:
    return not (name.startswith(_OURS) and name.endswith(".py"))


def _stays_in_library(name: str) -> bool:
    return name.startswith(_IMPORTED_LATER)


def _write(path: str, files: Files) -> None:
    """With no dates, so that the same files give the same archive, and a phone keeps its copy."""
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def main() -> None:
    sys.dont_write_bytecode = True
    importlib.import_module("start")
    here = Path.cwd()
    ours = [(str(p.relative_to(here)), p.read_bytes()) for p in here.rglob("*") if p.is_file()]
    _write("/tmp/core.zip", _packed(ours, str(here), _stays_in_core))
    with ZipFile(_STANDARD_LIBRARY) as library:
        standard = [(name, library.read(name)) for name in library.namelist()]
    _write("/tmp/stdlib.zip", _packed(standard, _STANDARD_LIBRARY, _stays_in_library))


if __name__ == "__main__":
    main()
