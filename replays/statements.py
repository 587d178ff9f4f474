"""The statements that every append and every poll runs, as plain SQL for both databases.

Building them through the ORM takes several times longer than running them.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from operator import attrgetter, itemgetter
from typing import Any

from django.db import connection
from django.db.models import JSONField

from replays.models import Game, Log


@dataclass(slots=True)
class NewEvent:
    """An `Event` row on its way in. An import makes them by the million."""

    seq: int
    kind: str
    game: int
    batch: int
    line: str
    author: str
    reason: str
    at: datetime
    key: str | None = None
    request: str = ""
    hash: str = ""


LOG_COLUMNS = ("id", "seq", "head", "closed", "rotation")
_EVENT_COLUMNS = [field.name for field in fields(NewEvent) if field.name != "at"]
_INSERT_EVENT = 'INSERT INTO replays_event (log_id, "at", {}) VALUES (%s, %s, {})'.format(
    ", ".join(f'"{column}"' for column in _EVENT_COLUMNS), ", ".join(["%s"] * len(_EVENT_COLUMNS))
)
_GAME_FIELDS = Game._meta.concrete_fields
_NEWEST_GAME = (
    "SELECT {} FROM replays_game WHERE log_id = %s AND number < %s ORDER BY number DESC LIMIT 1"
).format(", ".join(f'"{field.column}"' for field in _GAME_FIELDS))
_LARGEST_NUMBER = 2**31 - 1


def locked_log(pk: int) -> Log:
    # On SQLite the transaction has already locked the whole database.
    lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
    [row] = rows(f"SELECT {', '.join(LOG_COLUMNS)} FROM replays_log WHERE id = %s{lock}", pk)
    return Log.from_db(connection.alias, LOG_COLUMNS, row)


def participants(log: Log) -> list[tuple[str, str, int]]:
    sql = "SELECT label, name, id FROM replays_participant WHERE log_id = %s ORDER BY id"
    return rows(sql, log.pk)


def sent_with(log: Log, key: str) -> list[tuple[int, str]]:
    """The `seq` and `request` of the event with this key, if there is one."""
    sql = 'SELECT seq, request FROM replays_event WHERE log_id = %s AND "key" = %s'
    return rows(sql, log.pk, key)


def newest_game(log: Log, *, before: int = _LARGEST_NUMBER) -> Game | None:
    for row in rows(_NEWEST_GAME, log.pk, before):
        values = [
            json.loads(value) if value and isinstance(field, JSONField) else value
            for field, value in zip(_GAME_FIELDS, row, strict=True)
        ]
        game = Game.from_db(connection.alias, [field.attname for field in _GAME_FIELDS], values)
        game.log = log
        return game
    return None


def events_of(game: Game) -> list[tuple[str, str, int, str]]:
    """Kind, line, batch and author, in order. ORDER BY may make SQLite walk the whole log."""
    sql = "SELECT kind, line, batch, author, seq FROM replays_event WHERE log_id = %s AND game = %s"
    found = sorted(rows(sql, game.log_id, game.number), key=itemgetter(-1))
    return [row[:-1] for row in found]


def only_moves_since(log: Log, seq: int, game: int) -> bool:
    """Whether every event after `seq` is a player's line in that game."""
    other = "kind <> 'line' OR game <> %s OR line NOT LIKE %s"
    sql = f"SELECT 1 FROM replays_event WHERE log_id = %s AND seq > %s AND ({other}) LIMIT 1"
    return not rows(sql, log.pk, seq, game, "P%")


def add_events(log: Log, events: Sequence[NewEvent]) -> None:
    """They are all of one moment. The log's own row is brought up to date with them."""
    at = connection.ops.adapt_datetimefield_value(events[0].at)
    values = attrgetter(*_EVENT_COLUMNS)
    with connection.cursor() as cursor:
        cursor.executemany(_INSERT_EVENT, [(log.pk, at, *values(event)) for event in events])
        cursor.execute(
            "UPDATE replays_log SET seq = %s, head = %s, closed = %s, rotation = %s WHERE id = %s",
            [log.seq, log.head, log.closed, log.rotation, log.pk],
        )


def set_text(log: Log, number: int, text: str) -> None:
    with connection.cursor() as cursor:
        sql = 'UPDATE replays_game SET "text" = %s WHERE log_id = %s AND number = %s'
        cursor.execute(sql, [text, log.pk, number])


def rows(sql: str, *values: int | str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
