import errno
import os
import time

import pytest
from django.db import transaction

from replays import write_queue
from replays.write_queue import in_turn

fcntl = pytest.importorskip("fcntl")
pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.sqlite]


@pytest.fixture
def rival(settings):
    """The lock file as another process has it open."""
    file = os.open(settings.DATA_DIR / "write.lock", os.O_RDWR | os.O_CREAT)
    yield file
    os.close(file)


def takes_the_turn(rival):
    try:
        fcntl.flock(rival, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def test_another_process_waits_until_the_write_ends_even_in_an_error(rival):
    with pytest.raises(KeyError), in_turn():
        raise KeyError(meanwhile := takes_the_turn(rival))
    assert (meanwhile, takes_the_turn(rival)) == (False, True)


def test_the_turn_is_taken_once_the_other_process_lets_go(rival, monkeypatch):
    assert takes_the_turn(rival)
    monkeypatch.setattr(time, "sleep", lambda _: fcntl.flock(rival, fcntl.LOCK_UN))
    with in_turn():
        assert not takes_the_turn(rival)


def test_a_stuck_process_holds_nobody_up_for_good(rival, monkeypatch):
    monkeypatch.setattr(write_queue, "_PATIENCE_SECONDS", 0.01)
    assert takes_the_turn(rival)
    with in_turn():
        assert takes_the_turn(rival)


def test_a_writer_that_has_the_database_already_does_not_queue(rival):
    with transaction.atomic(), in_turn():
        assert takes_the_turn(rival)


def test_a_file_system_without_locks_is_still_written_to(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(fcntl, "flock", refuse)
    with in_turn():
        assert write_queue._threads.locked()
    assert not write_queue._threads.locked()
