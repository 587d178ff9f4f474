"""The site as its users reach it. Every write says whether it should be refused."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client

from tournaments.accounts.tokens import create_token

ORGANISER, REFEREE, PHONE, PLAYER = "organiser", "referee", "phone", "player"
VISITOR = "visitor"
"""Has opened no link of a table or of a member."""
OFFICIALS = (ORGANISER, REFEREE)
LOTS = Random()
"""Stands in for the site's own chance."""

_REFUSALS = (403, 404, 409, 422)
_BOOKKEEPING = ("django_", "auth_", "tournaments_attempt")
"""Tables that a refusal may change. The rate limit counts every attempt."""


class Clock(datetime):
    """Stands in for `datetime` in `django.utils.timezone`, so fields' defaults follow it too."""

    START = time = datetime(2031, 2, 1, 9, tzinfo=UTC)

    @classmethod
    def now(cls, tz=None):
        return cls.time


class Site:
    """A write gives its answer, or None if it was refused.

    It must go through, unless it is to be `refused`, or the manual leaves the model `unsure`.
    """

    def __init__(self):
        Clock.time = Clock.START
        LOTS.seed(0)
        self.calls = []
        self.changes = 0
        """How many writes have gone through, and how often time has passed."""
        self._keys = count()
        self._clients = {PHONE: Client(), PLAYER: Client(), VISITOR: Client()}
        for role in OFFICIALS:
            official = get_user_model().objects.create_user(role, role=role)
            token = create_token(official=official, name=role)
            self._clients[role] = Client(headers={"Authorization": f"Bearer {token}"})
            self._clients[role].force_login(official)

    def key(self):
        return f"key-{next(self._keys)}"

    def wait(self, minutes):
        self.calls.append(f"{minutes} minutes pass")
        self.changes += 1
        Clock.time += timedelta(minutes=minutes)

    def get(self, path, role=ORGANISER):
        answer = self.visit(role, f"/api/v1/{path}").json()
        return answer.get("results", answer)

    def visit(self, role, url):
        response = self._clients[role].get(urlsplit(url)._replace(scheme="", netloc="").geturl())
        assert response.status_code in (200, 302), f"GET {url} gave {response.status_code}"
        return response

    def call(self, role, path, body=None, *, method="POST", **expected):
        def send(client):
            sent = json.dumps(body or {})
            return _answer(client.generic(method, f"/api/v1/{path}", sent, "application/json"))

        return self._write(role, f"{method} {path} {body or ''}", send, **expected)

    def tap(self, link, body, **expected):
        def send(client):
            return _answer(client.post(f"{link}taps/", body))

        return self._write(PHONE, f"taps {body}", send, **expected)

    def press(self, role, path, body=None, **expected):
        """A button on a page, which tells of a refusal in a message."""

        def send(client):
            response = client.post(path, body)
            assert response.status_code == 302, f"{path} gave {response.status_code}"
            client.cookies.pop(settings.MESSAGE_COOKIE_NAME, None)
            told = messages.get_messages(response.wsgi_request)
            return {}, " ".join(str(each) for each in told if each.level >= messages.ERROR)

        return self._write(role, f"presses {path} {body or ''}", send, **expected)

    def submit(self, role, path, body):
        """A form that must go through. Gives the address that it leads to."""

        def send(client):
            response = client.post(path, body)
            return response.get("Location"), response.status_code != 302 and "the form came back"

        return self._write(role, f"submits {path} {body}", send)

    def _write(self, role, what, send, *, refused=False, unsure=False):
        Clock.time += timedelta(seconds=1)
        self.calls.append(f"{role} {what}")
        before = _every_row() if refused or unsure else None
        answer, refusal = send(self._clients[role])
        if not refusal:
            assert not refused, "This should have been refused"
            self.changes += 1
            return answer
        self.calls[-1] += f" -> {refusal}"
        assert refused or unsure, f"This should have gone through: {refusal}"
        changed = [table for table, rows in _every_row().items() if rows != before[table]]
        assert not changed, f"A refused call changed {changed}"
        return None


def _answer(response):
    status = response.status_code
    body = response.json() if response.get("Content-Type") == "application/json" else {}
    assert status < 300 or status in _REFUSALS, f"The answer was {status} {body}"
    return body, status in _REFUSALS and f"{status} {body.get('error', '')}"


def _every_row():
    rows = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            if not table.startswith(_BOOKKEEPING):
                cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} ORDER BY 1")
                rows[table] = cursor.fetchall()
    return rows
