"""The phone app has neither Babel nor Django, and must write what they would."""

from datetime import datetime
from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal, list_currencies
from django.utils import translation
from django.utils.formats import date_format

from replays.formats import COMMON_CURRENCIES, format_amount, format_date, format_moment
from tournaments.common.currencies import look_up

AMOUNTS = list(map(Decimal, ["0", "-7", "2.5", "-1234567.0625"]))


@pytest.fixture(params=["en", "vi"])
def language(request):
    with translation.override(request.param):
        yield request.param


def test_an_amount_is_written_as_babel_writes_it(language):
    exact = {"locale": language, "decimal_quantization": False}
    for amount in AMOUNTS:
        assert format_amount(amount) == format_decimal(amount, **exact)
        for code in list_currencies():
            assert format_amount(amount, code) == format_currency(amount, code, **exact)


def test_the_phone_apps_currencies_are_as_the_site_knows_them():
    assert {code: look_up(code) for code in COMMON_CURRENCIES} == COMMON_CURRENCIES


def test_dates_and_times_are_written_as_on_the_sites_other_pages(language):
    for month in range(1, 13):
        for hour, minute in ((0, 0), (0, 5), (month, 0), (month + 11, 30)):
            at = datetime(2026, month, 2 * month, hour, minute)
            assert format_date(at.date()) == date_format(at.date())
            assert format_moment(at) == date_format(at, "DATETIME_FORMAT")
