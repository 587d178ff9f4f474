"""Queries whose SQL is made once, and two writes whose SQL is made by hand.

Django takes about ten times as long to build a small query as the database takes to run it, which
in a full hall was most of the processor's time. Use this only where `benchmarks.hall` shows that.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, wraps
from inspect import signature
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query
from django.db.models.utils import create_namedtuple_class

_Row = TypeVar("_Row")
_LARGEST = 2**63 - 1


class Argument(Expression):
    """Stands for a whole number or a text while the query is built."""

    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Compiled:
    """All that Django works out before it runs a query, and before it reads the first row."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._params = self._compiler.as_sql()
        self._converters = self._compiler.get_converters([c[0] for c in self._compiler.select])
        self._make = _maker(rows, self._compiler)

    def run(self, *values: int | str) -> list[Any]:
        filled = [_fitted(values[p.index]) if isinstance(p, Argument) else p for p in self._params]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, filled)
            rows = cursor.fetchall()
        if self._converters:
            rows = self._compiler.apply_converters(rows, self._converters)
        return list(map(self._make, rows))


def prepared(build: Callable[..., QuerySet[Any, _Row]]) -> Callable[..., list[_Row]]:
    """`build` is called once, so it must not look at its arguments, the clock or the language.

    It gives models or a `values_list`, and prefetches nothing.
    """
    arguments = list(map(Argument, range(len(signature(build).parameters))))
    compiled = cache(lambda: _Compiled(build(*arguments)))
    return wraps(build)(lambda *values: compiled().run(*values))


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


def _maker(rows: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """What turns the database's row into the queryset's."""
    match rows._iterable_class:
        case query.ModelIterable:
            return _model_maker(compiler)
        case query.ValuesListIterable:
            return tuple
        case query.FlatValuesListIterable:
            return itemgetter(0)
        case query.NamedValuesListIterable:
            return create_namedtuple_class(*rows._fields)._make
    raise TypeError("A prepared query gives models or a values_list.")


def _model_maker(compiler: Any) -> Callable[[Sequence[Any]], Model]:
    info = compiler.klass_info
    own = slice(info["select_fields"][0], info["select_fields"][-1] + 1)
    names = [column[0].target.attname for column in compiler.select[own]]
    related = query.get_related_populators(info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def make(row: Sequence[Any]) -> Model:
        made: Model = info["model"].from_db(DEFAULT_DB_ALIAS, names, row[own])
        for populator in related:
            populator.populate(row, made)
        for name, column in compiler.annotation_col_map.items():
            setattr(made, name, row[column])
        return made

    return make


def _fitted(value: int | str) -> int | str:
    """A number from an address can be larger than SQLite takes."""
    return min(value, _LARGEST) if isinstance(value, int) else value


def _listed(columns: Iterable[str], between: str) -> str:
    return between.join(f'"{column}"' for column in columns)


def _execute(model: type[Model], sql: str, values: dict[str, Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    fields = {field.attname: field for field in model._meta.concrete_fields}
    params = [fields[column].get_db_prep_save(value, database) for column, value in values.items()]
    with database.cursor() as cursor:
        cursor.execute(sql.format(table=_listed([model._meta.db_table], "")), params)
