from decimal import Decimal

import pytest
from django.template import Context, Template
from django.utils import translation

from tournaments.common.amounts import format_amount, smallest_unit


@pytest.mark.parametrize(
    ("language", "amount", "currency", "written"),
    [
        ("en", "1234.50", "", "1,234.5"),
        ("en", "0.0001", "", "0.0001"),
        ("en", "-0", "", "0"),
        ("en", "5E+4", "VND", "₫50,000"),
        ("en", "50000.0000", "VND", "₫50,000"),
        ("en", "2.5", "VND", "₫2.5"),
        ("en", "1.5", "USD", "$1.50"),
        ("en", "-0.125", "USD", "-$0.125"),
        ("en", "922337203685477.5807", "USD", "$922,337,203,685,477.5807"),
        ("vi", "50000", "VND", "50.000\N{NO-BREAK SPACE}₫"),
        ("vi", "1234.5", "", "1.234,5"),
    ],
)
def test_an_amount_is_written_as_its_currency_is_and_hides_nothing(
    language, amount, currency, written
):
    with translation.override(language):
        assert format_amount(Decimal(amount), currency) == written


def test_each_currency_has_its_smallest_unit():
    units = [str(smallest_unit(currency)) for currency in ("", "VND", "USD", "KWD")]
    assert units == ["0.01", "1", "0.01", "0.001"]


def test_the_filters_take_a_currency_or_none():
    page = Template("{{ x|amount }} {{ x|gain:'VND' }}").render(Context({"x": Decimal(-2000)}))
    assert page == '−2,000 <span class="amount lost">−₫2,000</span>'
