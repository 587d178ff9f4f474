"""After anonymising, a name is nowhere that the site has copied it to."""

import json
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session as Browser

from engine.spelling import bare
from replays.models import Log
from tests.club import checked, run_import, start
from tournaments import tasks
from tournaments.analysis.reports import request_report
from tournaments.backups.stored import Reason, keep_backup
from tournaments.common.mentions import Mentions
from tournaments.entries.penalties import penalise
from tournaments.jobs.running import queue_job, retry_job
from tournaments.maintenance import club_export
from tournaments.models import Job, Player, Session, Tournament
from tournaments.players.adding import add_player
from tournaments.players.identities import rename_player
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.merging import merge_players
from tournaments.sessions import imports
from tournaments.sessions.exports import log_text
from tournaments.sessions.imports import import_file

pytestmark = pytest.mark.usefixtures("db", "own_folder")

NAME = "Quách Tường"
GAME = f"Seats {NAME}, Chi\nResult {NAME}, Chi\n"


@pytest.fixture
def own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def anonymise(name=NAME):
    player = Player.objects.get(name=name)
    anonymise_player(player=player, author="lan")
    return player


def backed_up():
    """Every stored row, without accents or case. Files are in base 64, so there must be none."""
    with ZipFile(keep_backup(Reason.ASKED)) as archive:
        assert not archive.read("tables/tournaments.upload.jsonl")
        tables = [archive.read(name) for name in archive.namelist() if name.endswith(".jsonl")]
    return bare(str([json.loads(row) for table in tables for row in table.splitlines()]))


def uploaded(content, filename="night.tln"):
    return import_file(filename=filename, content=content, author="lan")


def ran(job):
    tasks.run(job.pk)
    job.refresh_from_db()
    return job


def penalty(player, reason):
    cup = Tournament.objects.create(name="Cup", time_zone="UTC", rules="classic")
    return penalise(entry=cup.entries.create(player=player), points="1", reason=reason, author="x")


def test_a_new_backup_has_no_trace_of_the_name():
    job = ran(uploaded(GAME.encode(), "quach_tuong.tln"))
    session = Session.objects.get(pk=job.result["session"])
    assert run_import(GAME).result["code"] == "duplicate"
    assert NAME in run_import(f"{GAME}Game\n{NAME}: 99\n").result["text"]
    assert run_import(GAME.encode("utf-16") + b"\0").state == "failed"
    uploaded(GAME.encode("utf-16"))
    failed = queue_job(kind="draw", title=f"Seating {NAME}", author="lan", apart=[NAME])
    Job.objects.filter(pk=failed.pk).update(state="failed", result={"message": f"No {NAME}."})
    queue_job(kind="review", title=f"Review of game 1 of {session}", author="lan")
    docked = penalty(Player.objects.get(name="Chi"), "Showed her hand to quach tuong")

    player = anonymise()

    everything = backed_up()
    assert ("quach" in everything, "tuong" in everything) == (False, False)
    docked.refresh_from_db()
    assert docked.reason == f"Showed her hand to {player}"
    assert set(checked(session)["totals"]) == {player.label, "Chi"}


def test_earlier_names_and_merged_duplicates_go_too_and_nobody_elses():
    player, duplicate, other = (add_player(name=name) for name in (NAME, "Zed", "Yến"))
    rename_player(player=player, name="Xuyến", note="Cao", author="lan")
    rename_player(player=duplicate, name="Wim", author="lan")
    rename_player(player=other, name="Oanh", author="lan")
    merge_players(keep=player, duplicate=duplicate, author="lan")
    uploaded(b"Seats zed, Chi\n")
    docked = penalty(other, f"{NAME}, Zed, Wim, Xuyến (Cao), Xuyến, Yến")

    anonymise("Xuyến")

    everything = backed_up()
    assert [name for name in ("quach", "zed", "wim", "xuyen", "(cao)") if name in everything] == []
    docked.refresh_from_db()
    assert docked.reason == f"*** {player.pk}, " * 5 + "Yến"


def test_a_waiting_import_does_not_bring_the_player_back_and_other_work_goes_on():
    add_player(name=NAME)
    done = ran(uploaded(b"Seats An, Chi\nResult An, Chi\n", "friday.tln"))
    theirs, other = uploaded(GAME.encode()), uploaded(b"Seats An, Mai\nResult An, Mai\n")
    report = request_report(author="lan")
    anonymise()
    assert [ran(job).state for job in (theirs, other, report)] == ["failed", "done", "done"]
    assert ran(done).title == "friday.tln"
    retry_job(job=theirs)
    assert ran(theirs).result["code"] == "file_deleted"
    assert not Player.objects.filter(name=NAME).exists()


def test_an_import_that_is_under_way_is_stopped(monkeypatch):
    add_player(name=NAME)
    store = imports.store_file
    monkeypatch.setattr(imports, "store_file", lambda **asked: (store(**asked), anonymise()))
    assert run_import(GAME).result["code"] == "file_deleted"
    assert not Log.objects.exists()
    assert "quach" not in backed_up()


def test_export_files_are_deleted_and_one_under_way_begins_again(organiser, monkeypatch):
    start(f"Result {NAME}, Chi", players=[NAME, "Chi"])
    old, new = ran(club_export.export_club(author="lan")), club_export.export_club(author="lan")
    with monkeypatch.context() as patch:
        patch.setattr(
            club_export, "log_text", lambda *log, **how: (log_text(*log, **how), anonymise())[0]
        )
        assert ran(new).state == "waiting"
    assert not list(club_export.folder().iterdir())
    assert "no longer kept" in organiser.get(f"/exports/{old.pk}.zip", follow=True).text
    with ZipFile(club_export.file_of(ran(new))) as archive:
        [text] = (archive.read(name).decode() for name in archive.namelist())
    assert ("*** " in text, NAME in text) == (True, False)


def test_a_message_that_waits_on_the_server_goes_and_its_reader_stays_signed_in(
    organiser, settings
):
    settings.MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
    organiser.post("/players/", {"name": NAME})
    assert "_messages" in Browser.objects.get().get_decoded()
    anonymise()
    page = organiser.get("/players/")
    assert (page.status_code, NAME in page.text) == (200, False)


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("An", "An, AN and an ant in Anh's hand", "X, X and an ant in Anh's hand"),
        ("An", "An hit Lê An, le an and An (Cao)", "X hit Lê An, le an and An (Cao)"),
        ("Vũ Đạt", "VŨ ĐẠT, vu_dat, Vu Dat and Vũ Đạtt", "X, X, X and Vũ Đạtt"),
        ("Lê Ân", "Lê Ân and Lê An", "X and Lê An"),
        ("dũng", "dũng, Dũng and dung", "X, X and dung"),
        ("A.*", "A.* and Abc", "X and Abc"),
    ],
)
def test_a_name_is_told_from_words_and_from_other_players(name, text, left):
    assert Mentions([name], others=["Lê An", "An (Cao)", "Anh"]).replaced(text, "X") == left
