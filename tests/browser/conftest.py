"""One browser for all these tests, a running club for each file, and a table for each test."""

import os
import shutil
from contextlib import contextmanager

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import ARGUMENTS, HOW_TO_GET_ONE, find_chromium
from tests.browser.club import HALL, Club, claim
from tests.browser.phone import Phone
from tests.browser.pocket import Host, build
from tests.browser.screens import LAPTOP, PATIENCE_MS, PHONE, Screens
from tests.browser.year import Year
from tests.servers import Server, manage


# Playwright runs an event loop, under which Django refuses to query. So it ends with this package.
@pytest.fixture(scope="package")
def browser():
    program = find_chromium()
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    expect.set_options(timeout=PATIENCE_MS)
    args = [*ARGUMENTS, f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=args)


@pytest.fixture(scope="package")
def empty_club(tmp_path_factory):
    """A data folder to copy, which is quicker than migrating."""
    folder = tmp_path_factory.mktemp("empty")
    migrated = manage("migrate", data=folder)
    assert migrated.returncode == 0, migrated.stderr
    return folder


@contextmanager
def _new_club(browser, empty_club, folder, *options):
    shutil.copytree(empty_club, folder, dirs_exist_ok=True)
    hosts = {"TIENLEN_HOSTS": f"localhost,127.0.0.1,{HALL}"}
    with (
        Server(folder, "--processes=1", *options, env=hosts) as server,
        Screens(browser) as screens,
    ):
        page = screens.open(LAPTOP, base_url=server.url)
        claim(page, server)
        page.goto("about:blank")
        yield Club(server, page.context)


@pytest.fixture(scope="module")
def club(browser, empty_club, tmp_path_factory):
    """A file's own, since its pages show the players and rules that earlier tests have left."""
    with _new_club(browser, empty_club, tmp_path_factory.mktemp("club")) as club:
        yield club


@pytest.fixture(scope="package")
def year(browser, empty_club, tmp_path_factory):
    """In a club of its own, since a season and the home page would show other tests' events."""
    with _new_club(browser, empty_club, tmp_path_factory.mktemp("year"), "--no-worker") as club:
        yield Year(club)


@pytest.fixture
def screens(browser):
    with Screens(browser) as screens:
        yield screens


@pytest.fixture
def laptop(screens, club):
    """A page on which the organiser is signed in."""
    return screens.open(LAPTOP, base_url=club.url, storage_state=club.signed_in)


@pytest.fixture
def scan(screens):
    """Opens a table's QR link on another phone, which has no account."""

    def scan(table, pad="full", **options):
        return Phone(screens.open(PHONE | options), pad).open(table.link)

    return scan


@pytest.fixture(scope="package")
def pocket_app(tmp_path_factory):
    """The folder that `tienlen pocket` wrote, once for all the processes of a run."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The pocket app needs npm.")
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own) / "pocket"
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            build(folder)
    return folder


@pytest.fixture
def host(pocket_app, tmp_path):
    """A file host with the app at `host.app`, some way down from its root."""
    shutil.copytree(pocket_app, tmp_path / "host" / "câu lạc bộ" / "app")
    with Host(tmp_path / "host") as host:
        host.app = f"{host.url}/c%C3%A2u%20l%E1%BA%A1c%20b%E1%BB%99/app/"
        yield host
