"""`queue.sqlite3` can be lost at any moment."""

import sqlite3
from contextlib import closing

import pytest
from kombu import Connection

from tests.servers import Server, wait_until
from tests.tienlen.test_serve import query


def overwrite(file, start):
    with file.open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xff" * (file.stat().st_size - start))


HARMS = {
    "deleted": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "no database": lambda file: overwrite(file, 0),
    "damaged pages": lambda file: overwrite(file, 4096),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "queue.sqlite3"


def connect(file, **options):
    return Connection(f"mending+sqlite:///{file}", **options)


@pytest.mark.parametrize("first", ["sender", "worker"])
@pytest.mark.parametrize("harm", HARMS)
def test_messages_flow_again_whoever_finds_the_harm(file, harm, first):
    with connect(file) as one, connect(file) as other:
        sender, worker = one.SimpleQueue("jobs"), other.SimpleQueue("jobs", no_ack=True)
        sender.put("lost")
        HARMS[harm](file)
        if first == "worker":
            with pytest.raises(worker.Empty):
                worker.get_nowait()
        sender.put("next")
        assert worker.get_nowait().payload == "next"


def test_a_queue_that_is_only_locked_keeps_its_messages(file):
    with connect(f"{file}?timeout=0") as link, closing(sqlite3.connect(file)) as other:
        queue = link.SimpleQueue("jobs", no_ack=True)
        queue.put("kept")
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(link.connection_errors):
            queue.get_nowait()
        other.rollback()
        assert queue.get_nowait().payload == "kept"


def test_the_queue_has_no_write_ahead_log(file):
    with connect(file) as link:
        link.SimpleQueue("jobs").put(1)
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.slow
def test_jobs_run_after_the_queue_is_damaged_at_rest_and_deleted_in_use(folder):
    (folder / "queue.sqlite3").write_bytes(b"overwritten" * 1000)
    with Server(folder) as server:
        daily = "SELECT state, attempt FROM tournaments_job WHERE kind = 'backup'"
        wait_until(lambda: query(folder, daily) == [("done", 1)], "the daily backup")
        (folder / "queue.sqlite3").unlink()
        query(folder, "UPDATE tournaments_job SET state = 'waiting', touched_at = '2020-01-01'")
        wait_until(lambda: query(folder, daily) == [("done", 2)], "the job to be run again")
    assert "Traceback" not in server.output
    assert "The worker stopped" not in server.output
