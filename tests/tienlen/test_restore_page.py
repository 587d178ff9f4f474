"""Restoring onto an empty site from the browser, and the command that the page names."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from tests.club import RESULT, start, totals
from tests.tienlen.test_backups import EVENTS, everything, rewrite
from tests.tournaments.accounts.test_accounts import can_sign_in, is_signed_in
from tournaments.backups import stored
from tournaments.backups.jobs import ask_for_backup
from tournaments.backups.writing import write_archive
from tournaments.common import command_line
from tournaments.maintenance.club_audit import verify_club
from tournaments.models import Job, Official, Session
from tournaments.players.adding import add_player

pytestmark = pytest.mark.usefixtures("db", "data_dir")


@pytest.fixture
def backup_with(data_dir):
    """Makes the backup of another club, with one evening and one organiser."""

    def make(name):
        with transaction.atomic():
            Official.objects.all().delete()
            Official.objects.create_user(name, password="the old one")
            start(RESULT, name="Friday")
            write_archive(data_dir / "club.zip")
            transaction.set_rollback(True)
        return data_dir / "club.zip"

    return make


def upload(client, path):
    file = SimpleUploadedFile("club.zip", path.read_bytes())
    return client.post("/backups/", {"action": "restore", "file": file}, follow=True)


def test_the_club_comes_back_and_its_new_organiser_stays_signed_in(organiser, referee, backup_with):
    assert "Restore this backup" in organiser.get("/backups/").text
    assert "The club is restored." in upload(organiser, backup_with("minh")).text
    assert totals(Session.objects.get(name="Friday"))
    assert (can_sign_in("minh", "the old one"), can_sign_in("lan", "long enough")) == (True, True)
    assert "Restored the club from a backup." in organiser.get("/club/log/").text
    assert not is_signed_in(referee)
    assert [backup.reason for backup in stored.backups()] == ["restore"]
    assert "Restore this backup" not in organiser.get("/backups/").text


def test_an_account_of_the_same_name_keeps_the_backups_password(organiser, backup_with):
    assert "the password that you had" in upload(organiser, backup_with("Lan")).text
    assert not is_signed_in(organiser)
    assert (can_sign_in("lan", "the old one"), can_sign_in("lan", "long enough")) == (True, False)


@pytest.mark.slow
def test_the_first_releases_backup_is_migrated_on_the_way_in(organiser):
    page = upload(organiser, Path(__file__).parents[1] / "released/0.1/backup.zip")
    assert "The club is restored." in page.text
    verdict = verify_club()
    assert (verdict.sessions > 0, verdict.faults) == (True, [])


def running_job(backup):
    ask_for_backup(author="lan")
    Job.objects.update(state=Job.State.RUNNING)


@pytest.mark.parametrize(
    ("obstacle", "words"),
    [
        (lambda backup: add_player(name="Mai"), "has players or games already"),
        (running_job, "A job is running."),
        (lambda backup: backup.write_bytes(b"Seats An, Chi"), "not a tienlen backup"),
        (lambda backup: backup.write_bytes(b""), "file is empty"),
        (lambda backup: rewrite(backup, EVENTS, lambda rows: rows + rows), "is damaged in"),
        (lambda b: rewrite(b, EVENTS, lambda rows: rows.replace(b'"lan"', b'"who"')), "(Friday)"),
    ],
)
def test_a_refused_upload_says_why_and_changes_nothing(
    organiser, backup_with, data_dir, obstacle, words
):
    obstacle(backup := backup_with("minh"))
    before = everything()
    assert words in upload(organiser, backup).text
    assert everything() == before
    assert list(data_dir.rglob("*.zip")) == [backup]


def test_only_an_organiser_restores(referee, backup_with):
    backup = backup_with("minh")
    assert upload(referee, backup).status_code == 403
    upload(Client(), backup)
    assert not Session.objects.exists()


@pytest.mark.parametrize(("installed", "program"), [(False, "./run"), (True, "tienlen")])
def test_pages_name_the_command_that_this_copy_has(
    organiser, data_dir, monkeypatch, installed, program
):
    if installed:
        monkeypatch.setattr(command_line, "_ROOT", data_dir)
    restore = f"<code>{program} restore FILE --replace --data {data_dir}</code>"
    assert restore in organiser.get("/backups/").text
    assert f"<code>{program} reset-password</code>" in Client().get("/sign-in/").text


@pytest.mark.parametrize(
    ("system", "typed"),
    [("darwin", "./run verify --data 'My club'"), ("win32", 'py run verify --data "My club"')],
)
def test_a_command_is_quoted_for_its_system(monkeypatch, system, typed):
    monkeypatch.setattr(command_line.sys, "platform", system)
    assert command_line.command("verify", "--data", "My club") == typed
