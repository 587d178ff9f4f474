"""What somebody sees when a form is sent again."""

import os
import re
import zlib
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from django.contrib.sessions.models import Session as Kept
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.club import RESULT, start, tap
from tests.servers import Server
from tests.services import new_database
from tests.tournaments import days
from tienlen.repeats import middleware
from tournaments.backups.writing import write_archive
from tournaments.models import Invitation, Job, Official, Player
from tournaments.organising.setup import finish_tournament, reopen_tournament
from tournaments.players import views as players

REPEAT = "That form had already been sent"
INVITE = {"action": "invite", "guest": "Mai", "role": "referee"}


def token_in(text):
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)"', text)[1]}


def filled(client, path, **fields):
    return token_in(client.get(path).text) | fields


def answers():
    return Kept.objects.filter(pk__startswith="form-")


def test_a_repeat_has_the_first_message_and_says_that_it_is_one(organiser):
    sent = filled(organiser, "/players/", name="Mai")
    organiser.post("/players/", sent)
    page = organiser.post("/players/", sent, follow=True).text
    assert (page.count("Mai has been added."), page.count(REPEAT)) == (1, 1)
    assert Player.objects.count() == 1


def test_the_same_words_on_a_fresh_page_or_other_words_on_the_same_go_through(organiser):
    sent = filled(organiser, "/club/", **INVITE)
    for each in (sent, sent | {"guest": "Hà"}, filled(organiser, "/club/", **INVITE)):
        assert REPEAT not in organiser.post("/club/", each).text
    assert Invitation.objects.count() == 3


def test_another_file_of_the_same_name_is_no_repeat(organiser):
    sent = filled(organiser, "/import/")
    for content in (b"Seats A, B\n", b"Seats A, B\n", b"Seats A, C\n"):
        organiser.post("/import/", sent | {"file": SimpleUploadedFile("night.tln", content)})
    stored = [bytes(job.upload.content) for job in Job.objects.order_by("pk")]
    assert stored == [b"Seats A, B\n", b"Seats A, C\n"]


def test_a_reloaded_invitation_shows_the_same_link_which_is_stored_nowhere(organiser, tmp_path):
    sent = filled(organiser, "/club/", **INVITE)
    first, again = (organiser.post("/club/", sent) for _ in range(2))
    [secret] = re.findall(r"/welcome/([\w-]+)/", first.text)
    assert (secret in again.text, REPEAT in again.text) == (True, True)
    assert int(again["Content-Length"]) == len(again.content)
    assert "no-store" in again["Cache-Control"]
    assert Invitation.objects.count() == 1

    kept = answers().get()
    assert secret not in str(kept.get_decoded())
    with pytest.raises(zlib.error):
        zlib.decompress(b64decode(kept.get_decoded()["answer"]))
    write_archive(tmp_path / "backup.zip")
    with ZipFile(tmp_path / "backup.zip") as backup:
        assert not any(kept.pk.encode() in backup.read(name) for name in backup.namelist())


def test_after_signing_out_a_reload_does_not_show_the_link(organiser):
    sent = filled(organiser, "/club/", **INVITE)
    organiser.post("/club/", sent)
    organiser.post("/sign-out/")
    assert organiser.post("/club/", sent).url.startswith("/sign-in/")


def test_signing_in_twice_is_not_an_expired_form(db):
    Official.objects.create_user("lan", password="long enough")
    browser = Client(enforce_csrf_checks=True)
    sent = filled(browser, "/sign-in/", username="lan", password="long enough")
    assert [browser.post("/sign-in/", sent).status_code for _ in range(2)] == [302, 302]
    assert browser.get("/account/").status_code == 200


def test_a_refused_form_goes_through_once_the_obstacle_is_gone(organiser):
    cup = days.new(4, days.rotation(1))
    days.play_round(cup)
    finish_tournament(tournament=cup, author="lan")
    path = f"/tournaments/{cup.pk}/players/{days.entry(cup, 'P01').pk}/withdraw/"
    sent = filled(organiser, "/")
    assert "This tournament is over" in organiser.post(path, sent, follow=True).text
    reopen_tournament(tournament=cup, author="lan")
    organiser.post(path, sent)
    assert days.entry(cup, "P01").status == "withdrawn"


def test_a_form_that_failed_goes_through_when_sent_again(organiser, monkeypatch):
    sent = filled(organiser, "/players/", name="Mai")

    def fail(**_):
        Player.objects.update(note="")
        raise OSError

    organiser.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(players, "add_player", fail)
        assert organiser.post("/players/", sent).status_code == 500
    assert REPEAT not in organiser.post("/players/", sent, follow=True).text
    assert Player.objects.count() == 1


def test_a_write_whose_answer_was_lost_is_not_repeated(organiser, monkeypatch):
    monkeypatch.setattr(middleware, "_remember", lambda *_: None)
    monkeypatch.setattr(middleware, "PATIENCE_SECONDS", 0)
    sent = filled(organiser, "/club/", **INVITE)
    organiser.post("/club/", sent)
    again = organiser.post("/club/", sent, headers={"Accept": "text/html"})
    assert (again.status_code, Invitation.objects.count()) == (409, 1)
    assert "See whether it went through" in again.text


def test_old_answers_are_pruned(organiser):
    organiser.post("/players/", filled(organiser, "/players/", name="Mai"))
    old = answers().get().pk
    answers().update(expire_date=timezone.now())
    organiser.post("/players/", filled(organiser, "/players/", name="Hà"))
    assert answers().get().pk != old


def test_a_tap_and_a_call_cost_the_guard_no_query(session, table_link, api):
    other = start()
    with CaptureQueriesContext(connection) as queries:
        assert tap(table_link, session, RESULT).status_code == 201
        assert api.post(f"/api/v1/sessions/{other.pk}/close/").status_code == 200
    assert not any("form-" in query["sql"] for query in queries)


def send_at_once(server):
    """Signs in, and sends each of five invitations from six connections at a time."""
    cookies = SimpleCookie()

    def request(path, fields=None):
        headers = {
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        return server.request("POST" if fields else "GET", path, urlencode(fields or {}), headers)

    def visit(path, fields=None):
        answer = request(path, fields)
        for cookie in answer.headers.get_all("Set-Cookie", []):
            cookies.load(cookie)
        return token_in(answer.text) if answer.status == 200 else None

    welcome = server.claim_link[server.claim_link.index("/welcome/") :]
    account = {"club": "Ours", "username": "lan"}
    passwords = dict.fromkeys(["password1", "password2"], "ba-bich-13")
    visit(welcome, visit(welcome) | account | passwords)
    with ThreadPoolExecutor(6) as pool:
        for _ in range(5):
            pages = pool.map(request, ["/club/"] * 6, [visit("/club/") | INVITE] * 6)
            assert len({re.search(r"/welcome/[\w-]+", page.text)[0] for page in pages}) == 1
    assert server.api(server.token(), "invitations/").json()["count"] == 5
    assert "Traceback" not in server.output


@pytest.mark.slow
def test_simultaneous_clicks_in_two_processes_write_once(tmp_path):
    with Server(tmp_path, "--no-worker", "--processes", "2") as server:
        send_at_once(server)


@pytest.mark.servers
def test_simultaneous_clicks_write_once_on_postgresql(tmp_path):
    with (
        new_database(os.environ["TEST_DATABASE_URL"]) as url,
        Server(tmp_path, "--no-worker", "--processes", "2", env={"DATABASE_URL": url}) as server,
    ):
        send_at_once(server)
