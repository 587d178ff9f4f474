"""Each event's weight, and the games that a club night needs."""

from decimal import Decimal

import pytest

from tests.club import record
from tests.tournaments.figures import night, player, tournament, words
from tournaments.models import Action, Season
from tournaments.seasons.planning import weigh_event
from tournaments.seasons.points import standings
from tournaments.seasons.table import season_table

MARCH = {"name": "Spring", "first_day": "2026-03-01", "last_day": "2026-03-31"}
CUP = {"An": {"place": 1}, "Bình": {"place": 2}}


def totals(season):
    season.refresh_from_db()
    return {player.name: str(standing.points) for player, standing in season_table(season).rows}


def test_the_best_results_are_those_with_the_most_points_once_weighted():
    won, lost = {1: 1, 2: 0}, {1: 0, 2: 1}
    own = next(s for s in standings([won, lost], 1, [Decimal(1), Decimal(3)]) if s.player == 1)
    assert (own.points, own.counted) == (Decimal("99.9"), {1})


def test_a_weight_multiplies_the_points_and_the_page_shows_the_sum(organiser, spring):
    address = f"/seasons/{spring.pk}/tournaments/{tournament(CUP).pk}/"
    for _click in range(2):
        page = organiser.post(address, {"weight": "2,5"}, follow=True)
    assert "An 166.8 66.7 × 2.5" in words(page)
    assert Action.objects.filter(phrase__startswith="Gave").count() == 1
    night("Bình, An", day=2)
    results = words(organiser.get(f"/seasons/{spring.pk}/players/{player('An').pk}/"))
    assert "1 of 2 166.8 66.7 × 2.5 Total 200.1" in results
    organiser.post(address, {"weight": "1"})
    assert totals(spring) == {"An": "100.0", "Bình": "100.0"}
    assert not spring.weights.exists()


def test_a_weight_out_of_range_is_refused_and_stays_in_its_field(organiser, referee, spring):
    address = f"/seasons/{spring.pk}/sessions/{night('An, Bình').pk}/"
    for typed in ("0", "-1", "10.5", "0.125", "2k", "NaN", "heavy"):
        page = organiser.post(address, {"weight": typed})
        assert "A weight is a number from 0.1 to 10" in words(page)
        assert f'value="{typed}"' in page.text
    assert referee.post(address, {"weight": "2"}).status_code == 403
    assert not spring.weights.exists()


def test_a_stale_page_does_not_undo_a_weight(organiser, spring):
    cup = tournament(CUP)
    weigh_event(season=spring, event=cup, weight=3, author="khoa")
    sent = {"weight": "1", "shown": '{"weight": "1"}'}
    assert organiser.post(f"/seasons/{spring.pk}/tournaments/{cup.pk}/", sent).status_code == 200
    assert spring.weights.get().weight == 3


def test_the_form_proposes_a_minimum_that_one_game_at_a_side_table_misses(organiser):
    proposed = organiser.get("/seasons/new/").context["form"]["minimum_games"].value()
    organiser.post("/seasons/new/", MARCH | {"minimum_games": proposed})
    season = Season.objects.get()
    night("An, Bình, Chi, Dũng")
    assert totals(season) == {}
    why = "Fewer than two players played 5 games."
    assert why in words(organiser.get(f"/seasons/{season.pk}/events/"))
    assert why in words(organiser.get(f"/seasons/{season.pk}/players/{player('An').pk}/"))


def test_whoever_drops_in_is_not_placed_and_is_told_why(organiser, spring):
    organiser.post(f"/seasons/{spring.pk}/edit/", MARCH | {"minimum_games": 2})
    session = night("An, Bình", "An, Bình")
    record(session, "Game", "Seats An, Bình, Chi", "Result Chi, An, Bình")
    assert totals(spring) == {"An": "66.7", "Bình": "33.3"}
    page = organiser.get(f"/seasons/{spring.pk}/sessions/{session.pk}/")
    assert "Played fewer than 2 games Chi · 1 game" in words(page)
    page = organiser.get(f"/seasons/{spring.pk}/players/{player('Chi').pk}/")
    assert "Played fewer than 2 games." in words(page)


def test_the_results_export_adds_up_to_the_table(organiser, spring):
    organiser.post(f"/seasons/{spring.pk}/edit/", MARCH | {"best": 1})
    weigh_event(season=spring, event=tournament(CUP), weight=2, author="lan")
    night("An, Bình", day=2, name="Monday")
    lines = organiser.get(f"/seasons/{spring.pk}/events/?export=csv").text.splitlines()
    assert lines[1:3] == [
        "An,2026-03-02,Monday,1,2,66.7,1,66.7,0.0",
        "An,2026-03-01,Tết Cup,1,2,66.7,2,133.4,133.4",
    ]


@pytest.fixture
def call(api, spring):
    def call(path="", body=None, method="post"):
        address = f"/api/v1/seasons/{spring.pk}/{path}"
        return getattr(api, method)(address, body, format="json") if body else api.get(address)

    return call


def test_the_api_weighs_an_event_and_says_why_another_does_not_count(call):
    cup, _short = tournament(CUP), night("An, Bình", day=2)
    call("", MARCH | {"minimum_games": 3, "shared": True}, "put")
    assert call("events/", {"kind": "tournament", "id": cup.pk, "weight": 1.5}).status_code == 204
    weighed, short = call("events/").json()["results"]
    assert (weighed["weight"], weighed["why_not"]) == ("1.5", None)
    assert short["why_not"] == "too_few_games"
    assert short["too_few_games"] == {str(player(name).pk): 1 for name in CUP}
    [result] = call("standings/").json()["results"][0]["results"]
    assert (result["players"], result["place_points"], result["points"]) == (2, "66.7", "100")
    assert "Tết Cup,1,2,66.7,1.5,100.0" in call("results-spreadsheet/").text


def test_a_new_season_counts_every_night_unless_it_is_given_a_minimum(organiser, api):
    night("An, Bình")
    api.post("/api/v1/seasons/", MARCH, format="json")
    organiser.post("/seasons/new/", MARCH | {"minimum_games": ""})
    assert [totals(season)["An"] for season in Season.objects.all()] == ["66.7", "66.7"]


def test_a_call_that_leaves_out_the_newer_fields_changes_none_of_them(call):
    cup = {"kind": "tournament", "id": tournament(CUP).pk}
    call("", MARCH | {"minimum_games": 3, "shared": True}, "put")
    call("events/", cup | {"weight": 2})
    season = call("", MARCH, "put").json()
    call("events/", cup | {"left_out": False})
    assert (season["minimum_games"], season["shared"]) == (3, True)
    assert call("events/").json()["results"][0]["weight"] == "2"


def test_a_refused_call_changes_nothing(call):
    cup = {"kind": "tournament", "id": tournament(CUP).pk}
    assert call("events/", cup).status_code == 400
    refused = call("events/", cup | {"left_out": True, "weight": 0})
    assert refused.json()["error"]["code"] == "bad_weight"
    assert call("events/").json()["results"][0]["why_not"] is None
