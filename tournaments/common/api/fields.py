"""The kinds of value that several calls take or give."""

from datetime import date
from decimal import Decimal
from typing import Any

from babel.numbers import is_currency
from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters import DateFilter, NumberFilter
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from engine.messages.wording import plain
from engine.notation.stakes import write_stake
from engine.notation.text import clean
from replays.records import MAX_SUM
from tournaments.common import forms as form_fields
from tournaments.common.dates import read_date
from tournaments.common.forms import errors_as_invalid

_LARGEST_ID = 2**53


class Serializer(serializers.Serializer[Any]):
    """Only describes and checks JSON. It never saves anything."""


class NotationField(serializers.CharField):
    """Any string. The engine judges it, so that every illegal line gets the same kind of answer."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, **options)
        self.validators = []


class LineField(serializers.CharField):
    """One line of printable text."""

    def to_internal_value(self, data: Any) -> str:
        with errors_as_invalid():
            text = clean(super().to_internal_value(data))
        if not text and not self.allow_blank:
            self.fail("blank")
        return text


class AmountField(serializers.CharField):
    """An exact amount, as a string. It may be sent as a number, or as typed, such as `50k`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=100, **options)

    def to_internal_value(self, data: Any) -> str:
        # As text, 1.125 could mean a thousand and more. As a JSON number it cannot.
        if isinstance(data, float) and 0 < data <= MAX_SUM:
            return write_stake(Decimal(str(data)))
        return super().to_internal_value(data)

    def to_representation(self, value: Any) -> str:
        return plain(Decimal(value))


class DateField(serializers.DateField):
    """In any usual spelling that leaves no doubt."""

    def to_internal_value(self, value: Any) -> date:
        with errors_as_invalid():
            return read_date(value if isinstance(value, str) else "")


class DayFilter(DateFilter):
    field_class: Any = form_fields.DateField


class CurrencyField(serializers.CharField):
    """An ISO 4217 code, or "" for points."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, max_length=3, required=False, **options)

    def to_internal_value(self, data: Any) -> str:
        if not is_currency(code := super().to_internal_value(data)):
            raise serializers.ValidationError(_("Use a code such as VND or USD."))
        return code


@extend_schema_field(int)
class RowField(serializers.IntegerField):
    """Takes a row's id, and gives the row."""

    def __init__(self, rows: QuerySet[Any], **options: Any) -> None:
        super().__init__(**options)
        self.rows = rows

    def to_internal_value(self, data: Any) -> Any:
        pk = super().to_internal_value(data)
        if row := self.rows.filter(pk=pk).first():
            return row
        raise serializers.ValidationError(_("Nothing has the id %(id)d.") % {"id": pk})


def count_field(most: int = 2**31 - 1, least: int = 0, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def id_field(**options: Any) -> serializers.IntegerField:
    """Bounded, because SQLite cannot even compare a foreign key with a larger number."""
    return count_field(_LARGEST_ID, **options)


class IdFilter(NumberFilter):
    field_class: Any = forms.IntegerField

    def __init__(self, field_name: str | None = None) -> None:
        super().__init__(field_name, min_value=0, max_value=_LARGEST_ID)


def strings(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **options)


class Link(Serializer):
    url = serializers.CharField(help_text="Whoever has it needs no account, so keep it private.")


class Seq(Serializer):
    seq = serializers.IntegerField(min_value=0, help_text="The last event that the caller saw.")
