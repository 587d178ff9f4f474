"""Comparing two backups. An archive that cannot be read raises `Declined`."""

from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from tournaments.backups.archive import Archive, open_archive

_PASSING = {f"tournaments.{name}" for name in ("job", "upload", "attempt", "invitation")}
"""Tables that change while nobody changes the club."""
_TOLD_APART_BY = {
    "tournaments.action": ("id", "at"),
    "tournaments.payment": ("key",),
    "tournaments.player": ("id",),
    "tournaments.ruleset": ("id",),
    "tournaments.season": ("id",),
    "tournaments.tournament": ("id",),
}

_Row: TypeAlias = tuple[Any, ...]


class LastEvent(NamedTuple):
    """Its hash stands for every event of its log before it."""

    log: int
    seq: int
    hash: str


class Records(NamedTuple):
    """What would be lost with a backup. A later backup of a club that only grew has it all."""

    rows: set[_Row]
    last_events: set[LastEvent]

    def __bool__(self) -> bool:
        return bool(self.rows or self.last_events)


def is_same_club(first: Path, second: Path) -> bool:
    """Whether `second` is undamaged, and holds exactly the rows of `first`."""
    with open_archive(first) as one, open_archive(second) as other:
        if _checksums(one) != _checksums(other):
            return False
        other.check_whole()
        return True


def records_in(path: Path) -> Records:
    with open_archive(path) as archive:
        return _records(archive)


def missing_from(path: Path, wanted: Records) -> Records:
    with open_archive(path) as archive:
        held = _records(archive)
        events = wanted.last_events - held.last_events
        lengths = {last.log: last.seq for last in held.last_events}
        # The events are most of an archive, so they are read only if a log has grown.
        if any(lengths.get(last.log, 0) > last.seq for last in events):
            events.difference_update(archive.values("replays.event", ("log_id", "seq", "hash")))
        missing = Records(wanted.rows - held.rows, events)
        if missing != wanted:
            archive.check_whole()
        return missing


def _records(archive: Archive) -> Records:
    rows = {
        (label, *values)
        for label, columns in _TOLD_APART_BY.items()
        for values in archive.values(label, columns)
    }
    logs = map(LastEvent._make, archive.values("replays.log", ("id", "seq", "head")))
    return Records(rows, {last for last in logs if last.seq})


def _checksums(archive: Archive) -> dict[str, tuple[int, int]]:
    return {label: archive.checksum(label) for label in archive.tables.keys() - _PASSING}
