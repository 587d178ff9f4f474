"""Lists come in one order, whichever way the database finds their rows."""

from datetime import date

import pytest
from django.db import connection

from tests.club import RESULT, start
from tests.tournaments import days
from tests.tournaments.days import LAN
from tournaments.entries.entering import keep_apart
from tournaments.entries.lineups import withdraw
from tournaments.entries.teams import set_teams, team_names
from tournaments.models import Player, Season
from tournaments.players.adding import add_player
from tournaments.players.deleting import why_kept
from tournaments.rounds.constraints import constraints_of
from tournaments.seasons.table import current_season
from tournaments.sharing.results import of_session
from tournaments.standings.records import record_of
from tournaments.standings.results import results_of
from tournaments.tables.board import state_of

ALIKE = ["Hùng", "Hưng", "Hung"]
"""In English they sort as one name."""


@pytest.fixture(autouse=True, params=["OFF", "ON"])
def _either_way(request, db):
    """SQLite finds rows as they were added, unless told otherwise. PostgreSQL promises no order."""
    sqlite = connection.vendor == "sqlite"
    if sqlite:
        connection.cursor().execute(f"PRAGMA reverse_unordered_selects = {request.param}")
    yield
    if sqlite:
        connection.cursor().execute("PRAGMA reverse_unordered_selects = OFF")


@pytest.fixture
def cup():
    tournament = days.new(0)
    for name in ALIKE:
        add_player(name=name)
    days.enter(tournament, *reversed(ALIKE))
    return tournament


def test_pages_of_entries_whose_names_sort_alike_have_each_once(cup, api, organiser):
    address = f"/api/v1/tournaments/{cup.pk}/entries/"
    pages = [api.get(address, {"page_size": 1, "page": n}).json() for n in (1, 2, 3)]
    assert [page["results"][0]["player"]["name"] for page in pages] == ALIKE
    listed = organiser.get(f"/tournaments/{cup.pk}/players/").context["page"]
    assert list(map(str, listed)) == ALIKE


def test_level_players_whose_names_sort_alike_are_shared_in_one_order():
    night = start("Scores Hùng -1, Hưng -1, Hung -1, An 3", players=(*ALIKE, "An"))
    assert [row.name for row in of_session(night).rows] == ["An", *ALIKE]


def test_those_whom_a_player_is_kept_from_are_listed_by_name(cup, organiser):
    (an,) = days.enter(cup, "An")
    for name in ("Hưng", "Hung", "Hùng"):
        keep_apart(entry=an, other=days.entry(cup, name), **LAN)
    assert list(map(str, organiser.get(an.get_absolute_url()).context["kept_from"])) == ALIKE


def test_a_player_who_has_left_is_listed_before_those_still_at_the_table():
    cup = days.new(4, days.rotation(games=2))
    table = days.publish(cup).tables.get()
    first, second, leaver, last = days.seated(table)
    days.play_table(table)
    withdraw(entry=days.entry(cup, leaver), **LAN)
    order = [leaver, first, second, last]
    assert [str(seat.entry) for seat in state_of(table).every_seat] == order
    (played,) = record_of(days.entry(cup, last), results_of(cup)).rounds
    assert list(map(str, played.others)) == order[:3]


def test_teams_come_in_one_order_to_a_form_and_to_a_draw(cup):
    teams = dict(zip(Player.objects.all(), ["Đỏ", "Do", "Đô"], strict=True))
    set_teams(tournament=cup, teams=teams, **LAN)
    assert team_names(cup) == ["Do", "Đô", "Đỏ"]
    assert list(constraints_of(cup).teams.values()) == ["Đô", "Do", "Đỏ"]


def test_a_games_findings_are_listed_in_one_order(api):
    game = start(RESULT).log.last_game()
    for code in ("wrong_dealer", "out_of_turn", "short_tribute"):
        game.findings.create(code=code)
    (found,) = api.get("/api/v1/games/").json()["results"]
    assert found["findings"] == ["out_of_turn", "short_tribute", "wrong_dealer"]


def test_a_player_with_two_seats_is_told_of_the_first():
    start(name="Monday")
    start(name="Tuesday")
    assert "“Monday”" in why_kept(Player.objects.get(name="An"))


def test_of_two_seasons_to_come_on_one_day_the_earlier_planned_is_current():
    dates = {"first_day": date(2999, 1, 1), "last_day": date(2999, 12, 31)}
    first, _second = (Season.objects.create(name=name, **dates) for name in "AB")
    first.save()  # PostgreSQL now finds it last.
    assert current_season(Season.objects.all()) == first
