from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replays.errors import Declined
from tournaments.common.dates import AmbiguousDate, date_readings, read_date

QUICK = settings(max_examples=150, derandomize=True, deadline=None)


@pytest.mark.parametrize(
    "text",
    [
        *("25/12/2023", "12/25/2023", "25.12.23", "2023-12-25", "2023.12.25", "20231225"),
        *("Dec 25, 2023", "25-Dec-23", "Mon 25th December 2023", "2023-12-25T23:30:00-08:00"),
        *("Thứ Hai, ngày 25 tháng 12 năm 2023", "25 thg 12, 2023", "19:30, 25/12/2023"),
    ],
)
def test_the_usual_spellings_are_read(text):
    assert read_date(text) == date(2023, 12, 25)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Friday",
        "25/12",
        "Dec 2023",
        "2023.??.??",
        "31/2/2023",
        "32/1/23",
        "2023-13-01",
        "45000",
    ],
)
def test_nothing_is_filled_in_or_put_in_another_order(text):
    with pytest.raises(Declined, match="is not a date"):
        read_date(text)


def test_day_and_month_that_could_be_swapped_are_asked_about():
    with pytest.raises(AmbiguousDate, match="2023-03-04 or 2023-04-03") as asked:
        read_date("4/3/2023")
    assert read_date("4/3/2023", day_first=True) == asked.value.day_first == date(2023, 3, 4)
    assert read_date("4/3/2023", day_first=False) == asked.value.month_first
    assert read_date("2024-1-5", day_first=True) == date(2024, 1, 5)


@QUICK
@given(
    st.dates(date(1990, 1, 1), date(2040, 1, 1)),
    st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%m/%d/%y", "%Y/%m/%d", "%d %b %Y", "%d-%b-%y"]),
)
def test_a_written_date_is_never_misread(day, pattern):
    assert read_date(day.strftime(pattern), day_first=not pattern.startswith("%m")) == day


@QUICK
@given(st.text("0123456789/-.:, TZ+²٣e\0", max_size=24) | st.text())
def test_any_text_is_read_or_declined(text):
    with suppress(Declined):
        assert 1 <= len(date_readings(text)) <= 2


def test_forms_and_calls_read_them(api, organiser, session):
    path = f"/api/v1/sessions/{session.pk}/"
    api.patch(path, {"date": "25/12/2023"}, format="json")
    assert "could be swapped" in api.patch(path, {"date": "4/3/2023"}, format="json").text
    assert api.get("/api/v1/sessions/?since=25/12/2023&until=2023.12.25").json()["count"] == 1
    organiser.post(
        f"{session.get_absolute_url()}edit/", {"action": "save", "name": "Tết", "date": "13.2.2024"}
    )
    session.refresh_from_db()
    assert session.date == date(2024, 2, 13)
