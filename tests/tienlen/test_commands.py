"""`manage.py`, and the commands that look after a club."""

import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from tests.servers import Server, manage, tienlen
from tests.tienlen.test_serve import only_line, query
from tienlen.cli import main

ROOT = Path(__file__).parents[2]


def test_help_lists_every_command():
    listed = CliRunner().invoke(main, ["--help"]).output.partition("Commands:")[2]
    assert {line.split()[0] for line in listed.strip().splitlines()} >= {
        *("serve", "demo", "worker", "check", "audit", "seat", "backup", "restore"),
        *("verify", "rebuild", "token", "reset-password"),
    }


def test_check_loads_no_other_command(tmp_path):
    (tmp_path / "night.tln").write_text("Seats An, Chi\nResult Chi, An\n")
    command = [sys.executable, "-v", "-m", "tienlen", "check", tmp_path / "night.tln"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "import 'tienlen.cli.files'" in imports
    for module in ("django", "tienlen.cli.serving", "tienlen.cli.club", "tienlen.cli.seat"):
        assert f"import '{module}'" not in imports


def test_token_prints_a_token_and_nothing_else(token):
    assert token.startswith("tl_")
    assert token.split() == [token]


def test_verify_makes_no_club_where_there_is_none(tmp_path):
    assert "There is no club in" in only_line(tienlen("verify", "--data", tmp_path / "typo"))
    assert not (tmp_path / "typo").exists()


def test_verify_finds_a_wrong_figure_and_rebuild_mends_it(folder):
    query(folder, "UPDATE replays_score SET payout = 0")
    query(folder, "UPDATE tournaments_session SET name = 'Friday' || char(10, 27) || 'Sound.'")
    found = tienlen("verify", "--data", folder)
    assert found.returncode == 1
    [line] = found.stdout.splitlines()
    assert line.startswith(r"Session 1 (Friday\n\x1bSound.), log 1: game 1: the stored “scores”")
    assert tienlen("rebuild", "--data", folder).stdout == "Sessions rebuilt: 1.\n"
    assert query(folder, "SELECT COUNT(*) FROM tournaments_rating") == [(2,)]
    assert tienlen("verify", "--data", folder).stdout.startswith("Sound. Sessions checked: 1.")


def test_rebuild_leaves_a_log_alone_whose_event_was_changed(folder):
    query(folder, "UPDATE replays_event SET author = 'nobody' WHERE seq = 2")
    done = tienlen("rebuild", "--data", folder)
    assert done.returncode == 1
    assert "was left alone: event 2 does not match its hash" in done.stdout


def test_the_deploy_check_is_clean_when_set_up_as_the_manual_says(tmp_path):
    manual = (ROOT / "docs" / "server.md").read_text("utf-8")
    settings = manual.partition("# /etc/tienlen.env\n")[2].partition("```")[0]
    env = dict(line.split("=", 1) for line in settings.splitlines())
    # The check opens neither server, and they are not ours to try.
    assert env.pop("DATABASE_URL")
    assert env.pop("CELERY_BROKER_URL")
    assert env.pop("TIENLEN_DATA")
    done = manage("check", "--deploy", "--fail-level=WARNING", data=tmp_path, env=env)
    assert (done.stdout, done.stderr) == ("System check identified no issues (0 silenced).\n", "")


def test_any_script_queues_its_jobs_at_the_clubs_own_broker(folder):
    asked = "from celery import current_app; print(current_app.conf.broker_url)"
    assert Server(folder).python(asked).endswith(str(folder / "queue.sqlite3"))
