"""A small club with one of everything, so that every address has something behind it."""

import re
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.urls import URLResolver, get_resolver

from tests.club import record, start
from tests.tournaments import days
from tournaments import tasks
from tournaments.accounts.invitations import invite
from tournaments.accounts.passwords import offer_password_reset
from tournaments.accounts.tokens import create_token
from tournaments.backups.stored import Reason, keep_backup
from tournaments.entries.penalties import penalise
from tournaments.entries.teams import set_teams
from tournaments.maintenance import club_export
from tournaments.models import ApiToken, Invitation, ListImport, Official, Role
from tournaments.money.payments import mark_paid
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import private_link
from tournaments.rounds.transitions import start_clock
from tournaments.rulesets.saving import add_rule_set
from tournaments.seasons.planning import plan_season
from tournaments.sessions.start_links import open_start_link
from tournaments.sign_up.pages import set_page
from tournaments.sign_up.signing_up import sign_up_by_name

HAND = "3S 4C 5D 6H 7S 8C 9D TH JS QC KD AH 2S"
CONTACT = "0903 123 456"
LAN = days.LAN


class World:
    """A private tournament in round 2. At `table`, game 1 is over and game 2 has a known hand.

    Its last place is kept for a sign-up in a member's name, which has yet to be confirmed.
    """

    def __init__(self):
        self.officials = {
            role: Official.objects.create_user(role, password="long enough", role=role)
            for role in Role.values
        }
        self.tokens = {
            role: create_token(official=official, name="test")
            for role, official in self.officials.items()
        }
        self.tournament = days.new(8, days.rotation(3, games=2, minutes=30), entry_fee="5")
        days.play_round(self.tournament)
        self.round = days.publish(self.tournament)
        start_clock(round=self.round, **LAN)
        self.table, self.other_table = self.round.tables.all()
        days.play_table(self.table)
        self.session, self.seat = self.table.session, self.table.seats.first()
        self.entry, self.player = self.seat.entry, self.seat.entry.player
        record(self.session, "Game", f"{self.player}: holds {HAND}")
        private_link(self.player)
        self.penalty = penalise(entry=self.entry, points="1", reason="late", **LAN)
        self.payment = mark_paid(
            payer=self.player, payee=None, amount=Decimal(5), currency="", key="k", **LAN
        )
        self.season = plan_season(name="All", first_day=date.min, last_day=date.max, **LAN)
        self.night = start(f"Result {self.player}, Guest", players=[str(self.player), "Guest"])
        self.past_cup = days.new(2, days.rotation(1))
        days.play_round(self.past_cup)
        finish_tournament(tournament=self.past_cup, **LAN)
        set_teams(tournament=self.tournament, teams={self.player: "Huế"}, **LAN)
        self.sign_up_page = set_page(tournament=self.tournament, cap=9, asks_team=True, **LAN)
        self.sign_up = sign_up_by_name(page=self.sign_up_page, name="Guest", contact=CONTACT)
        self.rule_set = add_rule_set(name="Ours", rules="southern, frozen=9", **LAN)
        self.welcome = invite(guest="Mai", role=Role.REFEREE, **LAN)
        self.reset = offer_password_reset(official=self.officials["referee"], **LAN)
        self.start_link = open_start_link(**LAN)
        ListImport.objects.create(added=0, known=0)
        self.backup = keep_backup(Reason.ASKED)
        self.job = club_export.export_club(**LAN)
        tasks.run(self.job.pk)

    def arguments(self, pattern):
        """What fills each gap of a route. A `pk` is of whatever the path has just named."""
        by_word = {
            "sessions": self.session,
            "tournaments": self.tournament,
            "entries": self.entry,
            "players": self.entry if "<int:tournament_id>" in pattern else self.player,
            "sign-ups": self.sign_up,
            "imports": ListImport.objects.first(),
            "payments": self.payment,
            "seasons": self.season,
            "rules": self.rule_set,
            "rule-sets": self.rule_set,
            "jobs": self.job,
            "import": self.job,
            "exports": self.job,
            "officials": self.officials["referee"],
            "invitations": Invitation.objects.get(),
            "tokens": ApiToken.objects.get(official__role=Role.REFEREE),
        }
        named = pattern.partition("/<int:pk>")[0].rpartition("/")[2]
        return {
            "pk": named in by_word and by_word[named].pk,
            "session": self.session.pk,
            "session_id": self.session.pk,
            "tournament": self.tournament.pk,
            "tournament_id": self.tournament.pk,
            "event": (self.night if "/sessions/" in pattern else self.past_cup).pk,
            "number": 2 if pattern.partition("/<int:number>")[0].endswith(_SECOND) else 1,
            "round": self.round.number,
            "table": self.table.number,
            "player": self.player.pk,
            "penalty": self.penalty.pk,
            "seat": self.seat.pk,
            "name": self.backup.name,
            "rules": "southern",
            "secret": self._secret(pattern),
        }

    def path(self, pattern, **instead):
        arguments = self.arguments(pattern) | instead
        filled = re.sub(r"<\w+:(\w+)>", lambda gap: str(arguments[gap[1]]), pattern)
        return f"/{filled}"

    def _secret(self, pattern):
        if pattern.startswith(("welcome", "reset")):
            return (self.welcome if pattern[0] == "w" else self.reset).split("/")[2]
        if pattern.startswith("p/"):
            return (self.sign_up if "/sign-up/" in pattern else self.player).secret
        if pattern.endswith(("sign-up/", "calendar.ics")):
            return self.sign_up_page.secret
        if pattern.endswith("start/"):
            return self.start_link.secret
        if pattern.endswith("follow/"):
            return self.session.links.get(revoked_at=None).followers_secret
        if pattern.endswith("card/"):
            return self.tournament.cards.first().secret
        if pattern.endswith("door/"):
            return self.tournament.door_secret
        return self.session.links.get(revoked_at=None).secret


_SECOND = ("rounds", "games")


def routes(patterns=None, prefix="", namespace=""):
    """Every route's name, whole pattern and view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, pattern, inner)
        else:
            yield f"{namespace}{each.name}", pattern, each.callback


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
