"""Nothing is earned or owed without playing, and money that was counted stays as it was."""

from datetime import date
from decimal import Decimal

import pytest
from django.urls import reverse

from tests.club import correct, event
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, declined, entry, new, prizes, rotation
from tournaments.entries.lineups import withdraw
from tournaments.models import Tournament
from tournaments.money.ledger import balances
from tournaments.money.payments import mark_paid
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.rounds.transitions import end_round
from tournaments.seasons.planning import plan_season
from tournaments.seasons.table import SeasonTable
from tournaments.standings.awards import awards_are_right
from tournaments.tables.board import board

pytestmark = pytest.mark.django_db


def finish(tournament):
    finish_tournament(tournament=tournament, **LAN)
    assert awards_are_right(tournament)


def test_a_late_entrant_with_no_game_has_no_place_prize_fee_or_season_points(api):
    tournament = new(
        2, rotation(1), scoring="payouts", entry_fee="10", prizes=["50%", "30%", "20%"]
    )
    days.play_round(tournament)
    [late] = days.enter(tournament, "Late")
    finish(tournament)
    late.refresh_from_db()
    assert (late.place, late.fee, prizes(tournament)) == (None, 0, {"P01": 10, "P02": 6})
    rows = api.get(f"/api/v1/tournaments/{tournament.pk}/standings/").json()["results"]
    assert [(row["name"], row["place"]) for row in rows] == [("P01", 1), ("P02", 2), ("Late", None)]
    season = plan_season(name="All", first_day=date.min, last_day=date.max, **LAN)
    assert [str(row.player) for row in SeasonTable(season).rows] == ["P01", "P02"]


def test_a_table_that_never_played_shares_no_prize():
    tournament = new(8, rotation(1), scoring="payouts", prizes=["1"] * 8)
    round = days.publish(tournament)
    days.play_table(round.tables.first())
    end_round(round=round, early=True, **LAN)
    finish(tournament)
    assert set(prizes(tournament)) == set(days.seating(round)[0])


def test_a_final_that_was_never_played_leaves_the_order_as_it_was():
    tournament = new(4, rotation(1), FINAL, prizes=["10", "5"])
    days.play_round(tournament)
    end_round(round=days.publish(tournament), early=True, **LAN)
    finish(tournament)
    assert prizes(tournament) == {"P01": 10, "P02": 5}


def test_sitting_out_after_a_cut_passes_nobody_before_a_game_is_played():
    tournament = new(8, rotation(1), rotation(1, cut=5))
    days.play_round(tournament)
    before = days.places(tournament)
    [resting] = board(days.publish(tournament)).sitting_out
    assert days.places(tournament)[str(resting.entry)] == before[str(resting.entry)]


def test_a_finalist_who_leaves_before_any_game_has_not_lost_their_place():
    tournament = new(8, rotation(1), FINAL)
    days.play_round(tournament)
    before = days.places(tournament)
    days.publish(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    assert days.places(tournament) == before


def test_no_game_no_place_in_a_cut(organiser):
    tournament = new(3, rotation(1), FINAL)
    days.play_round(tournament)
    days.enter(tournament, "Late")
    assert sorted(days.seating(days.draw(tournament))[0]) == days.names(3)
    assert "having had no game: Late" in organiser.get(tournament.get_absolute_url()).text


def test_one_who_sat_out_and_left_pays_no_fee():
    tournament = new(5, entry_fee="10")
    [resting] = board(days.play_round(tournament)).sitting_out
    withdraw(entry=resting.entry, **LAN)
    assert balances("")[None] == 40


def test_a_leaver_at_a_paper_table_owes_the_fee_once_their_game_is_keyed_in():
    tournament = new(4, rotation(games=2), entry_fee="10")
    table = days.publish(tournament).tables.get()
    withdraw(entry=entry(tournament, "P01"), from_game=2, **LAN)
    days.key(table, "1234")
    assert (entry(tournament, "P01").fee, awards_are_right(tournament)) == (10, True)


@pytest.fixture
def leader_left():
    tournament = new(4, rotation(1), prizes=["10", "5"])
    days.play_round(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    return tournament


def test_a_leaver_keeps_their_score_and_place_and_takes_a_prize_only_by_the_setting(leader_left):
    finish(leader_left)
    assert (days.scores(leader_left)["P01"], entry(leader_left, "P01").place) == (3, 1)
    assert prizes(leader_left) == {"P02": 10, "P03": 5}
    change_tournament(tournament=leader_left, withdrawn_take_prizes=True, **LAN)
    assert prizes(leader_left) == {"P01": 10, "P02": 5}


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize("page", ["tournament", "screen", "standings", "standings-csv"])
def test_a_leaver_is_marked_wherever_standings_are_shown(leader_left, organiser, page, finished):
    if finished:
        finish(leader_left)
    text = organiser.get(reverse(page, args=[leader_left.pk])).text
    assert any("P01" in row and "Withdrawn" in row for row in text.split("P02")[:-1])


def test_the_currency_is_chosen_with_the_tournament_and_stays(organiser):
    form = {
        "name": "Cup",
        "names": "A\nB",
        "kind": "swiss",
        "length": 1,
        "games": 1,
        "currency": "VND",
    }
    organiser.post(reverse("new-tournament"), form | {"preset": "classic", "stake": "1"})
    tournament = Tournament.objects.get(currency="VND")
    change_tournament(tournament=tournament, entry_fee="50000", **LAN)
    assert (
        declined(change_tournament, tournament=tournament, currency="USD").code == "currency_fixed"
    )


def test_payouts_that_have_been_paid_stay_owed():
    tournament = new(2, for_stakes=True)
    days.play_round(tournament)
    payer, payee = (entry(tournament, name).player for name in ("P02", "P01"))
    mark_paid(payer=payer, payee=payee, amount=Decimal(1), currency="", key="k", **LAN)
    assert (
        declined(change_tournament, tournament=tournament, for_stakes=False).code == "already_paid"
    )
    assert (
        declined(change_tournament, tournament=tournament, currency="USD").code == "currency_fixed"
    )


def test_those_who_leave_a_table_deserted_gain_nothing_from_its_unplayed_games():
    tournament = new(4, rotation(games=3))
    days.play_table(days.publish(tournament).tables.get(), key=lambda name: (name != "P04", name))
    for name in days.names(3):
        withdraw(entry=entry(tournament, name), **LAN)
    assert days.scores(tournament) == {"P04": 9, "P01": 2, "P02": 1, "P03": 0}
    table = tournament.rounds.get().tables.get()
    end_round(round=table.round, **LAN)
    correct(table.session, 1, result=event("Result P04, P02, P01, P03"))
    assert days.scores(tournament) == {"P04": 9, "P02": 2, "P01": 1, "P03": 0}
