"""The site behind a proxy that ends TLS. The tests play the proxy, from loopback."""

import re
import socket

import pytest

from tests.servers import Server, family
from tienlen.proxies import behind_proxies

PUBLIC = "https://club.example.org"
FORWARDED = {
    "Host": "club.example.org",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-For": "192.0.2.7",
}


@pytest.mark.slow
def test_behind_a_proxy_everything_is_https(folder):
    with Server(folder, "--no-worker", env={"TIENLEN_URL": PUBLIC}) as server:
        assert not any(args.endswith(" worker") for args in family(server.process.pid).values())
        assert server.claim_link.startswith(f"{PUBLIC}/welcome/")
        link = server.claim_link.removeprefix(PUBLIC)
        page = server.request("GET", link, headers=FORWARDED)
        assert page.status == 200
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        assert re.search(r"^csrftoken-\w+=.*; Secure", page.headers["Set-Cookie"].strip())
        assert server.request("GET", "/games/").headers["Location"] == f"{PUBLIC}/games/"
        alone = {"Host": "club.example.org", "X-Forwarded-Proto": "https"}
        assert server.request("GET", link, headers=alone).status == 200

        assert server.request("GET", link, headers=FORWARDED | {"Host": "other"}).status == 400
        _a_huge_body_is_refused_before_it_is_sent(server)
    assert "Invalid HTTP_HOST" in server.output


def _a_huge_body_is_refused_before_it_is_sent(server):
    headers = FORWARDED | {"Content-Type": "multipart/form-data; boundary=x"}
    lines = [f"{name}: {value}" for name, value in (headers | {"Content-Length": 10**10}).items()]
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as link:
        link.sendall("\r\n".join(["POST /import/ HTTP/1.1", *lines, "", ""]).encode())
        assert link.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.slow
def test_a_stranger_who_claims_to_be_the_proxy_is_not_believed(folder):
    env = {"TIENLEN_URL": PUBLIC, "TIENLEN_PROXIES": "192.0.2.1"}
    with Server(folder, "--no-worker", env=env) as server:
        assert server.request("GET", "/games/", headers=FORWARDED).status == 301


@pytest.mark.parametrize(
    ("peer", "sent", "believed"),
    [
        ("127.0.0.1", {"PROTO": "https"}, ("127.0.0.1", "https")),
        ("127.0.0.1", {"PROTO": "HTTPS, http", "FOR": "192.0.2.7"}, ("192.0.2.7", "https")),
        ("::ffff:127.0.0.1", {"PROTO": "https"}, ("127.0.0.1", "https")),
        ("127.0.0.1", {}, ("127.0.0.1", "http")),
        ("192.0.2.9", {"PROTO": "https", "FOR": "127.0.0.1"}, ("192.0.2.9", "http")),
    ],
)
def test_each_header_of_a_trusted_proxy_is_believed_by_itself(peer, sent, believed):
    environ = {f"HTTP_X_FORWARDED_{name}": value for name, value in sent.items()}
    environ |= {"REMOTE_ADDR": peer, "wsgi.url_scheme": "http"}
    site = behind_proxies(
        lambda seen, _: (seen["REMOTE_ADDR"], seen["wsgi.url_scheme"]), "127.0.0.1"
    )
    assert site(environ, None) == believed
