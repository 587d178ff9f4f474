"""What a player's open page is sent while their round is played."""

import pytest

from tests.tournaments import days
from tournaments.players.adding import private_link
from tournaments.rounds.transitions import end_round
from tournaments.standings.records import results_at

pytestmark = pytest.mark.django_db


@pytest.fixture
def second_round():
    days.play_round(tournament := days.new(4, days.rotation(rounds=2, games=2)))
    return days.publish(tournament)


def listed(page):
    return [session.table.round.number for session in page.context["page"]]


def test_the_list_of_tables_is_sent_again_only_when_the_round_ends(client, second_round):
    link = private_link(days.entry(second_round.tournament, "P01").player)
    page = client.get(link)
    assert (listed(page), 'id="other-tables" hx-preserve' in page.text) == ([1], False)

    days.play(second_round)
    news = client.get(link, {"version": page.context["version"]})
    assert "P01&nbsp;" in news.text
    assert ('id="other-tables" hx-preserve' in news.text, "Your tables" in news.text) == (
        True,
        False,
    )

    end_round(round=second_round, **days.LAN)
    assert listed(client.get(link, {"version": news.context["version"]})) == [2, 1]


def test_a_tables_results_have_the_winner_first_and_say_which_game_is_void(second_round):
    table = second_round.tables.get()
    days.key(table, 'Void "Misdeal"\nResult P03, P01, P04, P02')
    void, played = results_at(table.session)
    assert (void.number, void.void, played.number, played.void) == (1, True, 2, False)
    assert played.payouts == [("P03", 1), ("P01", 1), ("P04", 1), ("P02", -3)]
