"""A player's results, added up as the deal and the play."""

import pytest
from django.urls import reverse

from engine.events import Tag
from tests.club import correct, record, start
from tests.engine.games_with_slips import MISSED_WIN, WON_ANYWAY
from tests.tournaments.analysis.reviewing import TWO, shown, work
from tournaments.analysis import backlog
from tournaments.analysis.splits import DealAndPlay, Part, of_player
from tournaments.models import Player, Review
from tournaments.players.adding import private_link
from tournaments.profiles.anonymising import anonymise_player
from tournaments.profiles.merging import merge_players
from tournaments.sessions.details import set_aside


@pytest.fixture
def an(session, still):
    """Has lost one reviewed game and won another."""
    start(*WON_ANYWAY, players=TWO)
    work()
    return Player.objects.get(name="An")


def test_two_equal_results_prove_nothing():
    assert not DealAndPlay.of([(0, -1.5, 4)] * 2).play.is_clear


def test_a_few_deals_are_taken_to_vary_less_than_a_few_results():
    four = DealAndPlay.of([(0.1, 0.4, 4)] * 4)
    assert (four.deal.margin, four.play.margin) == pytest.approx((0.49, 1.078))


def test_one_last_place_at_a_table_of_eight_proves_nothing():
    assert not DealAndPlay.of([(0, -3.5, 8)]).play.is_clear


def test_the_interval_of_a_few_games_goes_by_the_size_of_their_tables(an):
    # A result at a table of two is half a point above or below par.
    assert of_player(an).result.margin == pytest.approx(1.96 * 0.5 / 2**0.5)


def test_the_interval_of_many_games_is_students():
    many = Part.of([0.0, 2.0] * 50, usual_spread=1.1)
    assert (many.total, many.low, many.high) == pytest.approx((100, 0.8, 1.2), abs=0.001)


def test_the_parts_add_up_to_the_results(an, api):
    split = api.get(f"/api/v1/players/{an.pk}/reviews/").json()["split"]
    assert (split["games"], split["result"]["total"]) == (2, pytest.approx(0))
    assert split["deal"]["total"] == pytest.approx(-split["play"]["total"])
    assert split["play"]["low"] < split["play"]["per_game"] < split["play"]["high"]


def test_officials_and_the_player_see_them_with_the_number_of_games(an, referee, outsider):
    own = outsider.get(f"{private_link(an)}figures/")
    for page in (own, referee.get(reverse("player", args=[an.pk]))):
        assert "2 reviewed games" in page.text
        assert "the play cannot be told from the average" in page.text


def test_a_player_has_all_their_games_reviewed_with_one_tap(session, outsider, still):
    an = Player.objects.get(name="An")
    assert "Review 1 game<" in outsider.get(f"{private_link(an)}figures/").text
    asked = outsider.post(f"{private_link(an)}review/", follow=True)
    assert "1 game is waiting" in asked.text
    assert Review.objects.get().wanted == Review.Wanted.WITH_OTHERS


def test_they_are_added_up_without_reading_a_game(an, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(backlog, "digest_of", None)
    with django_assert_num_queries(2):
        assert of_player(an).games == 2


def test_a_corrected_game_drops_out_at_once_and_comes_back(an, session):
    correct(session, 1, tags=(Tag("Rules", "thirteen"),))
    assert of_player(an).games == 1
    work()
    assert of_player(an).games == 2


def test_a_session_counts_only_while_it_is_not_set_aside(an, session):
    for aside, games in [(True, 1), (False, 2)]:
        set_aside(session=session, aside=aside, author="lan")
        assert of_player(an).games == games


def test_they_survive_merging_and_anonymising(an):
    start(*(line.replace("An:", "Ân Lê:") for line in MISSED_WIN), players=("Ân Lê", "Bình"))
    work()
    merge_players(keep=an, duplicate=Player.objects.get(name="Ân Lê"), author="lan")
    merged = of_player(an)
    anonymise_player(player=an, author="lan")
    assert (merged.games, of_player(an)) == (3, merged)
    assert "An" not in str(list(Review.objects.values_list("result")))


def test_merging_two_players_of_one_session_keeps_every_review_and_split(session, referee, still):
    as_le = (line.replace("An:", "Ân Lê:") for line in MISSED_WIN)
    record(session, "Game", "Seats Ân Lê, Chi")
    record(session, *(line.replace("Bình:", "Chi:") for line in as_le))
    work()
    an, le = (Player.objects.get(name=name) for name in ("An", "Ân Lê"))
    assert (of_player(an).games, of_player(le).games) == (1, 1)
    merge_players(keep=an, duplicate=le, author="lan")
    work()
    assert (of_player(an).games, of_player(an).result.total) == (2, pytest.approx(-1))
    for number in (1, 2):
        mark = shown(referee, session, number)["review"]["marks"][-1]
        assert mark["played"]["text"] == "An plays 4♥."
    assert "Ân Lê" not in referee.get(reverse("reviews", args=[session.pk])).text
