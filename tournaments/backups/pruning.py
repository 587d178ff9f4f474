"""Deleting old backups, but never the only copy of anything."""

from contextlib import suppress
from pathlib import Path

from replays.errors import Declined
from tournaments.backups.comparing import is_same_club, missing_from, records_in
from tournaments.backups.stored import Backup, Reason, backups

KEPT_DAYS = 14
KEPT_MONTHS = 12
KEPT_OF_EACH_OTHER_REASON = 5


def prune(*, keep: list[Path]) -> None:
    """By count and not by age, so that a club which has not met for a year keeps its backups.

    What has just been made is kept by name, since a clock that was put back hides the newest.
    """
    everything = backups()
    named = {path.resolve() for path in keep}
    counted = {each for reason in Reason for each in _within_count(everything, reason)}
    kept = [each for each in everything if each in counted or each.path.resolve() in named]
    for backup in [each for each in everything if each not in kept]:
        # Another worker may be pruning too, and Windows keeps a file that is being downloaded.
        with suppress(FileNotFoundError, PermissionError):
            if _is_only_copy(backup, kept):
                kept.append(backup)
            else:
                backup.path.unlink()


def _within_count(everything: list[Backup], reason: Reason) -> list[Backup]:
    newest_first = [backup for backup in everything if backup.reason == reason]
    if reason != Reason.DAILY:
        return newest_first[:KEPT_OF_EACH_OTHER_REASON]
    first_of_month = {f"{backup.made_at:%Y-%m}": backup for backup in newest_first}
    return [*newest_first[:KEPT_DAYS], *list(first_of_month.values())[:KEPT_MONTHS]]


def _is_only_copy(backup: Backup, kept: list[Backup]) -> bool:
    try:
        missing = records_in(backup.path)
    except Declined as declined:
        # Nobody can say what a damaged backup holds, or one of a newer version.
        return declined.code != "not_a_backup"
    for other in kept:
        with suppress(Declined):
            if backup.reason == Reason.RESTORE:
                # No later backup carries on from a club that was replaced, so every row counts.
                if is_same_club(backup.path, other.path):
                    return False
            elif not (missing := missing_from(other.path, missing)):
                return False
    return True
