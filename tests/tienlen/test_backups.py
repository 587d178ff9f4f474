"""Archives: what comes back, and what is refused."""

import json
import random
from contextlib import suppress
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.apps import apps

from replays.errors import Declined
from tests.club import RESULT, checked, start
from tests.servers import Server, tienlen
from tests.tienlen.test_serve import only_line
from tournaments.backups import archive as limits
from tournaments.backups import stored
from tournaments.backups.restoring import restore
from tournaments.backups.writing import write_archive
from tournaments.demo import make_demo_club
from tournaments.models import Session
from tournaments.sessions.imports import import_file

EVENTS = "tables/replays.event.jsonl"


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values_list()) for model in models}


@pytest.fixture
def backup(db, data_dir):
    start(RESULT, name="Friday")
    write_archive(data_dir / "club.zip")
    return data_dir / "club.zip"


def rewrite(path, name, change):
    with ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    members[name] = change(members[name])
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for each, content in members.items():
            if content is not None:
                archive.writestr(each, content)


def in_json(change):
    def changed(content):
        change(found := json.loads(content))
        return json.dumps(found)

    return changed


def refusal(path, **options):
    """After showing that the club, which has moved on since the backup, is left as it was."""
    start(name="Since")
    before = everything()
    with pytest.raises(Declined) as raised:
        restore(path=path, **options)
    assert everything() == before
    assert not stored.backups()
    return raised.value


def test_every_row_of_every_table_comes_back(db, data_dir):
    make_demo_club()
    import_file(filename="waiting.tln", content=bytes(range(256)), author="lan")
    before = everything()
    write_archive(data_dir / "club.zip")
    start(RESULT, players=["An", "Bình", "Chi", "Dũng"], name="Since")
    since = everything()

    safety = restore(path=data_dir / "club.zip", replace=True)
    assert everything() == before
    checked(start(RESULT))
    restore(path=safety, replace=True)
    assert everything() == since


def test_a_backup_holds_nobodys_sign_in(organiser, backup):
    [cookie] = organiser.cookies.values()
    with ZipFile(backup) as archive:
        assert not any(cookie.value.encode() in archive.read(name) for name in archive.namelist())


def test_a_club_is_not_overwritten_unless_told(backup):
    assert refusal(backup).code == "club_exists"


@pytest.mark.parametrize(
    ("name", "change", "code", "words"),
    [
        (EVENTS, lambda rows: rows.replace(b"P1, P2", b"P2, P1"), "broken_chain", "(Friday)"),
        (EVENTS, lambda rows: rows.partition(b"\n")[2], "damaged", "wrong number of rows"),
        (EVENTS, lambda rows: rows + rows, "damaged", EVENTS),
        (EVENTS, lambda rows: b"[" * 100_000 + b"\n", "damaged", EVENTS),
        (EVENTS, lambda rows: None, "damaged", EVENTS),
        (EVENTS, lambda rows: bytes(101 * 1024 * 1024), "too_large", "unpack to 101 MB"),
        ("tables/replays.log.jsonl", lambda rows: b"[9" + rows[1:], "damaged", "links between"),
        ("manifest.json", lambda text: b"[]", "damaged", "manifest.json"),
        ("manifest.json", lambda text: None, "not_a_backup", "not a tienlen backup"),
        ("manifest.json", in_json(lambda m: m.update(format=2)), "newer_version", "format 2"),
        ("manifest.json", in_json(lambda m: m["tables"].popitem()), "damaged", "its tables"),
        (
            "manifest.json",
            in_json(lambda m: m["tables"]["replays.log"]["columns"].pop()),
            "damaged",
            "its columns",
        ),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(backup, name, change, code, words):
    rewrite(backup, name, change)
    declined = refusal(backup, replace=True)
    assert declined.code == code
    assert words in declined.message


def test_a_row_past_the_limit_is_refused(backup, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW_MB", 1)
    rewrite(backup, EVENTS, lambda rows: b" " * 2**21 + rows)
    assert "a row is too long" in refusal(backup, replace=True).message


def test_a_backup_that_was_cut_short_is_refused(backup):
    backup.write_bytes(backup.read_bytes()[:-40])
    assert refusal(backup, replace=True).code == "not_a_backup"


def test_a_flipped_byte_is_refused_or_harmless(backup):
    whole, chance = backup.read_bytes(), random.Random(13)

    def read():
        with limits.open_archive(backup) as archive, limits.damage_in("a table"):
            return {label: list(archive.lines(label)) for label in archive.tables}

    expected = read()
    for place in [*chance.sample(range(len(whole)), 80), *range(len(whole) - 22, len(whole))]:
        backup.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        with suppress(Declined):
            assert read() == expected


def test_a_broken_chain_can_be_restored_when_nothing_better_is_left(backup):
    rewrite(backup, EVENTS, lambda rows: rows.replace(b'"lan"', b'"who"'))
    restore(path=backup, replace=True, check_chains=False)
    assert Session.objects.get().log.events.first().author == "who"


PLAY_DURING_A_BACKUP = """
from concurrent.futures import ThreadPoolExecutor
from django.conf import settings
from tournaments.backups.writing import write_archive
from tournaments.models import Session
from tournaments.sessions.setup import start_session

def play():
    start_session(players=["An", "Chi"], rules="classic", stake="1", author="lan")

play()
with ThreadPoolExecutor(1) as other_connection:
    turns = iter([True, True])
    write_archive(
        settings.DATA_DIR / "club.zip",
        lambda done: next(turns, False) and other_connection.submit(play).result(),
    )
print(Session.objects.count())
"""


@pytest.mark.slow
def test_a_backup_is_one_moment_and_play_goes_on_while_it_is_made(folder):
    assert Server(folder).python(PLAY_DURING_A_BACKUP) == "4"
    command = ["restore", folder / "club.zip", "--data", folder]
    assert "add --replace" in only_line(tienlen(*command))
    assert "The club as it was is kept in" in tienlen(*command, "--replace").stdout
    assert tienlen("verify", "--data", folder).stdout.startswith("Sound. Sessions checked: 2.")


def test_backup_overwrites_no_file(folder):
    done = tienlen("backup", folder / "club.sqlite3", "--data", folder)
    assert "exists already" in only_line(done)
