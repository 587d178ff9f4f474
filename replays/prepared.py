"""Queries whose SQL is made once, and two writes whose SQL is made by hand.

Django takes about ten times as long to build a small query as the database takes to run it, which
in a full hall was most of the processor's time. Use this only where `benchmarks.hall` shows that.
"""

from collections.abc import Callable, Sequence
from functools import cache, wraps
from inspect import signature
from operator import itemgetter
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet, query
from django.db.models.base import ModelState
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
        sql, params = self._compiler.as_sql()
        self._params = {f"p{n}": param for n, param in enumerate(params)}
        self._arguments = {k: p.index for k, p in self._params.items() if isinstance(p, Argument)}
        self._sql = sql.replace("%%", "%%%%") % tuple(map(_mark, self._params))
        self._converters = self._compiler.get_converters([c[0] for c in self._compiler.select])
        self._make = _maker(rows, self._compiler)

    def run(self, *values: int | str) -> list[Any]:
        given = {name: _fitted(values[index]) for name, index in self._arguments.items()}
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self._sql, self._params | given)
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


def insert(model: type[Model], **values: Any) -> None:
    """Like `create`, but it must be given every column that has no default in the database."""
    _execute(model, _inserting(model, *values), values)


def update(model: type[Model], where: dict[str, Any], **values: Any) -> None:
    """Like `filter(**where).update(**values)`. The keys are columns."""
    _execute(model, _updating(model, tuple(where), *values), values | where)


def first(rows: list[_Row]) -> _Row | None:
    return rows[0] if rows else None


def _maker(rows: Any, compiler: Any) -> Callable[[Sequence[Any]], Any]:
    """What turns the database's row into the queryset's."""
    match rows._iterable_class:
        case query.ModelIterable:
            return _model_maker(compiler.klass_info, compiler.select, compiler.annotation_col_map)
        case query.ValuesListIterable:
            return tuple
        case query.FlatValuesListIterable:
            return itemgetter(0)
        case query.NamedValuesListIterable:
            return create_namedtuple_class(*rows._fields)._make
    raise TypeError("A prepared query gives models or a values_list.")


def _model_maker(
    info: Any, select: Any, annotations: dict[str, int]
) -> Callable[[Sequence[Any]], Model | None]:
    """It fills a model in as unpickling does. `__init__` would take longer than the query."""
    model = info["model"]
    columns = {select[n][0].target.attname: n for n in info["select_fields"]} | annotations
    pk = columns[model._meta.pk.attname]
    related = [
        (_model_maker(each, select, {}), each["local_setter"], each["remote_setter"])
        for each in info.get("related_klass_infos", ())
    ]

    def make(row: Sequence[Any]) -> Model | None:
        if row[pk] is None:
            return None
        made: Model = model.__new__(model)
        made.__dict__ = {name: row[n] for name, n in columns.items()}
        made._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        for make_other, link, link_back in related:
            link(made, other := make_other(row))
            if other:
                link_back(other, made)
        return made

    return make


def _fitted(value: int | str) -> int | str:
    """A number from an address can be larger than SQLite takes."""
    return min(value, _LARGEST) if isinstance(value, int) else value


def _mark(name: str) -> str:
    """For SQLite, Django looks for a plain `%s` with a slow pattern, at every run."""
    return f"%({name})s"


@cache
def _inserting(model: type[Model], *columns: str) -> str:
    names, marks = ", ".join(f'"{name}"' for name in columns), ", ".join(map(_mark, columns))
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({marks})'


@cache
def _updating(model: type[Model], where: tuple[str, ...], *columns: str) -> str:
    assigned, chosen = ([f'"{name}" = {_mark(name)}' for name in each] for each in (columns, where))
    return f'UPDATE "{model._meta.db_table}" SET {", ".join(assigned)} WHERE {" AND ".join(chosen)}'


def _execute(model: type[Model], sql: str, values: dict[str, Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    field: Callable[[str], Any] = model._meta.get_field
    params = {name: field(name).get_db_prep_save(value, database) for name, value in values.items()}
    with database.cursor() as cursor:
        cursor.execute(sql, params)
