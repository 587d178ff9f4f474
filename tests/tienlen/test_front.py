"""The real web server, with phones that leave the Wi-Fi and pages that poll."""

import html
import json
import re
import socket
from contextlib import ExitStack

import pytest

from tests.servers import Server, wait_until

pytestmark = pytest.mark.slow

PLAYERS = ["An", "Binh", "Chi", "Dung"]
HEAD = "POST /api/v1/sessions/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Started with as few open files as a Mac allows."""
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
    with Server(tmp_path_factory.mktemp("club"), "--processes=2") as server:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
        server.key = server.token()
        server.headers = {
            "Authorization": f"Bearer {server.key}",
            "Content-Type": "application/json",
        }
        yield server


@pytest.fixture
def session(server):
    made = server.api(server.key, "sessions/", {"players": PLAYERS}).json()
    share(server, made, shared=True)
    return made


def share(server, session, *, shared):
    body = json.dumps({"shared": shared})
    server.request("PATCH", f"/api/v1/sessions/{session['id']}/", body, server.headers)


def connect(server, sent=""):
    link = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    link.sendall(sent.encode("latin-1"))
    return link


def poll_of(server, path):
    return html.unescape(re.search(r'hx-get="([^"]+)"', server.request("GET", path).text)[1])


def answer_with(server, poll, status):
    def asked():
        answer = server.request("GET", poll, headers={"HX-Request": "true"})
        return answer.status == status and answer

    return wait_until(asked, f"a {status}")


def test_half_sent_requests_and_idle_connections_stall_nobody(server):
    with ExitStack() as links:
        for _ in range(100):
            links.enter_context(connect(server, HEAD + "Content-Length: 100\r\n\r\n{"))
        for _ in range(600):
            links.enter_context(connect(server))
        with connect(server, "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n") as link:
            # Far less than the time after which the half-sent ones are given up.
            link.settimeout(20)
            assert link.recv(12) == b"HTTP/1.1 200"


def test_a_body_that_is_cut_short_changes_nothing(server):
    before, body = server.api(server.key, "sessions/").text, json.dumps({"players": PLAYERS})
    head = f"{HEAD}Authorization: Bearer {server.key}\r\nContent-Length: {len(body) + 1}\r\n\r\n"
    with connect(server, head + body) as link:
        link.shutdown(socket.SHUT_WR)
        assert link.recv(12) != b"HTTP/1.1 201"
    assert server.api(server.key, "sessions/").text == before


def test_a_chunked_body_is_read(server, session):
    path, chunks = f"sessions/{session['id']}/", iter([b'{"shared"', b": false}"])
    assert server.request("PATCH", f"/api/v1/{path}", chunks, server.headers).status == 200
    assert server.api(server.key, path).json()["shared"] is False


def test_a_body_past_the_limit_is_refused_before_it_comes(server):
    with connect(server, HEAD + f"Content-Length: {10**10}\r\n\r\n") as link:
        link.settimeout(20)
        assert link.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("query", ["%ff", "version=%ff", f"version=s{'9' * 15}:1", "version=x1:1"])
def test_an_odd_query_is_no_fault(server, session, query):
    assert server.request("GET", f"/sessions/{session['id']}/?{query}").status == 200


def test_an_empty_poll_is_answered_without_django_until_any_process_has_news(server, session):
    poll = poll_of(server, f"/sessions/{session['id']}/")
    wait_until(
        lambda: "Content-Security-Policy" not in answer_with(server, poll, 204).headers,
        "an answer from in front of the middleware",
    )
    server.python(
        "from tournaments.models import Session\n"
        "from tournaments.sessions.recording import record_line\n"
        f"record_line(session=Session.objects.get(pk={session['id']}), text='An: 3S', author='x')"
    )
    assert "An plays 3♠." in answer_with(server, poll, 200).text


def test_a_held_poll_is_answered_with_the_news_that_comes_meanwhile(server, session):
    poll = poll_of(server, f"/sessions/{session['id']}/")
    asking = f"GET {poll} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
    with connect(server) as link:

        def is_answered_in_front():
            link.sendall(f"{asking}\r\n".encode())
            return b"content-security-policy" not in link.recv(4096).lower()

        wait_until(is_answered_in_front, "the page to be followed")
        link.sendall(f"{asking}HX-Request: true\r\n\r\n".encode())
        line = {"seq": session["seq"], "key": "k", "line": "An: 3S"}
        server.api(server.key, f"sessions/{session['id']}/events/", line)
        assert link.recv(12) == b"HTTP/1.1 200"


def test_a_page_learns_that_its_session_has_gone_private(server, session):
    poll = poll_of(server, f"/sessions/{session['id']}/")
    answer_with(server, poll, 204)
    share(server, session, shared=False)
    assert answer_with(server, poll, 403).text == ""


def test_an_audiences_answer_goes_to_nobody_else(server):
    made = server.python(
        "from tests.tournaments import days\n"
        "print(days.publish(days.new(4, shared=True)).tournament_id)"
    )
    poll = re.sub("version=[^&]*", "version=old", poll_of(server, f"/tournaments/{made}/"))
    for _ in range(6):
        assert "P01" in server.request("GET", poll).text
    server.request("PATCH", f"/api/v1/tournaments/{made}/", '{"shared": false}', server.headers)
    for asked in (re.sub("audience=.*", "audience=guessed", poll), poll.partition("&")[0]):
        assert server.request("GET", asked, headers={"HX-Request": "true"}).status == 403
    answer_with(server, poll, 403)
