import pytest

from replays.errors import Declined
from tests.tournaments import days
from tests.tournaments.days import LAN
from tests.tournaments.sign_up.helpers import entered, opened, signed, states
from tournaments.entries import lineups
from tournaments.entries.entering import check_in
from tournaments.entries.list_imports import import_players, undo_import
from tournaments.models import Player
from tournaments.organising.setup import finish_tournament
from tournaments.players.lists.preview import Preview
from tournaments.profiles.deleting import remove_player
from tournaments.profiles.merging import merge_players
from tournaments.sign_up import deciding, signing_up
from tournaments.sign_up.pages import copy_page, open_pages, page_for, set_page
from tournaments.sign_up.signing_up import sign_up_again, withdraw

pytestmark = pytest.mark.django_db


def test_the_cap_counts_the_organisers_entries_and_the_rest_wait_in_order():
    page = opened(2, cap=3)
    assert states(*signed(page, "An", "Bình", "Chi")) == ["entered", 1, 2]
    assert entered(page) == ["P01", "P02", "An"]
    assert not Player.objects.filter(name__in=["Bình", "Chi"]).exists()


def player(name):
    return Player.objects.get(name=name)


ROUTES = {
    "by link": lambda page, an: withdraw(sign_up=an),
    "by the organiser": lambda page, an: lineups.withdraw(
        entry=days.entry(page.tournament, "P01"), **LAN
    ),
    "removed": lambda page, an: deciding.remove(page=page, sign_ups=[an], **LAN),
    "a higher cap": lambda page, an: set_page(tournament=page.tournament, cap=4, **LAN),
    "a deleted player": lambda page, an: remove_player(player=player("P01"), **LAN),
    "a merge": lambda page, an: merge_players(keep=player("P01"), duplicate=player("An"), **LAN),
}


@pytest.mark.parametrize("route", ROUTES)
def test_the_list_moves_up_however_a_place_comes_free(route):
    page = opened(cup=days.new(2, entry_fee="5"), cap=3)
    an, binh, chi = signed(page, "An", "Bình", "Chi")
    ROUTES[route](page, an)
    assert states(binh, chi) == ["entered", 1]
    assert days.entry(page.tournament, "Bình").fee == 5


def test_the_list_moves_up_when_an_import_is_undone():
    page = opened(cap=1)
    done, _ = import_players(rows=Preview("Hoa", {}).rows, tournament=page.tournament, **LAN)
    signed(page, "An")
    undo_import(done=done, **LAN)
    assert entered(page) == ["An"]


def test_a_substitute_frees_no_place():
    page = opened(4, cap=4)
    [an] = signed(page, "An")
    stand_in = days.player_called("Hoa")
    lineups.substitute(entry=days.entry(page.tournament, "P01"), player=stand_in, **LAN)
    assert states(an) == [1]


def test_a_lower_cap_takes_no_place_away_and_gives_none_until_it_is_met():
    page = opened(cap=2)
    an, binh, chi = signed(page, "An", "Bình", "Chi")
    set_page(tournament=page.tournament, cap=1, **LAN)
    withdraw(sign_up=an)
    assert states(an, binh, chi) == ["withdrawn", "entered", 1]


def test_whoever_changes_their_mind_joins_the_end():
    page = opened(cap=1)
    an, binh, chi = signed(page, "An", "Bình", "Chi")
    withdraw(sign_up=an)
    sign_up_again(sign_up=an)
    sign_up_again(sign_up=chi)
    assert states(an, binh, chi) == [2, "entered", 1]
    withdraw(sign_up=chi)
    withdraw(sign_up=binh)
    assert entered(page) == ["An"]


def test_the_organiser_can_go_past_the_cap_and_the_list():
    page = opened(cap=1)
    an, binh, chi = signed(page, "An", "Bình", "Chi")
    deciding.let_in(sign_up=chi, **LAN)
    assert states(an, binh, chi) == ["entered", 1, "entered"]
    withdraw(sign_up=an)
    check_in(entry=days.entry(page.tournament, "An"), **LAN)
    assert states(an, binh) == ["entered", 1]


def test_a_closed_page_takes_nobody_but_its_list_still_moves():
    page = opened(cap=1)
    an, binh = signed(page, "An", "Bình")
    set_page(tournament=page.tournament, status="closed", **LAN)
    assert days.declined(signing_up.sign_up_by_name, page=page, name="Chi").code == "closed"
    withdraw(sign_up=an)
    assert states(binh) == ["entered"]
    assert days.declined(sign_up_again, sign_up=an).code == "closed"


def test_once_play_has_begun_nobody_is_drawn_until_they_check_in():
    page = opened(4)
    days.play_round(page.tournament)
    signed(page, "An")
    assert days.entry(page.tournament, "An").status == "expected"
    assert days.draw(page.tournament).seats.count() == 4


def test_a_link_takes_nobody_from_a_table_and_brings_back_nobody_who_has_played():
    page = opened(3)
    [an] = signed(page, "An")
    round = days.publish(page.tournament)
    assert days.declined(withdraw, sign_up=an).code == "seated"
    days.end_round(round=days.play(round), **LAN)
    withdraw(sign_up=an)
    assert days.declined(sign_up_again, sign_up=an).code == "seated"


def test_a_cut_and_the_finish_close_the_page_and_stop_the_list():
    page = opened(5, days.rotation(1), days.FINAL, cap=5)
    cup, [an] = page.tournament, signed(page, "An")
    days.play_round(cup)
    days.play(days.publish(cup))
    set_page(tournament=cup, cap=9, **LAN)
    assert (states(an), list(open_pages())) == ([1], [])
    assert days.declined(signing_up.sign_up_by_name, page=page, name="Chi").code == "closed"
    finish_tournament(tournament=cup, **LAN)
    assert days.declined(withdraw, sign_up=an).code == "finished"


def test_the_list_has_a_limit(monkeypatch):
    monkeypatch.setattr(signing_up, "MAX_SIGN_UPS", 2)
    with pytest.raises(Declined, match="The waiting list is full"):
        signed(opened(cap=1), "An", "Bình", "Chi")


@pytest.mark.parametrize(
    ("typed", "teams"),
    [
        (["Đà Lạt", "da lat"], ["Đà Lạt", "Đà Lạt"]),
        (["Da Lat", "Đà Lạt"], ["Da Lat", "Da Lat"]),
        (["Bà", "Bá", "Ba"], ["Bà", "Bá", "Ba"]),
    ],
)
def test_a_team_with_no_accents_is_the_only_one_that_it_can_be(typed, teams):
    page = opened(asks_team=True)
    for name, team in zip(["An", "Bình", "Chi"], typed, strict=False):
        signed(page, name, team=team)
    assert [entry.team for entry in page.tournament.entries.order_by("pk")] == teams


def test_team_mates_get_one_spelling():
    page = opened(asks_team=True)
    signed(page, "An", team="Sài Gòn")
    signed(page, "Bình", team=" sài  gòn")
    assert {entry.team for entry in page.tournament.entries.all()} == {"Sài Gòn"}


def test_next_weeks_page_is_open_with_the_same_settings_and_a_new_address():
    page = opened(cap=8, venue="Quán Mây")
    signed(page, "An")
    set_page(tournament=page.tournament, status="closed", **LAN)
    following = days.new(0)
    copy_page(source=page.tournament, target=following, **LAN)
    copy = page_for(following)
    assert (copy.cap, copy.venue, copy.sign_ups.count()) == (8, "Quán Mây", 0)
    assert copy.secret != page.secret
    assert copy.uid != page.uid
    assert list(open_pages()) == [copy]
