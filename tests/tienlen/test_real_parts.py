"""PostgreSQL and Redis, with several processes that share nothing else but the secret key."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from zipfile import ZipFile

import psycopg
import pytest

from tests.servers import Server, wait_until
from tests.services import Redis, new_database
from tests.tienlen.test_backups import PLAY_DURING_A_BACKUP

pytestmark = pytest.mark.servers

SIGN_IN = """
from django.conf import settings
from django.test import Client
browser = Client()
browser.force_login(Official.objects.create_user("lan"))
browser.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32
print(*(f"{name}={cookie.value}" for name, cookie in browser.cookies.items()), sep="; ")
"""
CSRF = "a" * 32


@pytest.fixture
def env():
    with new_database(os.environ["TEST_DATABASE_URL"]) as url:
        yield {
            "DATABASE_URL": url,
            "CELERY_BROKER_URL": os.environ["TEST_BROKER_URL"],
            "TIENLEN_SECRET_KEY": "shared by every process of this test",
        }


def query(env, sql):
    with psycopg.connect(env["DATABASE_URL"]) as database:
        return database.execute(sql).fetchall()


def ask_for_audit(server, cookie):
    headers = {"Cookie": cookie, "X-CSRFToken": CSRF}
    page = server.request("POST", "/audit/", "", headers).headers["Location"]
    assert re.fullmatch(r"/jobs/\d+/", page)
    return page


def finished(server, cookie, page):
    return "as it was recorded" in server.request("GET", page, headers={"Cookie": cookie}).text


def test_two_web_processes_and_two_workers_are_one_club(env, tmp_path):
    webs = [Server(tmp_path / name, "--no-worker", env=env) for name in "ab"]
    workers = [Server(tmp_path / name, verb="worker", env=env) for name in "cd"]
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        # All at once on an empty database, so that they race to migrate it.
        for started in [pool.submit(stack.enter_context, each) for each in webs + workers]:
            started.result()
        token, cookie = webs[0].token(), webs[0].python(SIGN_IN)
        made = webs[0].api(token, "sessions/", {"players": ["An", "Chi"]}).json()

        def send(client):
            line = {"seq": made["seq"], "key": str(client), "line": "Result Chi, An"}
            return webs[client % 2].api(token, f"sessions/{made['id']}/events/", line).status

        assert sorted(pool.map(send, range(8))) == [201] + [409] * 7

        pages = [ask_for_audit(webs[number % 2], cookie) for number in range(10)]
        wait_until(lambda: all(finished(webs[1], cookie, page) for page in pages), "the jobs")
        attempts = query(env, "SELECT attempt FROM tournaments_job WHERE kind = 'audit'")
        assert attempts == [(1,)] * 10

        for worker, other in (workers, workers[::-1]):
            worker.kill()
            page = ask_for_audit(webs[0], cookie)
            wait_until(lambda page=page: _hurried(env) and finished(webs[1], cookie, page), "a job")
            if other is workers[1]:
                worker.start()
    assert not list(tmp_path.glob("*/*.sqlite3"))


def _hurried(env):
    """Spares the test the twenty seconds after which a waiting job is queued again."""
    waiting = "UPDATE tournaments_job SET touched_at = '2020-01-01' WHERE state = 'waiting'"
    query(env, f"{waiting} RETURNING id")
    return True


def test_a_broker_that_is_down_delays_jobs_and_nothing_else(env, tmp_path):
    with Redis() as broker, Server(tmp_path, env=env | {"CELERY_BROKER_URL": broker.url}) as server:
        token, cookie = server.token(), server.python(SIGN_IN)
        first = ask_for_audit(server, cookie)
        wait_until(lambda: finished(server, cookie, first), "the first job")
        broker.stop()
        page = ask_for_audit(server, cookie)
        assert server.api(token, "sessions/", {"players": ["An", "Chi"]}).status == 201
        wait_until(lambda: "the queue is down" in server.output, "the warning")
        assert not finished(server, cookie, page)
        broker.start()
        wait_until(lambda: _hurried(env) and finished(server, cookie, page), "the delayed job")
    assert broker.password not in server.output


def test_a_club_moves_to_postgresql_and_back_unchanged(env, folder, tmp_path):
    def tables(archive):
        with ZipFile(archive) as file:
            names = [name for name in file.namelist() if name.endswith(".jsonl")]
            return {name: list(map(json.loads, file.read(name).splitlines())) for name in names}

    homes = [Server(folder), Server(tmp_path / "big", env=env), Server(tmp_path / "small")]
    homes[0].python("from tournaments.demo import make_demo_club; make_demo_club()")
    for number, home in enumerate(homes):
        if number:
            assert home.command("restore", tmp_path / f"{number - 1}.zip").stderr == ""
            assert home.command("verify").stdout.startswith("Sound.")
        home.command("backup", tmp_path / f"{number}.zip")
        assert tables(tmp_path / f"{number}.zip") == tables(tmp_path / "0.zip")

    # New rows get new numbers, and a backup there is one moment too.
    postgres = homes[1]
    sessions = int(postgres.python(PLAY_DURING_A_BACKUP))
    postgres.command("restore", postgres.data / "club.zip", "--replace")
    assert f"Sound. Sessions checked: {sessions - 2}." in postgres.command("verify").stdout


def test_a_club_is_not_replaced_under_a_server_on_another_machine(env, tmp_path):
    here, backup = Server(tmp_path / "here", env=env), tmp_path / "club.zip"
    locks = "FROM pg_locks WHERE locktype = 'advisory' AND database = "
    locks += "(SELECT oid FROM pg_database WHERE datname = current_database())"
    with Server(tmp_path / "there", "--no-worker", env=env) as there:
        # As a restart of PostgreSQL does.
        assert query(env, f"SELECT pg_terminate_backend(pid, 60000) {locks}")
        wait_until(lambda: query(env, f"SELECT pid {locks}"), "the server to show itself again")
        here.command("backup", backup)
        assert "is in use" in here.command("restore", backup, "--replace").stderr
        there.kill()
    assert here.command("restore", backup, "--replace").returncode == 0
