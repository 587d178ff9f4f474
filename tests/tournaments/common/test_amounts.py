from contextlib import suppress
from decimal import Decimal

import pytest
from django.template import Context, Template
from django.utils import translation
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.messages.refusals import Refusal
from engine.notation.lines import read_line
from engine.notation.stakes import with_thousands
from replays.amounts import read_amount, smallest_unit
from replays.errors import Declined
from replays.formats import format_amount
from tests.club import RESULT, record, totals
from tests.tournaments import days
from tournaments.accounts.club import change_club
from tournaments.models import Session

QUICK = settings(max_examples=200, derandomize=True, deadline=None)
LANGUAGES = st.sampled_from(["en", "vi"])
CURRENCIES = st.sampled_from(["", "VND", "USD", "EUR", "AUD", "JPY", "KWD", "CHF", "XOF"])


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


@pytest.mark.parametrize("language", ["en", "vi"])
@pytest.mark.parametrize(
    "typed",
    ["50k", "50 K", "50.000", "50,000", "50 000", "50.000đ", "50 nghìn", "0,05tr", "₫50,000"],
)
def test_fifty_thousand_dong(language, typed):
    with translation.override(language):
        assert read_amount(typed, "VND") == 50_000


@pytest.mark.parametrize(
    ("typed", "currency", "cause"),
    [
        ("5.000", "", "Write 5000 or 5."),
        ("1.250tr", "VND", "Write 1250000000 or 1250000."),
        ("$5", "VND", "not an amount in this currency: VND"),
        ("-5", "", "below zero"),
        ("5 5", "", "not an amount"),
        ("2000tr", "VND", "past the limit"),
        ("0.00001", "", "4 decimals"),
    ],
)
def test_what_is_not_clear_is_refused_with_its_cause(typed, currency, cause):
    with pytest.raises(Declined, match=cause):
        read_amount(typed, currency)


@QUICK
@given(st.integers(-(10**8), 10**8), st.integers(0, 4), CURRENCIES, LANGUAGES, LANGUAGES)
def test_whatever_is_printed_is_read_back(digits, places, currency, written_in, read_in):
    amount = Decimal(digits).scaleb(-places)
    with translation.override(written_in):
        text = format_amount(amount, currency)
        assert read_amount(text, currency, signed=True) == amount
    # In the other language, `5.000` points may be asked about, but never misread.
    with translation.override(read_in), suppress(*[Declined] * (not currency)):
        assert read_amount(text, currency, signed=True) == amount


@QUICK
@given(st.text("0123456789.,' ktrđ$-−+e²٣", max_size=12) | st.text(), CURRENCIES)
def test_any_text_is_read_or_declined(text, currency):
    with suppress(Declined):
        assert 0 <= read_amount(text, currency) <= 10**9


def test_every_form_and_call_reads_in_its_own_currency(api):
    change_club(name="Club", currency="VND", author="lan")
    made = api.post("/api/v1/sessions/", {"players": ["An", "Bình"], "stake": "5.000"}, "json")
    session = record(Session.objects.get(pk=made.json()["id"]), RESULT.rpartition(", Chi")[0])
    game = f"/api/v1/sessions/{session.pk}/games/1/"
    assert totals(session)["An"] == "5000"
    api.post(f"{game}correct/", {"stake": "50k", "seq": session.log.seq, "reason": "x"}, "json")
    assert totals(session)["An"] == "50000"
    record(session, '[Stake "2.000"]', "Game", "Scores An +1,500, Bình -1.500")
    record(session, '[Stake "20k"]', "Game", "Scores An +0,5k, Bình -500")
    assert totals(session)["An"] == str(50_000 + 3_000_000 + 10_000_000)

    path = f"/api/v1/tournaments/{days.new(4).pk}/"
    sent = {"stake": "1,000", "entry_fee": "50.000", "prizes": ["1tr5", "33,333%"]}
    cup = api.patch(path, sent, "json").json()
    assert [cup[name] for name in sent] == ["1000", "50000", ["1500000", "33.3330%"]]
    for wrong in ({"entry_fee": "lots"}, {"prizes": ["-1"]}, {"entry_fee": "9999tr"}):
        refused = api.patch(path, wrong, "json")
        assert (refused.status_code, "stake" in refused.text) == (422, False)


@QUICK
@given(st.lists(st.text("0159.,k +-", max_size=7), min_size=2, max_size=2))
def test_a_line_in_dong_is_read_as_written_or_refused(amounts):
    line = "Scores An {}; Bình {}".format(*amounts)
    with suppress(Refusal):
        read = with_thousands(read_line, line).event
        if read.players == ("An", "Bình") and not any(", " in each + " " for each in amounts):
            assert list(read.amounts) == [read_amount(a, "VND", signed=True) for a in amounts]
