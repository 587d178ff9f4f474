"""Choosing how many sit at a table, and what its places are worth."""

import pytest
from django.urls import reverse

from tests.tournaments.days import FINAL, LAN, declined, new, publish, rotation
from tournaments.models import Tournament
from tournaments.organising.setup import change_tournament

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("size", "points"), [(2, [1, 0]), (3, [2, 1, 0]), (4, [3, 2, 1, 0])])
def test_points_that_nobody_chose_follow_the_size(size, points):
    tournament = new(0, table_size=2)
    change_tournament(tournament=tournament, table_size=size, **LAN)
    assert tournament.place_points == points


@pytest.mark.parametrize("points", [[3, 0], [5, 2, 1, 0]])
def test_points_are_for_the_table_or_for_four(points):
    assert new(0, table_size=2, place_points=points).place_points == points


@pytest.mark.parametrize(
    "change", [{"table_size": 1}, {"table_size": 5}, {"table_size": 3}, {"place_points": [2, 1, 0]}]
)
def test_a_size_and_points_that_do_not_fit_are_refused(change):
    tournament = new(0, table_size=2, place_points=[3, 0])
    assert declined(change_tournament, tournament=tournament, **change).code == "invalid"


def test_the_settings_page_changes_the_size_and_the_points_and_final_follow(organiser):
    url = reverse("tournament-settings", args=[(tournament := new(0, rotation(), FINAL)).pk])
    sent = {field.name: field.value() for field in organiser.get(url).context["form"]}
    organiser.post(url, {name: value for name, value in sent.items() if value} | {"table_size": 2})
    tournament.refresh_from_db()
    assert (tournament.place_points, tournament.stages.last().cut) == ([1, 0], 2)


def test_the_size_is_fixed_once_a_round_is_published():
    publish(tournament := new(4))
    assert declined(change_tournament, tournament=tournament, table_size=2).code == "started"


def test_the_api_takes_a_size_and_hidden_standings_but_not_what_it_follows(api):
    body = {"name": "Duel", "stages": [{"kind": "swiss", "games": 1}], "follows": new(0).pk}
    api.post("/api/v1/tournaments/", body | {"table_size": 2, "standings_hidden": True})
    made = Tournament.objects.get(name="Duel")
    assert (made.table_size, made.standings_hidden, made.follows) == (2, True, None)


def test_a_final_that_names_no_cut_fills_its_table(api):
    stages = [{"kind": "knockout", "games": 1}, {"kind": "final", "games": 1}]
    made = api.post("/api/v1/tournaments/", {"name": "Duel", "stages": stages, "table_size": 2})
    assert [stage["cut"] for stage in made.json()["stages"]] == [None, 2]


def test_a_new_tournament_can_be_a_bracket(organiser):
    url = reverse("new-tournament")
    sent = {field.name: field.value() for field in organiser.get(url).context["form"]}
    chosen = {"kind": "knockout", "table_size": 2, "names": "An\nBình\nChi"}
    organiser.post(url, {name: value for name, value in sent.items() if value} | chosen)
    made = Tournament.objects.get()
    assert list(made.stages.values_list("kind", "cut")) == [("knockout", None), ("final", 2)]
    assert made.rounds.get().seats.filter(bye=True).count() == 1
