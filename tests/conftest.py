"""A table, one client for each kind of visitor, which tests run, and that CI skips none."""

import os

import pytest
from django.test import Client
from django.utils import translation
from rest_framework.test import APIClient

from tests.club import start
from tournaments.accounts.tokens import command_line_token
from tournaments.models import Official, Role
from tournaments.sessions.sharing import open_table_link


@pytest.fixture(autouse=True)
def _in_english():
    """A request leaves its language active on the thread."""
    translation.deactivate()


@pytest.fixture
def session(db):
    """Private, classic rules, with An, Bình, Chi and Dũng about to play game 1."""
    return start()


@pytest.fixture
def organiser(db):
    return _signed_in("lan", Role.ORGANISER)


@pytest.fixture
def referee(db):
    return _signed_in("khoa", Role.REFEREE)


@pytest.fixture
def outsider(db):
    return Client()


@pytest.fixture
def table_link(session):
    """A phone that has scanned the code of `session`. `.url` is the link."""
    phone = Client()
    phone.url = open_table_link(session=session).get_absolute_url()
    phone.get(f"{phone.url}state/")
    return phone


@pytest.fixture
def api(db):
    return APIClient(headers={"Authorization": f"Bearer {command_line_token()}"})


def _signed_in(name, role):
    client = Client()
    client.force_login(Official.objects.create_user(name, password="long enough", role=role))
    return client


def pytest_collection_modifyitems(config, items):
    """Beside PostgreSQL only the tests that touch a database run, and without it all that can.

    Slow tests run only when some are asked for, by path, name or mark.
    """
    named = config.args_source is config.ArgsSource.ARGS
    chosen = named or config.option.keyword or config.option.markexpr

    def runs(item):
        return _belongs(item) and (chosen or not item.get_closest_marker("slow"))

    config.hook.pytest_deselected(items=[item for item in items if not runs(item)])
    items[:] = filter(runs, items)


def _belongs(item):
    marks = {mark.name for mark in item.iter_markers()}
    if not os.environ.get("TEST_DATABASE_URL"):
        return "servers" not in marks
    needs = marks | set(item.fixturenames)
    return "sqlite" not in marks and bool(
        needs & {"servers", "django_db", "db", "transactional_db"}
    )


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _failing_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _failing_if_skipped_in_ci((yield))


def _failing_if_skipped_in_ci(report):
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI. {report.longrepr[-1]}"
    return report
