"""What a player's open page is sent while their round is played."""

import html
import re

import pytest

from tests.club import record, start
from tests.tournaments import days
from tournaments.players.adding import private_link
from tournaments.players.identities import rename_player
from tournaments.rounds.transitions import end_round
from tournaments.sessions.closing import close_session
from tournaments.standings.records import results_at

pytestmark = pytest.mark.django_db

KEPT = 'id="other-tables" hx-preserve'


@pytest.fixture
def second_round():
    days.play_round(tournament := days.new(4, days.rotation(rounds=2, games=2)))
    return days.publish(tournament)


def listed(page):
    return [session.table.round.number for session in page.context["page"]]


def opened(client, round):
    return client.get(private_link(days.entry(round.tournament, "P01").player))


def polled(client, page):
    return client.get(html.unescape(re.search(r'hx-get="([^"]+)"', page.text)[1]))


def test_the_list_of_tables_is_kept_through_a_round_and_then_has_its_table(client, second_round):
    page = opened(client, second_round)
    assert (listed(page), KEPT in page.text) == ([1], False)

    days.play(second_round)
    news = polled(client, page)
    assert ["P01&nbsp;" in news.text, KEPT in news.text] == [True, True]
    assert "Your tables" not in news.text

    end_round(round=second_round, **days.LAN)
    assert listed(polled(client, news)) == [2, 1]


def test_the_list_follows_a_table_mates_new_name(client, second_round):
    page, mate = opened(client, second_round), days.entry(second_round.tournament, "P02").player
    rename_player(player=mate, name="Mai", note="", **days.LAN)
    news = polled(client, page)
    assert ("Your tables" in news.text, "P02" in news.text) == (True, False)


@pytest.mark.parametrize(
    "change",
    [
        lambda night: record(night, "Result P01, An"),
        lambda night: close_session(session=night, **days.LAN),
    ],
)
def test_a_club_night_in_the_list_is_put_right_with_the_next_result(client, second_round, change):
    night = start(players=["P01", "An"])
    page = opened(client, second_round)
    change(night)
    days.play(second_round)
    assert "Your tables" in polled(client, page).text


def test_a_tables_results_have_the_winner_first_and_say_which_game_is_void(second_round):
    table = second_round.tables.get()
    days.key(table, 'Void "Misdeal"\nResult P03, P01, P04, P02')
    void, played = results_at(table.session)
    assert (void.number, void.void, played.number, played.void) == (1, True, 2, False)
    assert played.payouts == [("P03", 1), ("P01", 1), ("P04", 1), ("P02", -3)]
