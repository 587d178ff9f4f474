"""Standings that are kept for the prize-giving."""

import re
from html import unescape

import pytest
from django.urls import reverse

from tests.club import start
from tests.tournaments import days
from tests.tournaments.days import LAN, entry, new, rotation
from tournaments.common import versions
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.players.adding import private_link

pytestmark = pytest.mark.django_db

HIDDEN = "The standings are hidden until the prize-giving."
TOTAL, PRIZE = "74", "613"
"""The leader's, and found on a page for no other reason."""


@pytest.fixture
def cup():
    """P01 has won both rounds, and the second has not been ended."""
    options = {"place_points": [37, 2, 1, 0], "prizes": [PRIZE], "shared": True}
    cup = new(4, rotation(2), standings_hidden=True, **options)
    days.play_round(cup)
    days.play(days.publish(cup))
    return cup


def words(response):
    return unescape(re.sub(r"<script.*?</script>|<[^>]*>", " ", response.text, flags=re.S))


def gives_away(response):
    return re.findall(rf"\b(?:{TOTAL}|{PRIZE}|Place 1)\b", words(response))


def poll_of(response):
    return unescape(re.search(r'hx-get="([^"]*)"', response.text)[1])


def pages(cup):
    leader = entry(cup, "P01")
    shared = [reverse(name, args=[cup.pk]) for name in ("tournament", "screen", "standings")]
    return [*shared, leader.get_absolute_url(), private_link(leader.player)]


def show(cup, client):
    return client.post(reverse("show-standings", args=[cup.pk]))


@pytest.mark.parametrize("finished", [False, True])
def test_no_page_has_a_total_a_place_or_a_prize_until_they_are_shown(
    cup, outsider, organiser, finished
):
    if finished:
        finish_tournament(tournament=cup, **LAN)
    for page in pages(cup):
        response = outsider.get(page)
        assert (HIDDEN in response.text, gives_away(response)) == (True, []), page
    show(cup, organiser)
    for page in pages(cup):
        response = outsider.get(page)
        assert (HIDDEN in response.text, TOTAL in gives_away(response)) == (False, True), page


def test_a_players_own_figures_have_no_prize_or_rating_meanwhile(cup, outsider, organiser):
    finish_tournament(tournament=cup, **LAN)
    player = entry(cup, "P01").player
    outsider.get(private_link(player))
    page = reverse("own-figures", args=[player.secret])
    assert PRIZE not in words(outsider.get(page))
    assert outsider.get(page).context["profile"].rated is None
    assert PRIZE in words(organiser.get(reverse("player", args=[player.pk])))
    show(cup, organiser)
    assert PRIZE in words(outsider.get(page))


@pytest.mark.parametrize("file", ["standings-csv", "standings-xlsx", "tournament-games"])
def test_only_officials_get_the_files(cup, outsider, referee, file):
    address = reverse(file, args=[cup.pk])
    assert (outsider.get(address).status_code, referee.get(address).status_code) == (403, 200)


def test_a_finished_table_stays_in_seat_order_even_once_an_official_has_seen_its_scores(
    cup, outsider, referee
):
    for page in (cup.get_absolute_url(), cup.rounds.last().get_absolute_url()):
        assert "37" in words(referee.get(page)).split()
        assert outsider.get(page).text.count("data-seat=") == 4


def test_a_player_sees_their_own_games_and_not_anothers(cup, outsider):
    leader = entry(cup, "P01")
    assert "37" in words(outsider.get(private_link(leader.player))).split()
    assert "37" not in words(outsider.get(leader.get_absolute_url())).split()


def test_officials_see_them_and_are_told_but_not_on_the_big_screen(cup, referee):
    today, screen, standings, *_ = map(referee.get, pages(cup))
    for response in (today, standings):
        assert TOTAL in gives_away(response)
        assert "Only officials see them." in response.text
        assert "Show the standings" not in response.text
    assert gives_away(screen) == []


def test_an_officials_poll_is_never_shared_with_the_hall(cup, outsider, organiser):
    poll = poll_of(outsider.get(cup.get_absolute_url()))
    change_tournament(tournament=cup, name="News", **LAN)
    own = organiser.get(poll, follow=True)
    assert TOTAL in gives_away(own)
    assert versions.AUDIENCE_HEADER not in own
    shared = outsider.get(poll)
    assert versions.AUDIENCE_HEADER in shared
    assert gives_away(shared) == []


def test_open_pages_follow_as_soon_as_the_organiser_shows_them(cup, outsider, organiser):
    polls = [poll_of(outsider.get(page)) for page in pages(cup)]
    assert {outsider.get(poll).status_code for poll in polls} == {204}
    assert "Show the standings" in organiser.get(cup.get_absolute_url()).text
    show(cup, organiser)
    for news in map(outsider.get, polls):
        assert news.get("HX-Refresh") or TOTAL in gives_away(news)


def test_the_server_holds_a_poll_only_while_they_are_hidden(cup, organiser):
    hidden = versions.of_hiding(cup)
    read = versions.reader_of([versions.subject_of(hidden)])
    assert read() == {hidden}
    show(cup, organiser)
    assert hidden not in read()


def test_a_page_that_was_begun_before_they_were_shown_has_them(cup, organiser):
    show(cup, organiser)
    assert cup.standings_hidden
    versions.catch_up(cup)
    assert not cup.standings_hidden


def test_only_an_organiser_shows_them_and_a_second_tap_does_nothing(cup, referee, organiser):
    assert show(cup, referee).status_code == 403
    assert [show(cup, organiser).status_code for _ in range(2)] == [302, 302]
    cup.refresh_from_db()
    assert not cup.standings_hidden


def test_finding_games_leaves_its_tables_out_for_all_but_officials(cup, outsider, organiser):
    def found(client):
        return client.get(reverse("games")).context["page"].paginator.count

    start("Result An, Chi", players=["An", "Chi"], shared=True)
    assert (found(outsider), found(organiser)) == (1, 3)
    show(cup, organiser)
    assert found(outsider) == 3
