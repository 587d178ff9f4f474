"""The queue, the club's own jobs, and what the worker tidies away."""

import errno
import io
import os
import sqlite3
import threading
from datetime import timedelta
from zipfile import ZipFile

import pytest
from django.utils import timezone

from replays.errors import Declined
from replays.models import Event
from tests.club import RESULT, run_import, start
from tournaments import tasks
from tournaments.jobs import queue, running
from tournaments.maintenance import club_export
from tournaments.maintenance.housekeeping import keep_house
from tournaments.models import Job, Rating
from tournaments.ratings.upkeep import catch_up
from tournaments.sessions.exports import log_text

pytestmark = pytest.mark.usefixtures("db", "data_dir")


@pytest.fixture
def work(monkeypatch):
    """Makes a job of a function."""

    def queue(function):
        monkeypatch.setattr(running, "import_string", lambda name: function)
        monkeypatch.setitem(tasks.HANDLERS, "chore", "")
        return running.queue_job(kind="chore", title="Chore", author="lan")

    return queue


def ran(job):
    tasks.run(job.pk)
    job.refresh_from_db()
    return job


def age(job, **by):
    Job.objects.filter(pk=job.pk).update(touched_at=timezone.now() - timedelta(**by))


def failing_with(*errors):
    """Raises each in turn, and then finishes."""
    left = list(errors)

    def chore(run):
        if left:
            raise left.pop(0)
        run.finish()

    return chore


def done_by_page(client, path):
    """Presses a button, lets the worker run, and returns the job's page."""
    page = client.post(path).url
    ran(Job.objects.latest("pk"))
    return client.get(page).text


def test_a_lost_message_only_delays_a_job(work):
    job = work(failing_with())
    running.requeue_silent_jobs()
    assert Job.objects.get().state == "waiting"
    age(job, minutes=1)
    running.requeue_silent_jobs()
    assert Job.objects.get().state == "done"


def test_a_message_that_comes_twice_runs_the_job_once(work):
    def chore(run):
        tasks.run(run.job.pk)
        run.finish()

    job = ran(ran(work(chore)))
    assert (job.state, job.attempt) == ("done", 1)


def test_a_worker_that_was_given_up_for_dead_cannot_finish_too(work):
    def chore(run):
        if run.job.attempt == 1:
            age(run.job, minutes=1)
            tasks.run(run.job.pk)
        run.finish(by=run.job.attempt)

    assert ran(work(chore)).result == {"by": 2}


def test_a_job_that_kills_every_worker_is_given_up(work):
    job = work(failing_with())
    Job.objects.update(state="running", attempt=running.MAX_ATTEMPTS)
    age(job, minutes=1)
    assert "stopped each time" in ran(job).result["message"]


def test_a_locked_database_only_delays_a_job(work):
    locked = sqlite3.OperationalError("database is locked")
    locked.sqlite_errorcode = sqlite3.SQLITE_BUSY
    job = ran(work(failing_with(locked)))
    assert job.state == "running"
    age(job, minutes=1)
    assert ran(job).state == "done"


def test_queueing_does_not_wait_for_a_broker_that_hangs(monkeypatch, settings):
    answer, sent = threading.Event(), threading.Event()
    monkeypatch.setattr(queue, "_send", lambda job: answer.wait(30) and sent.set())
    settings.CELERY_TASK_ALWAYS_EAGER = False
    queue.enqueue(1)
    answer.set()
    assert sent.wait(30)


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (running.Failure("Too <few> players."), "Too &lt;few&gt; players."),
        (Declined("closed", "It is closed."), "It is closed."),
        (OSError(errno.ENOSPC, "No space"), "disk is full"),
        (KeyError("private detail"), "The server’s log has the details."),
    ],
)
def test_a_failed_job_says_why_and_can_be_tried_again(work, organiser, error, words):
    job = ran(work(failing_with(error)))
    page = organiser.get(job.get_absolute_url()).text
    assert words in page
    assert "Try again" in page
    assert job.get_absolute_url() in organiser.get("/jobs/?failed").text
    assert "<h2>Done</h2>" in done_by_page(organiser, job.get_absolute_url())
    assert job.get_absolute_url() not in organiser.get("/jobs/?failed").text
    assert job.get_absolute_url() in organiser.get("/jobs/").text


def test_trying_a_crashed_import_again_still_notices_a_twin(organiser):
    job = run_import(f"Seats An, Bình, Chi, Dũng\n{RESULT}\n")
    twin = run_import(f"Seats An, Bình, Chi, Dũng\n{RESULT}\n")
    assert job.state == "done"
    Job.objects.filter(pk=twin.pk).update(result={"message": "Crashed."})
    page = done_by_page(organiser, twin.get_absolute_url())
    assert "already in the club" in page
    assert f'href="/import/{twin.pk}/"' in page


def test_the_audit_names_what_was_changed(organiser):
    start(RESULT)
    changed = start(RESULT, name="Friday <night>")
    catch_up()
    assert "Everything is as it was recorded" in done_by_page(organiser, "/audit/")
    Rating.objects.update(mu=99)
    assert "differs from a replay" in done_by_page(organiser, "/audit/")
    Event.objects.filter(log=changed.log, seq=3).update(author="nobody")
    page = done_by_page(organiser, "/audit/")
    assert "1 session is not as it was recorded" in page
    assert "Friday &lt;night&gt;</a><br>Event 3 does not match its hash" in page


def test_the_export_holds_every_session_under_a_safe_name_of_its_own(organiser):
    sessions = [start(RESULT, name="../Tối thứ Sáu") for _ in range(2)]
    assert "2 sessions were exported" in done_by_page(organiser, "/exports/")
    download = organiser.get(f"/exports/{Job.objects.get(kind='export').pk}.zip")
    with ZipFile(io.BytesIO(download.getvalue())) as archive:
        files = {name: archive.read(name).decode() for name in archive.namelist()}
    assert files == {
        f"{s.date}-{s.pk}-toi-thu-sau.tln": log_text(s, hide_cards=False) for s in sessions
    }
    assert {run_import(text).result["session"] for text in files.values()} == {
        s.pk for s in sessions
    }


def test_a_backup_is_made_and_downloaded_by_an_organiser_alone(organiser, referee, outsider):
    assert "No backups yet" in organiser.get("/backups/").text
    page = done_by_page(organiser, "/backups/")
    link = f"/backups/{Job.objects.get().result['name']}"
    assert link in page
    assert link in organiser.get("/backups/").text
    assert "manifest.json" in ZipFile(io.BytesIO(organiser.get(link).getvalue())).namelist()
    assert (referee.get(link).status_code, outsider.get(link).status_code) == (403, 302)
    assert "no longer kept" in organiser.get("/backups/..", follow=True).text


def test_one_backup_is_made_a_day_once_there_is_a_club(data_dir):
    backups = Job.objects.filter(kind="backup")
    keep_house()
    assert not backups.exists()
    start()
    keep_house()
    keep_house()
    ran(backups.get()).delete()
    keep_house()
    assert not backups.exists()
    [made] = (data_dir / "backups").iterdir()
    made.rename(made.with_name("tienlen-20200101T000000Z-daily-0000.zip"))
    keep_house()
    assert backups.get().title == "Daily backup"


def test_old_jobs_and_their_files_are_pruned():
    old, new = (ran(club_export.export_club(author="lan")) for _ in range(2))
    waiting = club_export.export_club(author="lan")
    abandoned = club_export.folder() / ".x.partial"
    abandoned.touch()
    for job in (old, waiting):
        age(job, days=31)
    for file in (club_export.file_of(old), abandoned):
        os.utime(file, (0, 0))
    keep_house()
    assert set(Job.objects.all()) == {new, waiting}
    assert list(club_export.folder().iterdir()) == [club_export.file_of(new)]
