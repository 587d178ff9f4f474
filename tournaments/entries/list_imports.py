"""Importing a list into the club, and into a tournament if one is named; and undoing that."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import models, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.actions import log_action
from tournaments.common.versions import refresh_players
from tournaments.entries.entering import enter_players
from tournaments.entries.teams import read_team, set_teams
from tournaments.models import Entry, ListImport, Player, Round, SeatChange, Tournament, published
from tournaments.money.sources import last_payment, standing_payments
from tournaments.players.lists.importing import Choice, bad_row, import_list
from tournaments.players.lists.rows import ListRow
from tournaments.rounds.changing import changing
from tournaments.rounds.transitions import drop_draft


class Undone(NamedTuple):
    removed: int
    """How many players left the club."""
    removed_entries: int
    kept: list[Player]


@transaction.atomic
def import_players(
    *,
    rows: Sequence[ListRow],
    choices: Mapping[int, Choice] | None = None,
    tournament: Tournament | None = None,
    author: str,
) -> tuple[ListImport, list[Player]]:
    """Also returns the player of each row that was used."""
    players, added, used = import_list(rows=rows, choices=choices, author=author)
    entries = (
        enter_players(tournament=tournament, players=players, author=author) if tournament else []
    )
    if tournament and any(row.team for row in used):
        teams = {player: _team(row) for player, row in zip(players, used, strict=True) if row.team}
        set_teams(tournament=tournament, teams=teams, author=author)
    done = ListImport.objects.create(
        tournament=tournament,
        added=len(added),
        known=len(players) - len(added),
        entered=len(entries),
        last_payment=last_payment(),
    )
    done.players.set(added)
    done.entries.set(entries)
    return done, players


def _team(row: ListRow) -> str:
    try:
        return read_team(row.team)
    except Declined as declined:
        raise bad_row(row, declined.message) from None


@transaction.atomic
def undo_import(*, done: ListImport, author: str) -> Undone:
    """Takes back its entries and its new players, but for those who have played or paid since."""
    entries = players = 0
    if ListImport.objects.filter(pk=done.pk, undone=False).update(undone=True):
        if done.tournament and done.entries.exists():
            with changing(done.tournament, author) as log:
                entries = _remove_entries(done, done.tournament)
                log(gettext_noop("Took a list’s entries out of {event}: {count}."), count=entries)
        # The lock makes a game or a payment that is being recorded finish first.
        list(done.players.select_for_update())
        players = _unused(done.players.all()).delete()[1].get(Player._meta.label, 0)
        log_action(author, gettext_noop("Undid a list. Players removed: {count}."), count=players)
    done.undone = True
    return Undone(players, entries, remaining(done))


def remaining(done: ListImport) -> list[Player]:
    """Those whom it added or entered, and who are still so."""
    entered = Q(pk__in=done.entries.values("player"))
    return list(Player.objects.filter(entered | Q(pk__in=done.players.values("pk"))))


def _remove_entries(done: ListImport, tournament: Tournament) -> int:
    payments = standing_payments().filter(pk__gt=done.last_payment)
    changes = SeatChange.objects.all()
    free = done.entries.filter(penalties=None, disputes=None, substitute=None).exclude(
        Q(pk__in=Entry.objects.filter(seats__round__in=_published(tournament)))
        | Q(pk__in=changes.exclude(newcomer=None).values("newcomer"))
        | Q(pk__in=changes.exclude(leaver=None).values("leaver"))
        | Q(pk__in=tournament.entries.exclude(substitute=None).values("substitute"))
        | Q(player__in=payments.exclude(payer=None).values("payer"))
    )
    if free.exclude(seats=None).exists():
        drop_draft(tournament)
    refresh_players(pk__in=free.values("player"))
    return free.delete()[1].get(Entry._meta.label, 0)


def _published(tournament: Tournament) -> QuerySet[Round]:
    return tournament.rounds.filter(published())


def _unused(players: QuerySet[Player]) -> QuerySet[Player]:
    """Those whom no game, entry or payment names."""
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.PROTECT:
            rows, field = relation.field.model._base_manager, relation.field.name
            players = players.exclude(pk__in=rows.exclude(**{field: None}).values(field))
    return players
