"""`./run`, in a checkout of its own. Nothing is really installed."""

import os
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    launcher = runpy.run_path(str(ROOT / "run"))["prepare"].__globals__
    python = tmp_path / ".venv" / "python"
    python.parent.mkdir()
    (tmp_path / "requirements").mkdir()
    (tmp_path / "requirements" / "run.txt").write_text("django==1")
    (tmp_path / "requirements" / "server.txt").write_text("psycopg==1")
    launcher.update(ROOT=tmp_path, ENV=python.parent, PYTHON=python)
    monkeypatch.setenv("DATABASE_URL", "")
    return launcher


@pytest.fixture
def installed(launcher):
    installed = []

    def install(pins):
        installed.append(pins.read_text())
        launcher["PYTHON"].touch()

    launcher["install"] = install
    return installed


def pins(group):
    return set((ROOT / "requirements" / f"{group}.txt").read_text().splitlines())


def test_a_second_start_installs_nothing_until_the_pins_change(launcher, installed, tmp_path):
    launcher["prepare"]("run")
    launcher["prepare"]("run")
    (tmp_path / "requirements" / "run.txt").write_text("django==2")
    launcher["prepare"]("run")
    assert installed == ["django==1", "django==2"]


@pytest.mark.parametrize("setting", ["DATABASE_URL", "CELERY_BROKER_URL"])
def test_the_drivers_are_installed_once_a_setting_calls_for_them(
    launcher, installed, monkeypatch, setting
):
    launcher["prepare"]("run")
    monkeypatch.setenv(setting, "set")
    launcher["prepare"]("run")
    launcher["prepare"]("run")
    assert installed == ["django==1", "psycopg==1"]


def test_a_laptop_gets_the_servers_pins_without_the_drivers():
    assert pins("run") < pins("server")
    left_out = {pin.partition("==")[0] for pin in pins("server") - pins("run")}
    assert left_out == {"psycopg", "psycopg-binary", "redis", "async-timeout"}


@pytest.mark.parametrize(
    ("platform", "online", "advice"),
    [
        ("win-arm64", False, "The first start needs the internet."),
        ("win-arm64", True, "Windows installer (64-bit)"),
        ("win32", True, "Windows installer (64-bit)"),
        ("linux-i686", True, "on linux-i686. Try a 64-bit Python"),
    ],
)
def test_the_internet_is_blamed_only_when_it_is_missing(
    launcher, monkeypatch, platform, online, advice
):
    launcher["PYTHON"].touch()
    (launcher["ENV"] / "run.stamp").touch()
    launcher["PIP"] = [
        sys.executable,
        "-c",
        f"import sys; sys.exit('-r' in sys.argv or {not online})",
    ]
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    with pytest.raises(SystemExit) as stopped:
        launcher["prepare"]("run")
    assert advice in stopped.value.code


def test_the_checkout_is_found_with_no_pth_file(tmp_path):
    # -S skips every .pth file, as Python does with one that is hidden.
    child = ["-S", "-P", "-c", "import tienlen; print(tienlen.__file__)"]
    code = f"""
import runpy, sys
become = runpy.run_path({str(ROOT / "run")!r})["become"]
become.__globals__["PYTHON"] = sys.executable
become({child!r})
"""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    found = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, text=True)
    assert Path(found.strip()).samefile(ROOT / "tienlen" / "__init__.py")
