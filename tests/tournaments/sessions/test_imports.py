"""A .tln file becomes a session, whole or not at all."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError

from replays.models import Log
from replays.store import derived
from tests.club import RESULT, checked, exported, imported, run_import, start
from tests.tournaments.sessions.importing.pages import answer, upload
from tournaments import tasks
from tournaments.models import Action, Job, Player, Session
from tournaments.sessions.imports import import_file

pytestmark = pytest.mark.django_db

NIGHT = f"""[Event "Tết"]
[Date "2026-02-17"]
[Direction "anticlockwise"]
[Venue "Chi’s kitchen"]
Game 1
Seats An, Bình, Chi, Dũng
An: 3S  # at last
{RESULT}

Game 2
{RESULT}
"""
LONG_NIGHT = NIGHT + f"\nGame\n{RESULT}\n" * 60


def test_an_export_gives_the_file_back():
    session = imported(NIGHT)
    assert exported(session) == NIGHT
    assert (session.name, session.date) == ("Tết", date(2026, 2, 17))
    assert (session.direction, session.shared) == ("anticlockwise", False)
    assert session.attendances.count() == 4
    assert Action.objects.get().phrase == "Imported {session}"


def test_a_file_of_many_games_is_stored_as_it_checks():
    assert len(checked(imported(LONG_NIGHT))["games"]) == 62


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_same_games_are_noticed_however_they_were_saved(encoding):
    first = imported(NIGHT)
    again = run_import(NIGHT.replace("\n", "\r\n").replace("3S", "3♠").encode(encoding))
    assert (again.result["code"], again.result["session"]) == ("duplicate", first.pk)


def test_the_export_of_a_session_recorded_here_is_noticed():
    session = start(RESULT)
    assert run_import(exported(session)).result["session"] == session.pk
    assert run_import(exported(session) + f"Game\n{RESULT}").state == "done"


def test_a_refusal_names_the_line_of_the_file_and_leaves_nothing(organiser):
    page = upload(organiser, "Title\n\n" + NIGHT + "\n\nGame\nChi: 3S # <b>\n").text
    assert "Line 17: It is An’s lead" in page
    assert "Chi: 3S # &lt;b&gt;" in page
    assert (Log.objects.count(), Player.objects.count()) == (0, 0)


def test_an_import_cut_off_halfway_shows_nothing_and_is_done_once_when_run_again(monkeypatch):
    store_games = derived.store_games

    def fail_at_the_last_game(log, sheets, roster):
        if sheets[-1].number == 62:
            raise OperationalError
        store_games(log, sheets, roster)

    with monkeypatch.context() as patch:
        patch.setattr(derived, "store_games", fail_at_the_last_game)
        job = run_import(LONG_NIGHT)
    assert (Log.objects.count(), Player.objects.count()) == (0, 0)
    Job.objects.update(state=Job.State.WAITING)
    tasks.run(job.pk)
    tasks.run(job.pk)
    assert Session.objects.get().log.games.count() == 62


def test_the_page_of_a_running_job_shows_its_progress_and_asks_again(organiser):
    job = import_file(filename="night.tln", content=NIGHT.encode(), author="lan")
    Job.objects.update(state=Job.State.RUNNING, percent=40)
    page = organiser.get(job.get_absolute_url()).text
    assert 'value="40"' in page
    assert "hx-trigger" in page


def test_a_finished_import_tells_what_it_assumed(organiser):
    page = answer(organiser, upload(organiser, "Friday at Chi’s\n" + NIGHT)).text
    assert "2 games were imported" in page
    assert "taken for a title" in page
    assert "hx-trigger" not in page


def test_a_twin_can_be_imported_on_purpose(organiser):
    answer(organiser, upload(organiser, NIGHT))
    page = upload(organiser, NIGHT)
    assert "already in the club" in page.text
    answer(organiser, answer(organiser, page, "read", again="on"), again="on")
    assert Session.objects.count() == 2


def test_a_file_past_the_limit_is_refused_before_it_is_queued(organiser, monkeypatch):
    monkeypatch.setattr("tournaments.sessions.importing.forms.MAX_FILE_BYTES", 10)
    file = SimpleUploadedFile("night.tln", NIGHT.encode())
    assert "larger than" in organiser.post("/import/", {"file": file}).text
    assert not Job.objects.exists()


def test_only_an_organiser_imports(referee, outsider):
    assert referee.get("/import/").status_code == 403
    assert outsider.get("/import/").status_code == 302
