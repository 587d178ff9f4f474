"""Each kind of visitor to the world, how they arrive, and how far they ought to get."""

import re
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.tournaments.world import LAN, rolled_back
from tournaments.accounts.club import share_ratings
from tournaments.organising.setup import change_tournament
from tournaments.players.adding import add_player, private_link
from tournaments.seasons.planning import share_season
from tournaments.sessions.sharing import open_table_link, revoke_table_link
from tournaments.sign_up.deciding import confirm


class Level(IntEnum):
    ANYBODY = 0
    FOLLOWS_TOURNAMENT = 1
    WATCHES_TABLE = 2
    RECORDS = 3
    REFEREES = 4
    ORGANISES = 5


class Visitor(NamedTuple):
    level: Level
    arrive: Callable
    reads_the_league: bool = False
    """Its seasons and ratings, which a table's code does not open and any member's link does."""


def scanning(path):
    phone = Client()
    assert phone.get(path).status_code == 200
    return phone


def at_table(session):
    return scanning(f"{open_table_link(session=session).get_absolute_url()}state/")


def signed_in(official):
    client = Client()
    client.force_login(official)
    return client


def revoked(world):
    phone = at_table(world.session)
    revoke_table_link(session=world.session)
    open_table_link(session=world.session)
    return phone


def spectator(world):
    change_tournament(tournament=world.tournament, shared=True, **LAN)
    return Client()


def follower_of_the_league(world):
    share_season(season=world.season, shared=True, **LAN)
    share_ratings(shared=True, **LAN)
    return Client()


def signed_up_in_a_members_name(world):
    """Even once the organiser has confirmed the match, a typed name has proved nothing."""
    phone, page = Client(), world.sign_up_page
    own = phone.post(page.get_absolute_url(), {"name": str(world.player)}).url
    confirm(sign_up=page.sign_ups.get(name=str(world.player)), player=world.player, **LAN)
    assert world.player.secret not in phone.get(own).text
    return phone


def with_a_token(world):
    return Client(headers={"Authorization": f"Bearer {world.tokens['organiser']}"})


def member(player):
    return scanning(private_link(player))


VISITORS = {
    "outsider": Visitor(Level.ANYBODY, lambda w: Client()),
    "revoked link": Visitor(Level.ANYBODY, revoked),
    "a token": Visitor(Level.ANYBODY, with_a_token),
    "signed up in a member's name": Visitor(Level.ANYBODY, signed_up_in_a_members_name),
    "league once shared": Visitor(Level.ANYBODY, follower_of_the_league, reads_the_league=True),
    "player not entered": Visitor(
        Level.ANYBODY, lambda w: member(add_player(name="Mai")), reads_the_league=True
    ),
    "another table": Visitor(Level.FOLLOWS_TOURNAMENT, lambda w: at_table(w.other_table.session)),
    "player at the table": Visitor(
        Level.WATCHES_TABLE, lambda w: member(w.player), reads_the_league=True
    ),
    "spectator once shared": Visitor(Level.WATCHES_TABLE, spectator),
    "table recorder": Visitor(Level.RECORDS, lambda w: at_table(w.session)),
    "referee": Visitor(Level.REFEREES, lambda w: signed_in(w.officials["referee"])),
    "organiser": Visitor(Level.ORGANISES, lambda w: signed_in(w.officials["organiser"])),
}


def tried(client, method, path, **options):
    """The answer, and whether the club was written to. Nothing of it is kept."""
    cookies = client.cookies.output(header="", sep=";")
    with rolled_back(), CaptureQueriesContext(connection) as queries:
        response = getattr(client, method.lower())(path, **options)
        statements = [query["sql"] for query in queries]
    client.cookies.clear()
    client.cookies.load(cookies)
    writes = r"""(INSERT INTO|UPDATE|DELETE FROM) "?(replays_|tournaments_(?!attempt))"""
    return response, any(re.match(writes, sql) for sql in statements)
