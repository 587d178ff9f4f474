"""`tienlen pocket`, as far as it needs no Pyodide. tests/browser/test_pocket*.py run the app."""

import hashlib
import re
import sys
from pathlib import Path

import pytest

from tienlen.pocket import folder, pages, pyodide
from tienlen.pocket.errors import CannotBuild
from tienlen.pocket.python import LIBRARIES, licences
from tournaments.accounts.club import name_club
from tournaments.common.joining import joined
from tournaments.models import RuleSet
from tournaments.players.adding import add_player


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Puts a shell script in npm's place, with nothing cached."""
    if sys.platform == "win32":
        pytest.skip("It needs a shell.")
    monkeypatch.setattr(pyodide, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)

    return install


def test_with_no_npm_it_says_what_to_install(npm):
    with pytest.raises(CannotBuild, match=r"Install Node\.js"):
        pyodide.package()


def test_when_npm_fails_it_says_why_and_where_to_put_the_package(npm, tmp_path):
    npm("echo 'npm error network' >&2; exit 1")
    with pytest.raises(CannotBuild, match=rf"(?s)npm error network.*{tmp_path / 'cache'}\."):
        pyodide.package()


def test_a_package_with_another_checksum_is_neither_used_nor_kept(npm, tmp_path):
    npm(f"echo other > pyodide-{pyodide.VERSION}.tgz")
    with pytest.raises(CannotBuild, match="wrong checksum"):
        pyodide.package()
    assert list((tmp_path / "cache").iterdir()) == []


def test_the_package_is_fetched_once_and_again_if_it_is_damaged(npm, tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "SHA256", hashlib.sha256(b"sound\n").hexdigest())
    npm(f"echo sound > pyodide-{pyodide.VERSION}.tgz; echo $2 >> {tmp_path}/asked")
    pyodide.package()
    pyodide.package().write_text("damaged")
    assert pyodide.package().read_text() == "sound\n"
    assert (tmp_path / "asked").read_text().split() == [f"pyodide@{pyodide.VERSION}"] * 2


def version(root, name):
    (root / name / f"app-{name * 12}").mkdir(parents=True)
    (root / name / "index.html").write_text(name)
    return root / name


def test_a_folder_with_somebody_elses_files_is_left_alone(tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text("ours")
    with pytest.raises(CannotBuild, match=r"holds index\.html"):
        folder.publish(version(tmp_path, "a"), site)
    with pytest.raises(CannotBuild, match="is a file"):
        folder.check_free(site / "index.html")
    assert [(file.name, file.read_text()) for file in site.iterdir()] == [("index.html", "ours")]


def test_a_new_version_replaces_only_the_apps_own_files(tmp_path):
    site = tmp_path / "site"
    (site / ".git").mkdir(parents=True)
    folder.publish(version(tmp_path, "a"), site)
    (site / "app-photos").mkdir()
    folder.publish(version(tmp_path, "b"), site)
    folders = sorted(path.name for path in site.iterdir() if path.is_dir())
    assert folders == [".git", "app-bbbbbbbbbbbb", "app-photos"]
    assert (site / "index.html").read_text() == "b"


def test_the_pages_have_the_clubs_name_and_rules_but_no_players_and_no_fixed_path(db, tmp_path):
    name_club(name="CLB <Sài Gòn>")
    add_player(name="Phương Thảo")
    RuleSet.objects.create(name="Nhà Lan", rules="southern, red_two=9")
    pages.write_pages(tmp_path)
    start = (tmp_path / "vi" / "start.html").read_text("utf-8")
    assert "CLB &lt;Sài Gòn&gt;" in start
    assert 'value="southern, red_two=9"' in start
    assert "Nhà Lan" in start
    assert "Phương Thảo" not in start
    for page in tmp_path.glob("*/*.html"):
        files = re.findall(
            r'<(?:script|link|img)[^>]* (?:src|href)="([^"]+)"', page.read_text("utf-8")
        )
        assert files
        assert [file for file in files if not (page.parent / file).is_file()] == [], page.name


def test_the_app_carries_the_licence_of_all_that_it_holds():
    headings = re.findall(r"={79}\n(\S+).*\n={79}", licences())
    assert {"tienlen", "Pyodide", "Python", *LIBRARIES} <= set(headings)


def test_the_recorder_can_be_joined_into_one_script():
    script = joined(Path(pages.__file__).parents[1] / "static" / "recorder" / "main.js")
    assert script.index("// queue.js") < script.index("// outbox.js") < script.index("// main.js")


@pytest.mark.parametrize(
    "text", ["export let a;", "new URL(import.meta.url);", 'import { a } from "./a.js";']
)
def test_a_script_that_joining_would_break_is_refused(text, tmp_path):
    (tmp_path / "a.js").write_text(text)
    with pytest.raises(ValueError, match=r"a\.js"):
        joined(tmp_path / "a.js")
