"""Exact amounts in any database."""

from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from engine.messages.wording import plain
from engine.notation.limits import STAKE_PLACES

if TYPE_CHECKING:
    _Field = models.Field[Decimal | int, Decimal]
else:
    _Field = models.Field


class AmountField(_Field):
    """A Decimal kept as a whole number of ten-thousandths, since SQLite adds decimals as floats."""

    empty_strings_allowed = False

    def get_internal_type(self) -> str:
        return "BigIntegerField"

    def get_prep_value(self, value: Decimal | int | None) -> int | None:
        return None if value is None else int(Decimal(value).scaleb(STAKE_PLACES))

    def from_db_value(self, value: int | str | None, *_: Any) -> Decimal | None:
        return None if value is None else Decimal(plain(Decimal(value).scaleb(-STAKE_PLACES)))

    def to_python(self, value: Any) -> Decimal | None:
        return None if value is None else Decimal(value)


class AmountSum(models.Sum):
    """Adds amounts of any size. SQLite's own SUM fails past 64 bits, and PostgreSQL's does not."""

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="AMOUNT_SUM", **context)


class _Adder:
    def __init__(self) -> None:
        self._total = 0

    def step(self, value: int | str | None) -> None:
        self._total += int(value or 0)

    def finalize(self) -> str:
        return str(self._total)


@receiver(connection_created)
def _teach_sqlite_to_add(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_aggregate("AMOUNT_SUM", 1, _Adder)
