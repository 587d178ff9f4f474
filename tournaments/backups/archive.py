"""Opening an archive, which may be damaged, of another version, or no archive at all."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from replays.errors import Declined
from tournaments.backups.schema import Schema, refuse_newer

FORMAT = 1
MANIFEST = "manifest.json"
SIGN_INS = "sessions.session"
"""Left out, since each row would let whoever reads the archive into the site."""

_MB = 1024 * 1024
MAX_UNPACKED_GB = 50
MAX_RATIO = 200
"""An archive that unpacks to more than `_SMALL` may be this many times its own size."""
_SMALL = 100 * _MB
MAX_ROW_MB = 70
"""The longest row is a file of the largest size that waits to be imported, in base 64."""
_MAX_MANIFEST = _MB
_MAX_VALUES_IN_A_ROW = 2_000_000

_DAMAGE = (
    *(BadZipFile, EOFError, zlib.error, RuntimeError),
    *(ArithmeticError, AttributeError, LookupError, TypeError, ValueError, ValidationError),
    *(DataError, IntegrityError),
)
"""What a zip file, JSON, a field and the database each raise at something that we never wrote."""


class Contents(NamedTuple):
    rows: int
    columns: list[str]


def member_of(label: str) -> str:
    return f"tables/{label}.jsonl"


class Archive:
    def __init__(self, file: ZipFile) -> None:
        self._file = file
        with damage_in(MANIFEST):
            with file.open(MANIFEST) as member:
                manifest = json.loads(member.read(_MAX_MANIFEST))
            if manifest["format"] > FORMAT:
                message = _(
                    "This backup comes from a newer version of tienlen (it has format %(format)d)."
                    " Upgrade tienlen to open it. Nothing was changed."
                )
                raise Declined("newer_version", message % {"format": manifest["format"]})
            self.schema: Schema = frozenset((app, name) for app, name in manifest["migrations"])
            self.tables = {label: Contents(**each) for label, each in manifest["tables"].items()}
            refuse_newer(self.schema)

    def lines(self, label: str) -> Iterator[bytes]:
        """The checksum is compared as the last line is read."""
        member: Any = self._file.open(member_of(label))
        with BufferedReader(member) as lines:
            while line := lines.readline(MAX_ROW_MB * _MB):
                if not line.endswith(b"\n") or _values_in(line) > _MAX_VALUES_IN_A_ROW:
                    raise ValueError(_("a row is too long"))
                yield line

    def values(self, label: str, columns: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        """Some columns of each row, as JSON has them."""
        with damage_in(member_of(label)):
            places = [self.tables[label].columns.index(column) for column in columns]
            for row in map(json.loads, self.lines(label)):
                yield tuple(row[place] for place in places)

    def checksum(self, label: str) -> tuple[int, int]:
        """As the zip states it, without reading the table."""
        with damage_in(member_of(label)):
            member = self._file.getinfo(member_of(label))
        return member.CRC, member.file_size

    def check_whole(self) -> None:
        for label in self.tables:
            with damage_in(member_of(label)), self._file.open(member_of(label)) as member:
                while member.read(_MB):
                    pass


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    not_ours = Declined(
        "not_a_backup", _("This file is not a tienlen backup, or its end is missing.")
    )
    try:
        file = ZipFile(path)
    except _DAMAGE:
        raise not_ours from None
    with file:
        # The other methods are unpacked with no bound on their size.
        methods = {member.compress_type for member in file.infolist()}
        if MANIFEST not in file.namelist() or not methods <= {ZIP_DEFLATED, ZIP_STORED}:
            raise not_ours
        _check_size(sum(member.file_size for member in file.infolist()), path.stat().st_size)
        if any(member.header_offset < 0 for member in file.infolist()):
            raise not_ours
        yield Archive(file)


@contextmanager
def damage_in(place: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise damaged(place, str(error)) from None


def damaged(place: str, why: str) -> Declined:
    message = _("This backup is damaged in %(place)s: %(why)s. Nothing was changed.")
    return Declined("damaged", message % {"place": place, "why": why[:200].rstrip(".")})


def _check_size(unpacked: int, packed: int) -> None:
    """Stated sizes are enough, since `zipfile` never reads past them."""
    if unpacked > min(max(_SMALL, packed * MAX_RATIO), MAX_UNPACKED_GB * 1024 * _MB):
        message = _(
            "This file would unpack to %(size)d MB. A backup may unpack to %(ratio)d times its"
            " size, and to %(most)d GB in all."
        )
        limits = {"size": unpacked // _MB, "ratio": MAX_RATIO, "most": MAX_UNPACKED_GB}
        raise Declined("too_large", message % limits)


def _values_in(line: bytes) -> int:
    """An upper bound. Parsed, each takes some thirty times the room that it takes as text."""
    return line.count(b",") + line.count(b"[") + line.count(b"{")
