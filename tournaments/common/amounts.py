"""Amounts as people write them. A currency is an ISO 4217 code, or "" for points."""

import re
from decimal import Decimal
from functools import lru_cache

from babel.numbers import format_currency, format_decimal, get_currency_precision
from django.conf import settings
from django.utils.translation import get_language, to_locale
from django.utils.translation import gettext as _

from engine.notation.stakes import read_stake, write_stake

_POINTS_PLACES = 2


def format_amount(amount: Decimal, currency: str = "") -> str:
    """In the active language. Nothing is rounded, so half a đồng still shows."""
    amount = amount or Decimal(0)  # Decimal has a negative zero.
    return _formatted(amount, currency, get_language() or settings.LANGUAGE_CODE)


@lru_cache(maxsize=4096)
def _formatted(amount: Decimal, currency: str, language: str) -> str:
    """A long table has the same few figures again and again."""
    locale = to_locale(language)
    if currency:
        return format_currency(amount, currency, locale=locale, decimal_quantization=False)
    return format_decimal(amount, locale=locale, decimal_quantization=False)


def smallest_unit(currency: str) -> Decimal:
    """What a share of a prize is rounded to."""
    return Decimal(1).scaleb(-(get_currency_precision(currency) if currency else _POINTS_PLACES))


def currency_name(currency: str) -> str:
    return currency or _("Points")


def read_amount(value: str | Decimal | int) -> Decimal:
    """Text is read as a stake is, so that `50.000` is refused and not guessed at."""
    text = value if isinstance(value, str) else write_stake(Decimal(value))
    return Decimal(0) if re.fullmatch(r"\s*0*([.,]0+)?\s*", text) else read_stake(text)
