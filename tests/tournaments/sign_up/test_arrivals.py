import pytest

from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import opened, signed
from tournaments.entries.entering import check_in
from tournaments.entries.lineups import seat_latecomer
from tournaments.organising.agenda import agenda
from tournaments.sign_up.arrivals import arrivals

pytestmark = pytest.mark.django_db


def waiting(cup):
    day = agenda(cup)
    return {str(each.entry): each.step for each in arrivals(cup, day.board, day.results)}


def test_nobody_waits_before_the_draw_and_a_newcomer_then_needs_it_drawn_again():
    page = opened(4)
    signed(page, "An")
    assert waiting(page.tournament) == {}
    days.draw(page.tournament)
    signed(page, "Chi")
    assert waiting(page.tournament) == {"Chi": "draw_again"}


def test_a_late_sign_up_is_checked_in_and_then_seated():
    page = opened(3)
    cup = page.tournament
    days.publish(cup)
    signed(page, "An")
    assert waiting(cup) == {"An": "check_in"}
    check_in(entry=days.entry(cup, "An"), **LAN)
    days.enter(cup, "Chi")
    assert waiting(cup) == {"An": "seat", "Chi": "next_draw"}
    seat_latecomer(entry=days.entry(cup, "An"), table=1, **LAN)
    assert waiting(cup) == {"Chi": "next_draw"}


def test_whoever_was_expected_waits_only_once_they_have_come():
    cup = days.new(5, needs_check_in=True)
    for name in days.names(4):
        check_in(entry=days.entry(cup, name), **LAN)
    days.publish(cup)
    assert waiting(cup) == {}
    check_in(entry=days.entry(cup, "P05"), **LAN)
    assert waiting(cup) == {"P05": "next_draw"}


def test_those_who_sit_out_or_were_cut_are_not_waiting():
    cup = days.new(5, days.rotation(1), days.FINAL, remainder="sit_outs")
    days.play_round(cup)
    assert waiting(cup) == {}
    days.publish(cup)
    days.enter(cup, "An")
    assert waiting(cup) == {"An": "substitute"}


def test_today_tells_the_organiser_alone(organiser, referee):
    page = opened(4)
    days.publish(page.tournament)
    signed(page, "Late", "P01")
    text = organiser.get(page.tournament.get_absolute_url()).text
    assert "Signed up after the draw" in text
    assert "Names to confirm: 1" in text
    assert "Names to confirm" not in referee.get(page.tournament.get_absolute_url()).text
