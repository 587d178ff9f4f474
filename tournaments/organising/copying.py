"""Same as last week: the next event, with an earlier one's settings and players."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.entries.entering import enter_players
from tournaments.entries.teams import set_teams
from tournaments.models import Entry, KeptApart, Player, Stage, Tournament, published
from tournaments.organising.next_week import next_date, next_name
from tournaments.organising.options import read_name
from tournaments.rounds.changing import changing
from tournaments.sign_up.pages import copy_page

_NOT_SETTINGS = {"id", "seed", "door_secret", "finished", "awards_kept", "revision"}
_WEEKS_LOOKED_BACK = 26


@transaction.atomic
def copy_tournament(
    *,
    tournament: Tournament,
    name: str | None = None,
    date: datetime.date | None = None,
    players: Iterable[Player] | None = None,
    needs_check_in: bool | None = None,
    again: bool = True,
    author: str,
) -> Tournament:
    """Enters `players`, or else the regulars. Only `again` makes a second copy of one event."""
    last = Tournament.objects.select_for_update().get(pk=tournament.pk)
    if not again and (copy := copies_of(last).first()):
        message = _("“%(copy)s” has already been made from “%(event)s”.")
        raise Declined("already_copied", message % {"copy": copy, "event": last})
    date = date or likely_date(last)
    name = next_name(last.name, last.date, date) if name is None else read_name(name)
    check_in = last.needs_check_in if needs_check_in is None else needs_check_in
    own = {"name": name, "date": date, "needs_check_in": check_in, "follows_id": last.pk}
    made = Tournament.objects.create(**_values(last, but=_NOT_SETTINGS) | own)
    with changing(made, author) as log:
        log(gettext_noop("Created {event} as a copy of {earlier}."), earlier=last)
        for stage in last.stages.all():
            Stage.objects.create(**_values(stage, but={"id", "tournament_id"}), tournament=made)
        coming = regulars(last) if players is None else players
        entries = enter_players(tournament=made, players=coming, author=author)
        _carry_over(made, {entry.player_id: entry for entry in entries}, author)
        copy_page(source=last, target=made, author=author)
    return made


def last_week() -> Tournament | None:
    """The latest that has begun, so that a cup which is announced for next month is not copied."""
    begun = Tournament.objects.filter(published("rounds__"))
    return begun.first() or Tournament.objects.first()


def copies_of(tournament: Tournament) -> QuerySet[Tournament]:
    return Tournament.objects.filter(follows=tournament)


def likely_date(last: Tournament) -> datetime.date:
    return next_date(last.date, timezone.localdate(timezone=ZoneInfo(last.time_zone)))


def regulars(tournament: Tournament) -> list[Player]:
    """Whoever withdrew or stayed away is expected back, and whoever only stood in is not."""
    entries = tournament.entries.filter(came_as_substitute=False).order_by("pk")
    return [e.player for e in entries.select_related("player") if not e.player.is_anonymised]


def _values(row: Model, *, but: set[str]) -> dict[str, Any]:
    names = (field.attname for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in names if name not in but}


def _carry_over(made: Tournament, entries: dict[int, Entry], author: str) -> None:
    """Each player's team, table, fee and wishes, as in the last week that they were entered."""
    weeks = made.earlier_events()[:_WEEKS_LOOKED_BACK]
    earlier = Entry.objects.filter(tournament__in=weeks, player__in=made.entries.values("player"))
    # A copy is made after its original, so the weeks' ids are in their order.
    in_order, teams = earlier.order_by("tournament_id", "pk"), {}
    entered_in: dict[int, set[int]] = defaultdict(set)
    columns = "tournament", "player", "team", "fixed_table", "pays_fee", "came_as_substitute"
    for week, player, team, table, pays, stood_in in in_order.values_list(*columns):
        entry = entries[player]
        entry.fixed_table, entry.pays_fee = table, pays or stood_in
        teams[entry.player] = team
        entered_in[player].add(week)
    special = [entry for entry in entries.values() if entry.fixed_table or not entry.pays_fee]
    Entry.objects.bulk_update(special, ["fixed_table", "pays_fee"], batch_size=200)
    set_teams(tournament=made, teams=teams, author=author)

    wishes = KeptApart.objects.filter(first__in=earlier, second__in=earlier)
    pairs = (
        sorted([entries[one].pk, entries[other].pk])
        for week, one, other in wishes.values_list(
            "first__tournament", "first__player", "second__player"
        )
        if week == max(entered_in[one] & entered_in[other])
    )
    KeptApart.objects.bulk_create(KeptApart(first_id=a, second_id=b) for a, b in pairs)
