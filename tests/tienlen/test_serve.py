"""`serve` and `demo`, as real processes."""

import os
import signal
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from tests.servers import PATIENCE_SECONDS, Server, family, free_port, is_alive, tienlen, wait_until


def workers(server):
    return [pid for pid, args in family(server.process.pid).items() if args.endswith(" worker")]


def query(folder, sql):
    with closing(sqlite3.connect(folder / "club.sqlite3", timeout=30)) as database, database:
        return database.execute(sql).fetchall()


def only_line(done):
    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.slow
def test_ctrl_c_or_kill_9_leaves_no_process_and_only_the_last_link_claims_the_club(folder):
    server, links = Server(folder), []
    for end, status in ((server.stop, 0), (server.kill, -signal.SIGKILL)):
        with server:
            links.append(urlsplit(server.claim_link).path)
            opened = [server.request("GET", link).status == 200 for link in links]
            assert opened == [link == links[-1] for link in links]
            children = family(server.process.pid)
            assert workers(server)
            assert end() == status
        wait_until(lambda children=children: not any(map(is_alive, children)), "every child to end")
        assert "Traceback" not in server.output
    assert links[0] != links[1]


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced_and_its_job_is_finished(folder, token):
    with Server(folder) as server:
        daily = "SELECT state, attempt FROM tournaments_job WHERE kind = 'backup'"
        wait_until(lambda: query(folder, daily) == [("done", 1)], "the daily backup")
        [worker] = workers(server)
        os.kill(worker, signal.SIGKILL)
        # As a job is left by a worker that died a while ago. Its message has gone with it.
        query(folder, "UPDATE tournaments_job SET state = 'running', touched_at = '2020-01-01'")
        seq = server.api(token, "sessions/1/").json()["seq"]
        line = {"seq": seq, "key": "meanwhile", "line": "Game"}
        assert server.api(token, "sessions/1/events/", line).status == 201
        wait_until(lambda: query(folder, daily) == [("done", 2)], "the job to be run again")
        assert len(workers(server)) == 1
    assert "The worker stopped, and is being started again." in server.output


def test_a_busy_port_gets_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = tienlen("serve", "--port", port, "--data", tmp_path)
    assert only_line(done) == f"Error: Port {port} is already in use. Choose another with --port."


def test_an_unwritable_folder_gets_one_clear_line(tmp_path):
    # Under a file, since root may write in any folder.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "club"
    done = tienlen("serve", "--port", free_port(), "--data", folder)
    assert only_line(done).startswith(f"Error: Cannot write to {folder}: ")


def test_a_damaged_database_gets_one_line_that_says_what_to_do(folder):
    (folder / "club.sqlite3").write_bytes(b"overwritten" * 1000)
    advice = f"run `./run restore FILE --data {folder}`"
    assert advice in only_line(tienlen("verify", "--data", folder))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://lan:hush@127.0.0.1:{port}/club", "DATABASE_URL must look like"),
        ("postgres://lan:hush@127.0.0.1:{port}/club", "Cannot use the database of DATABASE_URL"),
    ],
)
def test_a_wrong_database_url_gets_one_line_without_its_password(tmp_path, url, cause):
    env = {"DATABASE_URL": url.format(port=free_port())}
    line = only_line(tienlen("token", "--data", tmp_path, env=env))
    assert cause in line
    assert "hush" not in line


@pytest.mark.slow
def test_the_demo_is_a_labelled_club_apart_from_the_real_one(folder):
    real = folder / "club.sqlite3"
    before = real.read_bytes()
    with Server(folder, verb="demo", env={"DATABASE_URL": f"sqlite:///{real}"}) as server:
        assert "every game is simulated" in server.request("GET", "/").text
    assert real.read_bytes() == before
    assert query(folder / "demo", "SELECT is_demo FROM tournaments_club") == [(1,)]


@pytest.mark.slow
def test_web_processes_end_when_their_server_and_its_supervisor_are_killed_together(folder):
    with Server(folder, "--processes=2", "--no-worker") as server:
        web_server, *processes = family(server.process.pid)
        server.process.send_signal(signal.SIGSTOP)
        os.kill(web_server, signal.SIGKILL)
        server.kill()
        wait_until(lambda: not any(map(is_alive, processes)), "the web processes to end")
    assert len(processes) >= 2


@pytest.mark.slow
def test_several_web_processes_serve_one_club_and_end_with_it(folder, token):
    with Server(folder, "--processes=2", "--no-worker") as server:
        assert server.api(token, "sessions/1/").status == 200
        children = family(server.process.pid)
        # The web server's own main process, and the two that it has started.
        assert sum(" web " in args for args in children.values()) == 3
    wait_until(lambda: not any(map(is_alive, children)), "every child to end")


@pytest.mark.slow
@pytest.mark.parametrize("verb", ["serve", "worker"])
def test_a_club_is_not_replaced_while_it_runs_but_is_once_that_is_killed(folder, verb):
    with Server(folder, verb=verb) as server:
        assert server.command("backup", folder / "club.zip").returncode == 0
        query(folder, "UPDATE tournaments_session SET name = 'Since'")
        assert "is in use" in only_line(server.command("restore", folder / "club.zip", "--replace"))
        assert query(folder, "SELECT name FROM tournaments_session") == [("Since",)]
        server.kill()
    assert server.command("restore", folder / "club.zip", "--replace").returncode == 0
    assert query(folder, "SELECT name FROM tournaments_session") == [("Club night",)]


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGHUP], ids=["Ctrl-C", "window closed"])
def test_the_last_night_is_backed_up_at_shutdown_and_an_idle_run_is_not(folder, token, ending):
    with Server(folder, "--no-worker") as server:
        assert server.api(token, "sessions/", {"players": ["Mai", "Chi"]}).status == 201
        server.process.send_signal(ending)
        assert server.process.wait(PATIENCE_SECONDS) == 0
    [backup] = (folder / "backups").glob("*-shutdown-*.zip")
    assert str(backup) in server.output
    with ZipFile(backup) as archive:
        assert b'"Mai"' in archive.read("tables/tournaments.player.jsonl")
    with server:
        pass
    assert list((folder / "backups").iterdir()) == [backup]
