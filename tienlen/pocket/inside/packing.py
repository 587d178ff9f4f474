"""Packs the standard library and the core for a phone, in the folder that holds the sources.

What the core loads at its start is compiled. Of the rest, ours is the site's and is left out, and
others' stays as source, since it may be imported later.
"""

import importlib
import marshal
import sys
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

Files: TypeAlias = Iterable[tuple[str, bytes]]

_STANDARD_LIBRARY = "/lib/python311.zip"
_OURS = ("engine/", "replays/")
_TEMPLATES = "replays/screens/compiled/"
_NEVER_NEEDED = (
    *("ctypes/", "dbm/", "doctest.py", "http/", "imaplib.py", "mailbox.py", "multiprocessing/"),
    *("nntplib.py", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtpd.py"),
    *("smtplib.py", "unittest/", "wsgiref/", "xml/", "xmlrpc/"),
)
_UNCHECKED_HEADER = MAGIC_NUMBER + b"\1" + bytes(11)


def _packed(files: Files, folder: str, left_out: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    loaded = {getattr(module, "__file__", None) for module in sys.modules.values()}
    for name, data in files:
        if f"{folder}/{name}" in loaded or name.startswith(_TEMPLATES):
            code = compile(data, name, "exec", dont_inherit=True, optimize=2)
            yield f"{name}c", _UNCHECKED_HEADER + marshal.dumps(code)
        elif not (name.endswith(".py") and name.startswith(left_out)):
            yield name, data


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
    _write("/tmp/core.zip", _packed(ours, str(here), _OURS))
    with ZipFile(_STANDARD_LIBRARY) as library:
        standard = [(name, library.read(name)) for name in library.namelist()]
    _write("/tmp/stdlib.zip", _packed(standard, _STANDARD_LIBRARY, _NEVER_NEEDED))


if __name__ == "__main__":
    main()
