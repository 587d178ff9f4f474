from datetime import date, time

import pytest

from tournaments.models import SignUpPage, Tournament
from tournaments.sign_up.calendar import calendar_text

ADDRESS = "https://club.example/t/abc/sign-up/"


def page(day=date(2027, 2, 6), zone="Asia/Ho_Chi_Minh", name="Tết Cup", **settings):
    return SignUpPage(tournament=Tournament(name=name, date=day, time_zone=zone), **settings)


def properties(page):
    lines = calendar_text(page, ADDRESS).replace("\r\n ", "").split("\r\n")[:-1]
    return dict(line.split(":", 1) for line in lines)


@pytest.mark.parametrize(
    ("day", "zone", "ends", "times"),
    [
        (date(2027, 2, 6), "Asia/Ho_Chi_Minh", time(22), ("20270206T120000Z", "20270206T150000Z")),
        (date(2027, 2, 6), "Asia/Ho_Chi_Minh", None, ("20270206T120000Z", None)),
        # The clocks go forward in this night.
        (date(2027, 3, 13), "America/Chicago", time(4), ("20270314T010000Z", "20270314T090000Z")),
    ],
)
def test_times_are_those_of_the_tournaments_zone(day, zone, ends, times):
    found = properties(page(day, zone, starts=time(19), ends=ends))
    assert (found["DTSTART"], found.get("DTEND")) == times


def test_without_a_time_it_takes_the_whole_day():
    assert properties(page())["DTSTART;VALUE=DATE"] == "20270206"


def test_text_stays_text():
    found = properties(page(name="A, B; C\\D", details="Bring cards\nEND:VEVENT"))
    assert found["SUMMARY"] == r"A\, B\; C\\D"
    assert found["DESCRIPTION"] == rf"Bring cards\nEND:VEVENT\n\n{ADDRESS}"


def test_long_lines_are_folded_by_octets_between_characters():
    long = page(venue="Đường Nguyễn Huệ 🃏 " * 10)
    assert max(map(len, calendar_text(long, ADDRESS).encode().split(b"\r\n"))) == 75
    assert properties(long)["LOCATION"] == long.venue


def test_a_moved_event_is_the_same_event():
    event = page()
    before = properties(event)["UID"]
    event.tournament.date, event.tournament.name = date(2027, 3, 1), "Spring Cup"
    assert properties(event)["UID"] == before != properties(page())["UID"]
