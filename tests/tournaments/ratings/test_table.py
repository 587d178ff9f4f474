import re
from random import Random

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.tournaments import days
from tests.tournaments.figures import night, player, words
from tournaments.accounts.club import share_ratings
from tournaments.models import Player, Rating, Tournament
from tournaments.players.adding import private_link
from tournaments.ratings.skill import ENOUGH_GAMES, START, Skill, rate
from tournaments.ratings.upkeep import catch_up


def shuffled(games):
    random, skills = Random(1), {}
    rate(skills, (dict(enumerate(random.sample([1, 2, 3, 4], 4))) for _ in range(games)))
    return list(skills.values())


def test_two_hundred_shuffled_results_leave_four_players_average_and_surer():
    skills = shuffled(200)
    assert all(abs(skill.rating - START) < skill.margin < Skill().margin / 2 for skill in skills)
    assert sum(skill.rating for skill in skills) == pytest.approx(4 * START, abs=20)


def test_a_good_evening_ranks_above_a_year_of_turning_up():
    random, skills = Random(1), {}
    orders = ([0, *random.sample([1, 2, 3], 3)] for _ in range(10))
    rate(skills, ({player: place for place, player in enumerate(order, 1)} for order in orders))
    assert skills[0].rating > max(skill.rating for skill in shuffled(200))


@pytest.fixture
def club(db):
    night(*["An, Bình", "Bình, An", "An, Bình", "An, Bình"] * (ENOUGH_GAMES // 4))
    night(*["Chi, Dũng"] * (ENOUGH_GAMES - 1))
    catch_up()


def test_those_with_too_few_games_are_listed_apart_with_no_place(club, organiser):
    ranked, apart = words(organiser.get("/ratings/")).split("Too few games to rank")
    assert re.search(r"1 An 20 \S+ \S+–\S+ 2 Bình 20 ", ranked)
    assert re.search(r"Rating Chi 19 \S+ \S+–\S+ Dũng 19 ", apart)
    assert "number 1 in the club" in words(organiser.get(f"/players/{player('An').pk}/"))
    assert "too few games" in words(organiser.get(f"/players/{player('Chi').pk}/"))


def test_a_page_reads_only_its_own_ratings_and_goes_on_from_the_page_before(organiser):
    for n in range(1, 55):
        games = ENOUGH_GAMES - (n <= 2)
        made = Player.objects.create(name=f"Player {n}", spelling=f"player {n}")
        Rating.objects.create(player=made.pk, mu=25, sigma=1, games=games, value=900 - n)
    with CaptureQueriesContext(connection) as queries:
        ranked, apart = words(organiser.get("/ratings/?page=2")).split("Too few games to rank")
    assert re.findall(r"(\d+) Player (\d+)", ranked) == [("51", "53"), ("52", "54")]
    assert re.findall(r"Player (\d+)", apart) == ["1", "2"]
    assert ["LIMIT 4 " in query["sql"] for query in queries if "RANK()" in query["sql"]] == [True]


def test_the_api_places_everybody_unless_it_is_asked_for_one_list(club, api):
    def listed(query=""):
        rows = api.get(f"/api/v1/ratings/{query}").json()["results"]
        assert all(row["low"] < row["rating"] < row["high"] for row in rows)
        return [(row["place"], row["player"]["name"], row["provisional"]) for row in rows]

    assert [name for _, name, _ in listed()] == ["Chi", "An", "Bình", "Dũng"]
    assert listed("?provisional=false") == [(1, "An", False), (2, "Bình", False)]
    assert listed("?provisional=true") == [(1, "Chi", True), (2, "Dũng", True)]


def test_a_member_finds_their_own_row_and_no_link_to_anybodys_account(club):
    phone = Client()
    phone.get(private_link(player("Bình")))
    page = phone.get("/ratings/")
    assert "2 Bình You 20" in words(page)
    assert "/players/" not in page.text


def test_shared_ratings_are_kept_back_while_standings_are(club, outsider, referee):
    share_ratings(shared=True, author="lan")
    days.publish(days.new(4, standings_hidden=True))
    assert "Bình" not in words(outsider.get("/ratings/"))
    assert "Bình" in words(referee.get("/ratings/"))
    Tournament.objects.update(standings_hidden=False)
    assert "Bình" in words(outsider.get("/ratings/"))
