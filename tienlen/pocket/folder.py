"""The folder that the app is written to. Nothing in it that is somebody else's is ever changed."""

import re
import shutil
from pathlib import Path

from tienlen.pocket.errors import CannotBuild

MARK = "tienlen-pocket.txt"
_MARKED = "`tienlen pocket` wrote this folder, and replaces its own files when it is run again.\n"
_VERSIONED = re.compile(r"(app|python)-[0-9a-f]{12}")
_MAY_BE_THERE = {".git", ".nojekyll", ".DS_Store", "CNAME"}


def check_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CannotBuild(f"{folder} is a file. Name a new or an empty folder.")
    if not folder.exists() or (folder / MARK).is_file():
        return
    if others := sorted({path.name for path in folder.iterdir()} - _MAY_BE_THERE):
        raise CannotBuild(
            f"{folder} holds {others[0]}, and `pocket` did not write it. Nothing was changed."
            " Name a new or an empty folder."
        )


def publish(built: Path, folder: Path) -> None:
    """The folders go before the files that name them, since a host may be serving it meanwhile."""
    check_free(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).write_text(_MARKED, "utf-8")
    # GitHub Pages would otherwise take the files for Jekyll's.
    (folder / ".nojekyll").touch()
    for path in sorted(built.iterdir(), key=lambda path: (path.is_file(), path.name)):
        if path.is_dir():
            shutil.copytree(path, folder / path.name, dirs_exist_ok=True)
        else:
            shutil.copyfile(path, folder / path.name)
    for old in folder.iterdir():
        if _VERSIONED.fullmatch(old.name) and not (built / old.name).exists():
            shutil.rmtree(old)
