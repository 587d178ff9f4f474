"""A visitor's home page, and everything that its links lead to."""

import re
from datetime import date, timedelta
from decimal import Decimal
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve
from django.utils import timezone

from tests.club import start
from tests.tournaments import days
from tests.tournaments.figures import DAY, night, player, queries, tournament, words
from tests.tournaments.world import World
from tournaments.accounts.club import share_ratings
from tournaments.models import Season, Session, Tournament
from tournaments.money.payments import mark_paid
from tournaments.organising.setup import finish_tournament
from tournaments.players.adding import private_link
from tournaments.seasons.planning import plan_season
from tournaments.sign_up.pages import set_page

CUP = {"An": {"place": 1}, "Bình": {"place": 2}}


def in_days(days):
    return timezone.localdate() + timedelta(days)


@pytest.fixture
def club(organiser):
    """Something live, something to come, a table and a winner, all private."""
    days.publish(days.new(4, days.rotation(1), name="Autumn Open"))
    start(name="Tonight")
    tournament({"An": {}}, name="Next Cup", date=in_days(7), finished=False)
    tournament(CUP)
    plan_season(name="League", first_day=date.min, last_day=date.max, author="lan")


def share_everything():
    for model in (Season, Session, Tournament):
        model.objects.update(shared=True)


def test_a_visitor_sees_what_is_live_and_next_the_table_and_past_winners(club, outsider):
    assert "Nothing is being shared" in words(outsider.get("/"))
    share_everything()
    page = words(outsider.get("/"))
    assert "Being played now Autumn Open Round 1 Tonight" in page
    assert re.search("Coming up .* Next Cup .* League table", page)
    assert "1 An 1 66.7 2 Bình 1 33.3" in page
    assert "Past winners An Tết Cup" in page


def test_a_listed_sign_up_is_offered_once_and_its_private_tournament_is_not(club, outsider):
    cup = Tournament.objects.get(name="Next Cup")
    page = set_page(tournament=cup, venue="The hall", author="lan")
    home = outsider.get("/")
    assert "The hall Sign up" in words(home)
    assert "Nothing is being shared" not in words(home)
    assert page.get_absolute_url() in home.text
    assert f'href="{cup.get_absolute_url()}"' not in home.text
    share_everything()
    assert words(outsider.get("/")).count("Next Cup") == 1
    set_page(tournament=cup, listed=False, author="lan")
    assert page.get_absolute_url() not in outsider.get("/").text


def test_a_member_sees_the_table_and_their_own_events(club, outsider):
    outsider.get(private_link(player("An")))
    page = words(outsider.get("/"))
    assert "1 An You" in page
    assert "Next Cup" in page
    assert "Autumn Open" not in page


def test_a_member_far_down_the_table_still_sees_their_row(club, outsider):
    tournament({f"Guest {place}": {"place": place} for place in range(1, 10)})
    outsider.get(private_link(player("Guest 9")))
    page = words(outsider.get("/"))
    assert "11 Guest 9 You" in page
    assert "Guest 8" not in page


def test_neither_a_hidden_cup_nor_its_season_has_a_winner_yet(organiser, outsider):
    plan_season(name="Opening day", first_day=DAY, last_day=DAY, author="lan")
    night("Chi, An")
    tournament(CUP | {"Chi": {"place": 3}}, standings_hidden=True)
    share_everything()
    assert "Past winners" not in words(outsider.get("/"))
    Tournament.objects.update(standings_hidden=False)
    assert "Past winners An Tết Cup · March 1, 2026 An Opening day" in words(outsider.get("/"))


@pytest.mark.parametrize(("ago", "live"), [(1, True), (2, False)])
def test_a_cup_that_waits_for_its_prize_giving_is_still_live(organiser, outsider, ago, live):
    cup = days.new(4, days.rotation(1), date=in_days(-ago), shared=True, standings_hidden=True)
    days.play_round(cup)
    finish_tournament(tournament=cup, **days.LAN)
    page = words(outsider.get("/"))
    assert (f"Being played now {cup} The standings are hidden" in page) == live


def test_a_night_that_nobody_closed_is_not_live_for_ever(organiser, outsider):
    start(name="Last week", date=in_days(-7), shared=True)
    page = words(outsider.get("/"))
    assert "Last week" in page
    assert "Being played now" not in page


def test_the_number_of_queries_does_not_grow(club, outsider):
    def grow(guests):
        for guest in guests:
            night(f"An, {guest}")
            tournament({guest: {"place": 1}})
            tournament({}, date=in_days(3), finished=False)
        share_everything()
        return queries(outsider, "/")

    assert grow(["Bình"]) == grow(["Chi", "Dũng"])


def pages_from(client, first):
    """One page of each route that links lead to."""
    waiting, seen = [first], set()
    while waiting:
        address = waiting.pop()
        route = resolve(urlsplit(address).path).view_name
        if route in seen or route == "sign-in":
            continue
        seen.add(route)
        page = client.get(address, follow=True)
        yield address, page
        if page["Content-Type"].startswith("text/html"):
            links = re.findall(r'<a [^>]*href="([/?][^"]*)"', page.text)
            waiting += [urljoin(address, unescape(link)) for link in links]


@pytest.mark.slow
@pytest.mark.parametrize("reader", ["visitor", "member"])
def test_no_link_leads_to_a_sign_in_form_or_to_anothers_balance(db, outsider, reader):
    world = World()
    debtor = world.tournament.entries.exclude(player=world.player).first().player
    mark_paid(
        payer=debtor, payee=None, amount=Decimal(987005), currency="", key="large", author="lan"
    )
    if reader == "visitor":
        share_everything()
        share_ratings(shared=True, author="lan")
    first = private_link(world.player) if reader == "member" else "/"
    pages = dict(pages_from(outsider, first))
    assert {"/ratings/", f"/seasons/{world.season.pk}/events/"} <= pages.keys()
    for address, page in pages.items():
        assert page.status_code == 200, address
        assert page.resolver_match.view_name != "sign-in", address
        assert not re.search(rb"\b987[,.]?00", page.content), address
