"""Finding games by player, date, rules, finding and what happened."""

from datetime import date

import pytest

from tests.club import RESULT, start
from tournaments.models import Player

BOMB = ("An: 3S", "Bình: 2H", "Chi: 8S 8C 8D 8H", RESULT)


@pytest.fixture
def _club(db):
    start(*BOMB, name="bomb", date=date(2026, 1, 1), shared=True)
    start("Chi: wins instantly", name="instant", rules="southern", date=date(2026, 2, 1))
    start(RESULT, "An: chops Chi for red 2", name="chop", rules="southern", date=date(2026, 2, 2))
    dealt = ('Void "x"', "Game", "Result Hà, An", "Game", "Hà: deals", "Result Hà, An")
    start(*dealt, "Game", "Hà: deals", name="two", players=("An", "Hà"), date=date(2026, 3, 1))


def found(client, **query):
    page = client.get("/games/", query).context["page"]
    return [f"{game.log.session} {game.number}" for game in page]


@pytest.mark.usefixtures("_club")
def test_each_filter_finds_its_games_among_those_that_are_over(organiser):
    ha = Player.objects.get(name="Hà").pk
    assert found(organiser, player=ha) == ["two 3", "two 2", "two 1"]
    assert found(organiser, since="2026-02-01", until="2026-02-01") == ["instant 1"]
    assert found(organiser, rules="southern") == ["chop 1", "instant 1"]
    assert found(organiser, finding="wrong_dealer") == ["two 3"]
    assert found(organiser, happened="bomb") == ["chop 1", "bomb 1"]
    assert found(organiser, happened="instant_win") == ["instant 1"]
    assert found(organiser, happened="void") == ["two 1"]
    assert found(organiser, happened="bomb", player=ha) == []


@pytest.mark.usefixtures("_club")
def test_an_outsider_finds_only_shared_games_and_their_players(outsider):
    assert found(outsider) == ["bomb 1"]
    assert "Hà" not in outsider.get("/games/").text


def test_a_date_that_cannot_be_read_is_pointed_out(organiser):
    assert "“soon” is not a date" in organiser.get("/games/", {"since": "soon"}).text


def test_more_games_take_no_more_queries(organiser, django_assert_max_num_queries):
    start(RESULT)
    with django_assert_max_num_queries(20) as few:
        organiser.get("/games/")
    start(RESULT, *("Game", RESULT) * 5)
    with django_assert_max_num_queries(len(few)):
        assert len(found(organiser)) == 7
