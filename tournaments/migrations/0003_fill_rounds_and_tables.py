"""Fills in what a club of release 0.1 held in other ways."""

from datetime import timedelta
from typing import Any

from django.db import migrations


def give_rounds_a_status(apps: Any, schema_editor: Any) -> None:
    rounds = apps.get_model("tournaments", "Round").objects
    rounds.exclude(published_at=None).update(status="in_play")
    rounds.exclude(ended_at=None).update(status="ended")


def make_disputes_rows(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("tournaments", "Table").objects.exclude(dispute=""):
        table.disputes.create(entry_id=table.disputed_by_id, reason=table.dispute)


def keep_awards(apps: Any, schema_editor: Any) -> None:
    """A finished tournament stays as it was. In any other, only a game makes a leaver owe the fee."""
    tournaments = apps.get_model("tournaments", "Tournament").objects
    scores = apps.get_model("replays", "Score").objects.exclude(place=None)
    tournaments.filter(finished=True).update(awards_kept=True, withdrawn_take_prizes=True)
    for tournament in tournaments.filter(finished=False):
        games = scores.filter(game__log__session__table__round__tournament=tournament)
        players = games.values("participant__attendance__player")
        gone = tournament.entries.exclude(status="present").filter(pays_fee=True)
        gone.exclude(player__in=players).update(fee=0)
        gone.filter(player__in=players).update(fee=tournament.entry_fee)


def carry_on_tables_in_play(apps: Any, schema_editor: Any) -> None:
    for table in apps.get_model("tournaments", "Table").objects.filter(round__status="in_play"):
        last = table.session.log.games.order_by("number").last()
        _note_time(table, last)
        _follow_log(table, last)


def _note_time(table: Any, last: Any) -> None:
    started, minutes = table.round.clock_started_at, table.round.minutes
    if started and minutes and last.over:
        deadline = started + timedelta(minutes=minutes + table.extra_minutes)
        if last.log.events.filter(kind="line", game=last.number, at__gte=deadline).exists():
            table.last_game = last.number
            table.save(update_fields=["last_game"])


def _follow_log(table: Any, last: Any) -> None:
    """The log has the order of play. It still seats a leaver who left one player alone."""
    players = dict(table.session.attendances.values_list("participant__label", "player"))
    order = [players[label] for label in last.end["setup"]["seats"]]
    seated = {seat.entry.player_id: seat for seat in table.seats.exclude(position=None)}
    if set(seated) == set(order):
        table.seats.update(position=None)
        for position, player in enumerate(order, 1):
            table.seats.filter(pk=seated[player].pk).update(position=position)
    entries = table.round.tournament.entries.filter(player__in=order, status="withdrawn")
    for entry in entries.exclude(player__in=seated):
        position = order.index(entry.player_id) + 1
        table.changes.create(from_game=last.number + last.over, leaver=entry, position=position)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_rounds_and_tables")]

    operations = [
        migrations.RunPython(step)
        for step in (give_rounds_a_status, make_disputes_rows, keep_awards, carry_on_tables_in_play)
    ]
