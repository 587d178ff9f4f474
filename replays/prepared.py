"""Queries whose SQL is made once, and two writes whose SQL is made by hand.

Django takes about ten times as long to build a small query as the database takes to run it, which
in a full hall was most of the processor's time. Use this only where `benchmarks.hall` shows that.
"""

from collections.abc import Callable, Iterable
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet

_Row = TypeVar("_Row")
_Any = TypeVar("_Any")
_LARGEST = 2**63 - 1


class Argument(Expression):
    """Stands for a whole number or a text while the query is built."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


def prepared(build: Callable[..., QuerySet[Any, _Row]]) -> Callable[..., list[_Row]]:
    """`build` is called once, so it must not look at its arguments, the clock or the language."""

    @cache
    def compiled() -> tuple[QuerySet[Any, _Row], Any, str, tuple[Any, ...]]:
        rows = build(*map(Argument, range(len(signature(build).parameters))))
        compiler = rows.query.get_compiler(rows.db)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column[0] for column in compiler.select])
        compiler.get_converters = lambda _columns: converters
        return rows, compiler, sql, params

    @wraps(build)
    def run(*values: int | str) -> list[_Row]:
        rows, compiler, sql, params = compiled()
        filled = [_fitted(values[p.index]) if isinstance(p, Argument) else p for p in params]
        database = connections[compiler.using]
        ready = _with(compiler, connection=database, as_sql=lambda: (sql, filled))
        return list(_with(rows, _query=_with(rows.query, get_compiler=lambda *_a, **_k: ready)))

    return run


def insert(row: Model) -> None:
    """Like `save` for a new row, which is not told its id."""
    values = {
        f.attname: getattr(row, f.attname) for f in row._meta.concrete_fields if not f.primary_key
    }
    marks = ", ".join(["%s"] * len(values))
    _execute(type(row), f"INSERT INTO {{table}} ({_listed(values, ', ')}) VALUES ({marks})", values)


def update(model: type[Model], where: dict[str, Any], **values: Any) -> None:
    """Like `filter(**where).update(**values)`. The keys are columns."""
    assigned, chosen = _listed(values, " = %s, "), _listed(where, " = %s AND ")
    _execute(model, f"UPDATE {{table}} SET {assigned} = %s WHERE {chosen} = %s", values | where)


def first(rows: list[_Row]) -> _Row | None:
    return rows[0] if rows else None


def _with(original: _Any, **changes: object) -> _Any:
    """A shallow copy. `copy` would run a queryset, and cloning one takes as long as its query."""
    changed = object.__new__(type(original))
    vars(changed).update(vars(original), **changes)
    return changed


def _fitted(value: int | str) -> int | str:
    """A number from an address can be larger than SQLite takes."""
    return min(value, _LARGEST) if isinstance(value, int) else value


def _listed(columns: Iterable[str], between: str) -> str:
    return between.join(f'"{column}"' for column in columns)


def _execute(model: type[Model], sql: str, values: dict[str, Any]) -> None:
    database, fields = (
        connections[DEFAULT_DB_ALIAS],
        {f.attname: f for f in model._meta.concrete_fields},
    )
    params = [fields[column].get_db_prep_save(value, database) for column, value in values.items()]
    with database.cursor() as cursor:
        cursor.execute(sql.format(table=_listed([model._meta.db_table], "")), params)
