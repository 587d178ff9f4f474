"""Joins a script and its imports into one file.

A phone pays for each file that it opens, and a page opened from the disk may import nothing.
This knows only `import { … } from` and exports that never change, and refuses any other kind.
"""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) (\w+))", re.MULTILINE)
_ANY_OTHER = re.compile(r"^(?:import|export)\b.*|\bimport[.(].*", re.MULTILINE)


def joined(script: Path, instead: Mapping[Path, Path] | None = None) -> str:
    """`instead` gives modules that stand in for others, and import from where those are."""
    texts: dict[Path, str] = {}
    needs: dict[Path, list[Path]] = {}
    waiting = [script.resolve()]
    while waiting:
        if (file := waiting.pop()) not in texts:
            texts[file] = (instead or {}).get(file, file).read_text("utf-8")
            needs[file] = [_beside(file, path) for _names, path in _IMPORT.findall(texts[file])]
            waiting += needs[file]
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        raise ValueError(f"These scripts import each other: {error.args[1]}") from None
    names = {file: f"module{number}" for number, file in enumerate(order)}
    return "".join(_in_a_function(file, texts[file], names) for file in order)


def _in_a_function(file: Path, text: str, names: dict[Path, str]) -> str:
    exports = ", ".join(name for _declaration, name in _EXPORT.findall(text))
    body = _IMPORT.sub(lambda found: f"const {found[1]} = {names[_beside(file, found[2])]};", text)
    body = _EXPORT.sub(r"\1", body)
    if other := _ANY_OTHER.search(body):
        raise ValueError(f"{file} cannot be joined to other scripts, because of: {other[0]}")
    return (
        f"// {file.name}\nconst {names[file]} = (() => {{\n{body}return {{ {exports} }};\n}})();\n"
    )


def _beside(file: Path, path: str) -> Path:
    return (file.parent / path).resolve()
