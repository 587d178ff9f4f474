"""No checkpoint of the club's database can meet a write."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from tests.servers import wait_until
from tienlen import checkpoints, databases


@pytest.fixture
def file(tmp_path):
    return tmp_path / "club.sqlite3"


@pytest.fixture
def club(file, django_db_blocker):
    database = DatabaseWrapper(connection.settings_dict | databases.configured(None, file.parent))
    with django_db_blocker.unblock(), closing(database), database.cursor() as cursor:
        cursor.execute("CREATE TABLE filler (bytes)")
        yield cursor


def test_no_commit_makes_a_checkpoint(club):
    assert club.execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)


def test_nobody_can_write_as_a_checkpoint_starts(club, file, monkeypatch):
    connect, refusals = checkpoints._connect, []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0)) as other:
                try:
                    other.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError as error:
                    refusals.append(error.sqlite_errorname)

    def watched(file):
        database = connect(file)
        database.set_trace_callback(try_to_write)
        return database

    monkeypatch.setattr(checkpoints, "_connect", watched)
    checkpoints.checkpoint(file)
    assert refusals == ["SQLITE_BUSY"]


def test_a_log_that_has_grown_is_copied_and_cut_back(club, file):
    club.execute(f"INSERT INTO filler VALUES (zeroblob({2 * checkpoints.LOG_BYTES}))")

    def is_cut_back():
        club.execute("INSERT INTO filler VALUES (1)")
        return Path(f"{file}-wal").stat().st_size <= checkpoints.LOG_BYTES

    wait_until(is_cut_back, "a checkpoint")
    assert file.stat().st_size > 2 * checkpoints.LOG_BYTES
