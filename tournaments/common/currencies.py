"""What Babel knows of every currency, which the site lends to `replays.formats`."""

from functools import lru_cache

from babel.numbers import get_currency_precision, get_currency_symbol
from django.conf import settings

from replays.formats import Currency


@lru_cache(maxsize=64)
def look_up(code: str) -> Currency:
    symbols = {language: get_currency_symbol(code, language) for language, _n in settings.LANGUAGES}
    return Currency(get_currency_precision(code), symbols)
