"""Short ways to fill the ledger, the ratings and a season, and to read their pages."""

import re
from datetime import date
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.club import record, start
from tournaments.models import Entry, Player, Tournament
from tournaments.players.adding import player_called

DAY = date(2026, 3, 1)


def night(*results, day=1, **fields):
    """A session in March 2026, each result being the players from first to last."""
    fields.setdefault("players", sorted(results[0].split(", ")))
    session = start(f"Result {results[0]}", date=DAY.replace(day=day), **fields)
    return play(session, *results[1:])


def play(session, *results):
    for result in results:
        record(session, "Game", f"Result {result}")
    return session


def tournament(entries, **fields):
    """`entries` has each name's `Entry` fields."""
    usual = {"name": "Tết Cup", "date": DAY, "time_zone": "UTC", "rules": "classic"}
    event = Tournament.objects.create(**usual | {"finished": True} | fields)
    for name, entry in entries.items():
        Entry.objects.create(tournament=event, player=player_called(name), **entry)
    return event


def player(name):
    return Player.objects.get(name=name)


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def queries(client, address):
    with CaptureQueriesContext(connection) as made:
        assert client.get(address).status_code == 200
    return len(made)
