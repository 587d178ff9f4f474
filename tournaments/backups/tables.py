"""Any model's rows as lines of JSON, and back, the same on SQLite and PostgreSQL."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, BinaryField, Field, Model
from django.utils.duration import duration_iso_string

_BATCH_ROWS = 500
_BATCH_BYTES = 1024 * 1024


def columns(model: type[Model]) -> list[str]:
    return [field.attname for field in _fields(model)]


def dump(model: type[Model]) -> Iterator[bytes]:
    holds_files = any(isinstance(field, BinaryField) for field in _fields(model))
    rows = model._base_manager.order_by("pk").values_list(*columns(model))
    for row in rows.iterator(1 if holds_files else _BATCH_ROWS):
        yield json.dumps(row, default=_as_text, separators=(",", ":")).encode() + b"\n"


def load(model: type[Model], names: Sequence[str], lines: Iterable[bytes]) -> int:
    """Returns how many. Not by `bulk_create`, which would give `auto_now` fields today's date."""
    database, by_name = connections[DEFAULT_DB_ALIAS], {f.attname: f for f in _fields(model)}
    fields = [by_name[name] for name in names]
    targets = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    insert = f"INSERT INTO {_table(model)} ({targets}) VALUES ({', '.join(['%s'] * len(fields))})"

    def row(line: bytes) -> list[Any]:
        values = zip(fields, json.loads(line), strict=True)
        return [field.get_db_prep_save(field.to_python(value), database) for field, value in values]

    count = 0
    with database.cursor() as cursor:
        for batch in _batches(lines):
            cursor.executemany(insert, list(map(row, batch)))
            count += len(batch)
    return count


def lock(models: Sequence[type[Model]]) -> None:
    """Keeps other writers out until the transaction ends, as SQLite does by itself."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(map(_table, models))} IN EXCLUSIVE MODE")


def empty(models: Sequence[type[Model]]) -> None:
    """In any order, since foreign keys are checked at the end of the transaction."""
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {_table(model)}")


def advance_sequences(models: Sequence[type[Model]]) -> None:
    """Only ever forward, because a rollback does not put a sequence back."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        for model in models:
            if isinstance(key := model._meta.pk, AutoField):
                column = connection.ops.quote_name(str(key.column))
                highest = f"(SELECT MAX({column}) FROM {_table(model)})"
                cursor.execute(
                    f"SELECT setval(name, GREATEST(nextval(name), {highest}))"
                    " FROM pg_get_serial_sequence(%s, %s) AS name",
                    [_table(model), key.column],
                )


def _fields(model: type[Model]) -> "list[Field[Any, Any]]":
    stored = [field for field in model._meta.local_fields if field.concrete]
    return [field for field in stored if not getattr(field, "generated", False)]


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _as_text(value: object) -> str:
    """What `Field.to_python` reads. Django's own encoder cuts the microseconds that are hashed."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if len(batch) == _BATCH_ROWS or size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
