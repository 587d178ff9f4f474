"""When a backup is made by itself, and which are pruned."""

import os
from datetime import datetime, timedelta

import pytest

from tests.club import RESULT, record, start
from tests.tienlen.test_backups import EVENTS, in_json, rewrite
from tournaments.backups import pruning, stored
from tournaments.backups.jobs import ask_for_backup, back_up_at_shutdown, queue_backup_of_finish
from tournaments.backups.pruning import prune
from tournaments.backups.restoring import restore
from tournaments.backups.stored import Reason, keep_backup
from tournaments.backups.writing import write_archive
from tournaments.maintenance.housekeeping import keep_house
from tournaments.models import Session, Tournament
from tournaments.tasks import run

pytestmark = pytest.mark.usefixtures("db", "data_dir")


@pytest.fixture
def _one_of_each(monkeypatch):
    monkeypatch.setattr(pruning, "KEPT_OF_EACH_OTHER_REASON", 1)


def stored_backups():
    return [backup.path for backup in stored.backups()]


def pruned():
    prune(keep=[])
    return stored_backups()


def cup():
    return Tournament.objects.create(name="Cup", time_zone="UTC", rules="classic")


def spoil(path):
    """A flipped byte among the events, which leaves the rest of the zip readable."""
    content = bytearray(path.read_bytes())
    content[content.index(EVENTS.encode()) + len(EVENTS) + 40] ^= 0x55
    path.write_bytes(content)


def test_pruning_keeps_recent_days_each_month_and_a_few_of_the_rest(data_dir):
    stored.folder().mkdir()
    days = [datetime(2026, 12, 25) - timedelta(days=ago) for ago in range(500)]
    for day in days:
        for reason in ("daily", "upgrade"):
            (stored.folder() / f"tienlen-{day:%Y%m%d}T000000Z-{reason}-0000.zip").touch()
    (stored.folder() / "mine.zip").touch()
    prune(keep=[])

    def kept(reason):
        return [b.made_at.replace(tzinfo=None) for b in stored.backups() if b.reason == reason]

    assert kept("daily") == days[:14] + [datetime(2026, month, 1) for month in range(12, 0, -1)]
    assert kept("upgrade") == days[:5]
    assert (stored.folder() / "mine.zip").exists()


@pytest.mark.slow
def test_many_restores_in_a_row_keep_tonights_games_and_drop_only_repeats(data_dir):
    start(RESULT, name="Last week")
    write_archive(old := data_dir / "old.zip")
    start(RESULT, name="Tonight")
    tonight, _repeat, *last_five = (restore(path=old, replace=True) for _ in range(7))
    assert set(stored_backups()) == {tonight, *last_five}
    restore(path=tonight, replace=True)
    assert Session.objects.filter(name="Tonight").exists()


@pytest.mark.usefixtures("_one_of_each")
def test_a_backup_goes_once_a_later_one_carries_on_from_it():
    session = start(RESULT)
    keep_backup(Reason.ASKED)
    record(session, "Game", RESULT)
    later = keep_backup(Reason.ASKED)
    assert pruned() == [later]


@pytest.mark.usefixtures("_one_of_each")
@pytest.mark.parametrize("games_since", [0, 1, 2])
@pytest.mark.slow
def test_games_that_a_restore_took_away_stay_however_the_table_plays_on(data_dir, games_since):
    session = start(RESULT)
    write_archive(data_dir / "old.zip")
    record(session, "Game", "Result Dũng, Chi, Bình, An")
    only_copy = keep_backup(Reason.ASKED)
    restore(path=data_dir / "old.zip", replace=True).unlink()
    record(Session.objects.get(), *["Game", RESULT] * games_since)
    later = keep_backup(Reason.ASKED)
    assert pruned() == [later, only_copy]


@pytest.mark.usefixtures("_one_of_each")
def test_the_last_backup_with_a_deleted_tournament_stays():
    tournament = cup()
    _first, last = (keep_backup(Reason.ASKED) for _ in range(2))
    tournament.delete()
    later = keep_backup(Reason.ASKED)
    assert pruned() == [later, last]


@pytest.mark.usefixtures("_one_of_each")
@pytest.mark.parametrize("reason", [Reason.ASKED, Reason.RESTORE])
def test_a_damaged_backup_counts_as_no_copy(reason):
    start(RESULT)
    sound, damaged = (keep_backup(reason) for _ in range(2))
    spoil(damaged)
    assert pruned() == [damaged, sound]


@pytest.mark.usefixtures("_one_of_each")
def test_a_backup_of_a_newer_version_stays():
    rewrite(keep_backup(Reason.ASKED), "manifest.json", in_json(lambda m: m.update(format=2)))
    keep_backup(Reason.ASKED)
    assert len(pruned()) == 2


@pytest.mark.usefixtures("_one_of_each")
def test_the_newest_backup_stays_when_the_clock_has_been_put_back():
    job = ask_for_backup(author="lan")
    keep_backup(Reason.ASKED).rename(stored.folder() / "tienlen-29990101T000000Z-asked-0000.zip")
    run(job.pk)
    job.refresh_from_db()
    assert stored.find_backup(job.result["name"])


def test_a_shutdown_makes_a_backup_unless_a_sound_one_has_it_all():
    assert back_up_at_shutdown() is None
    session = start()
    run(ask_for_backup(author="lan").pk)
    assert back_up_at_shutdown() is None
    record(session, RESULT)
    spoil(back_up_at_shutdown())
    assert back_up_at_shutdown()
    assert [backup.reason for backup in stored.backups()] == ["shutdown", "shutdown", "asked"]


def test_the_backup_of_a_finish_is_made_once_the_finish_is_committed(
    django_capture_on_commit_callbacks,
):
    with django_capture_on_commit_callbacks(execute=True):
        queue_backup_of_finish(cup())
        assert not stored.backups()
    assert [backup.reason for backup in stored.backups()] == ["finish"]


def test_what_a_killed_restore_left_is_cleared_away(data_dir):
    for name in ("restoring-old", "restoring-now"):
        (data_dir / name).mkdir()
        (data_dir / name / "upload.zip").touch()
    os.utime(data_dir / "restoring-old", (0, 0))
    keep_house()
    assert [folder.name for folder in data_dir.glob("restoring-*")] == ["restoring-now"]
