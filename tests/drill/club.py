"""A club to do harm to, and clients that remember what it promised them."""

import sqlite3
from contextlib import closing
from http.client import HTTPException
from urllib.parse import urlencode
from uuid import uuid4

import psycopg

from tests.servers import Server

_SET_UP = """
from django.test import Client
from tournaments.accounts.tokens import command_line_token
from tournaments.models import Official
from tournaments.sessions.sharing import open_table_link
from tournaments.sessions.setup import start_session
session = start_session(players=["An", "Chi"], rules="classic", stake="1", author="drill")
browser = Client()
browser.force_login(Official.objects.create_user("drill"))
print(command_line_token(), open_table_link(session=session).get_absolute_url())
print(*(f"{name}={cookie.value}" for name, cookie in browser.cookies.items()))
"""


class DrillClub:
    """A lock is waited for during `lock_seconds`, in the place of the usual time."""

    def __init__(self, folder, postgres=None, *, lock_seconds=None):
        self.postgres, self.file = postgres, folder / "club.sqlite3"
        url = postgres.url if postgres else f"sqlite:///{self.file}"
        if lock_seconds:
            on_postgres = f"?options=-c%20lock_timeout%3D{lock_seconds}s"
            url += on_postgres if postgres else f"?timeout={lock_seconds}"
        self.server = Server(folder, env={"DATABASE_URL": url})

    def __enter__(self):
        self.server.start()
        try:
            self.token, self.link, self.cookie = self.server.python(_SET_UP).split()
        except BaseException:
            self.server.stop()
            raise
        return self

    def __exit__(self, *_):
        self.server.stop()

    def api(self, path, sent=None):
        return self.server.api(self.token, path, sent)

    def connect(self):
        if self.postgres:
            return closing(psycopg.connect(self.postgres.url))
        return closing(sqlite3.connect(self.file, timeout=60))

    def verify(self):
        done = self.server.command("verify")
        assert done.returncode == 0, done.stdout + done.stderr
        return f"verify: {done.stdout.strip()}"


class Table:
    """Plays game after game by the API, and sends a line again until it has an answer."""

    def __init__(self, club):
        self.club = club
        made = club.api("sessions/", {"players": ["An", "Bình", "Chi"]}).json()
        self.id, self.seq = made["id"], made["seq"]
        self.acknowledged = {}
        """The `seq` of each key."""
        self.unanswered = None
        self.repeats = 0
        """Lines that were stored although their answer was lost."""

    def next_line(self):
        line = "Game" if len(self.acknowledged) % 2 else "Result An, Bình, Chi"
        return {"seq": self.seq, "key": uuid4().hex, "line": line}

    def send(self, line):
        return self.club.api(f"sessions/{self.id}/events/", line)

    def acknowledge(self, line, answer):
        self.seq = self.acknowledged[line["key"]] = answer.json()["seq"]
        assert self.seq == line["seq"] + 1

    def record(self):
        """Returns the answer, or None if the server gave none."""
        line = self.unanswered = self.unanswered or self.next_line()
        try:
            answer = self.send(line)
        except (OSError, HTTPException):
            return None
        assert answer.status in (200, 201, 503), answer
        if answer.status != 503:
            if not answer.text:  # Cut off between the head and the body.
                return None
            self.acknowledge(line, answer)
            self.unanswered = None
            self.repeats += answer.status == 200
        return answer

    def check(self):
        """Every acknowledged line is there once, in its place, and no other is."""
        if self.unanswered:
            self.record()
        with self.club.connect() as database:
            stored = database.execute(
                "SELECT key, seq FROM replays_event WHERE key IS NOT NULL AND log_id ="
                f" (SELECT log_id FROM tournaments_session WHERE id = {self.id}) ORDER BY seq"
            ).fetchall()
        assert stored == list(self.acknowledged.items())
        return len(stored)


class Phone:
    """Uses the table link as the recorder and a browser do."""

    def __init__(self, club):
        self.server, self.link, self.organiser = club.server, club.link, club.cookie
        answer = self.server.request("GET", f"{self.link}state/")
        state, cookies = answer.json()["state"], answer.headers.get_all("Set-Cookie")
        self.seq = state["seq"]
        self.headers = {
            "Cookie": "; ".join(c.partition(";")[0] for c in cookies if c.startswith("csrf")),
            "X-CSRFToken": state["csrf"],
            "Content-Type": "application/x-www-form-urlencoded",
        }

    def tap(self):
        sent = {"seq": self.seq, "key": f"tap-{self.seq}", "line": "Result An, Chi"}
        return self.server.request("POST", f"{self.link}taps/", urlencode(sent), self.headers)

    def submit(self):
        """A page's form, sent by the organiser."""
        cookies = f"{self.headers['Cookie']}; {self.organiser}"
        headers = self.headers | {"Accept": "text/html", "Cookie": cookies}
        return self.server.request("POST", "/audit/", "", headers)
