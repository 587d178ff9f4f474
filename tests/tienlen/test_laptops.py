"""What differs from one organiser's computer to another's."""

import os
import re
import resource
import subprocess
import sys
from types import SimpleNamespace
from zoneinfo import ZoneInfoNotFoundError

import pytest
from click.testing import CliRunner
from django.conf import settings

from tests.servers import PATIENCE_SECONDS, Server, tienlen
from tests.tienlen.test_serve import only_line
from tienlen import environment
from tienlen.cli import serving
from tienlen.server.limits import allow_more_open_files


def test_a_child_ends_with_its_parent_and_hands_no_pipe_to_what_it_starts():
    code = """
import subprocess, sys, threading
from tienlen.server.children import stop_with_parent
stop_with_parent()
subprocess.run([sys.executable, "-c", "import os, stat; print(stat.S_ISFIFO(os.fstat(0).st_mode))"])
threading.Event().wait()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], start_new_session=True, **pipes) as child:
        assert child.stdout.readline().strip() == b"False"
        assert child.poll() is None
        child.stdin.close()
        assert child.wait(PATIENCE_SECONDS) != 0


def test_windows_is_told_that_it_gets_one_web_process(monkeypatch):
    started = {}
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(serving, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(serving, "check_port", lambda *_: None)
    monkeypatch.setattr(serving, "open_club", lambda _: None)
    monkeypatch.setattr(serving, "_run", lambda *_, **options: started.update(options))
    assert "--processes is ignored" in CliRunner().invoke(serving.serve, "--processes=4").stderr
    assert started["processes"] == 1


@pytest.mark.parametrize(
    ("soft", "hard", "allowed", "raised"),
    [
        (256, resource.RLIM_INFINITY, 10_240, 10_240),
        (256, 3000, 3000, 3000),
        (1024, 524_288, 524_288, 65_536),
        (100_000, 524_288, 524_288, 100_000),
        (256, resource.RLIM_INFINITY, 256, 256),
    ],
)
def test_the_limit_of_open_files_rises_as_far_as_allowed(monkeypatch, soft, hard, allowed, raised):
    limits = [soft, hard]

    def change(_, wanted):
        if wanted[0] > allowed:
            raise ValueError("not allowed to raise maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", change)
    allow_more_open_files()
    assert limits == [raised, hard]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TIENLEN_TIME_ZONE", "Asia/Hà_Nội"),
        ("TIENLEN_TIME_ZONE", "Asia"),
        ("TIENLEN_TIME_ZONE", "../UTC"),
        ("TIENLEN_URL", "club.example.org"),
        ("TIENLEN_URL", "http://[club"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(tmp_path, name, value):
    done = tienlen("token", "--data", tmp_path, env={name: value})
    assert only_line(done).startswith(f"Error: {name} must ")


def test_a_computer_whose_time_zone_is_unknown_gets_utc_and_a_warning(monkeypatch, caplog):
    def unknown():
        raise ZoneInfoNotFoundError("Multiple conflicting time zone configurations found")

    monkeypatch.setattr(environment, "get_localzone_name", unknown)
    assert environment.time_zone() == "UTC"
    assert "TIENLEN_TIME_ZONE" in caplog.text


def test_two_clubs_on_one_computer_share_no_cookie(organiser, tmp_path):
    organiser.get("/club/")
    organiser.post("/club/", {"action": "settings", "name": "Ours"})
    ours = set(organiser.cookies)
    assert ours == {
        settings.SESSION_COOKIE_NAME,
        settings.CSRF_COOKIE_NAME,
        settings.MESSAGE_COOKIE_NAME,
    }
    theirs = Server(tmp_path).python(
        "from django.conf import settings as s; print(vars(s._wrapped))"
    )
    names = set(re.findall(r"'(?:SESSION|CSRF|MESSAGE)_COOKIE_NAME': '(.+?)'", theirs))
    assert len(names - ours) == 3
