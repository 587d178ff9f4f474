"""Queries whose SQL is made once.

Django takes about ten times as long to build a small query as the database takes to run it, which
in a full hall was most of the processor's time. Use this only where `benchmarks.hall` shows that.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Expression, Field, QuerySet

_Row = TypeVar("_Row")
_LARGEST = 2**63 - 1


class Argument(Expression):
    """Stands for a whole number or a text while the query is built."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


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
        rows, compiler = rows.all(), copy(compiler)
        compiler.connection, compiler.as_sql = connections[compiler.using], lambda: (sql, filled)
        rows.query.get_compiler = lambda *_args, **_kwargs: compiler  # type: ignore[method-assign]
        return list(rows)

    return run


def first(rows: list[_Row]) -> _Row | None:
    return rows[0] if rows else None


def _fitted(value: int | str) -> int | str:
    """A number from an address can be larger than SQLite takes."""
    return min(value, _LARGEST) if isinstance(value, int) else value
