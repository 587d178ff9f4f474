"""`check` and `audit`, which read .tln files and need no database."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from engine.messages.refusals import Fault, Refusal
from engine.messages.wording import Wording
from engine.notation.limits import MAX_FILE_BYTES
from engine.notation.reader import Reader
from engine.scoring.report import remark_json, report
from tienlen.cli import printouts

_files = click.argument("files", nargs=-1, required=True, metavar="FILE...")


class Checked(NamedTuple):
    path: str
    data: bytes
    reader: Reader
    refusal: Refusal | None


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@_files
def check(files: tuple[str, ...], as_json: bool) -> None:
    """Check .tln files, and print places, payouts and what is owed next."""
    _print_each(files, _as_json if as_json else _for_people(printouts.summary))


@click.command()
@_files
def audit(files: tuple[str, ...]) -> None:
    """Print each game's findings with their evidence, and its transfers with their reasons."""
    _print_each(files, _for_people(printouts.audit))


def _print_each(paths: Iterable[str], lines: Callable[[Checked], Iterable[str]]) -> None:
    legal = [_print(path, lines) for path in paths]
    sys.exit(0 if all(legal) else 1)


def _print(path: str, lines: Callable[[Checked], Iterable[str]]) -> bool:
    checked = _read(path)
    click.echo("\n".join(lines(checked)))
    return checked.refusal is None


def _read(path: str) -> Checked:
    reader, data = Reader(), b""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        deque(reader.read(data), maxlen=0)
    except OSError as error:
        return Checked(path, data, reader, Refusal(Fault.CANNOT_OPEN, text=error.strerror))
    except Refusal as refusal:
        return Checked(path, data, reader, refusal)
    return Checked(path, data, reader, None)


def _as_json(checked: Checked) -> Iterator[str]:
    table, wording = checked.reader.table, Wording(cite_lines=True)
    answer = {"file": checked.path, "ok": checked.refusal is None}
    if checked.refusal:
        answer["error"] = remark_json(checked.refusal.remark, wording)
    else:
        answer |= report(table.games, table.next, wording)
    answer["warnings"] = [remark_json(warning, wording) for warning in checked.reader.warnings]
    yield json.dumps(answer, ensure_ascii=False)


def _for_people(printout: printouts.Printout) -> Callable[[Checked], Iterator[str]]:
    def lines(checked: Checked) -> Iterator[str]:
        yield from printouts.warnings(checked.path, checked.reader.warnings)
        if checked.refusal:
            yield from printouts.refusal(checked.path, checked.data, checked.refusal)
        else:
            yield from printout(checked.path, checked.reader.table)

    return lines
