"""A game for points counts everywhere but in the ledger."""

from datetime import date
from decimal import Decimal

import pytest

from replays.errors import Declined
from replays.upkeep import rebuilding
from tests.club import RESULT, checked, record, start, totals
from tests.tournaments import days
from tournaments.models import Player, Rating, Season
from tournaments.money.accounts import accounts_of
from tournaments.money.ledger import balances, evening_balances
from tournaments.ratings.upkeep import catch_up
from tournaments.ratings.verification import first_fault
from tournaments.rounds.transitions import end_round
from tournaments.seasons.events import events_of
from tournaments.seasons.points import places_by

pytestmark = pytest.mark.django_db
POINTS = "classic, payout=points"


def by_name(found):
    return {str(party): amount for party, amount in found.items()}


@pytest.mark.parametrize("worker", [catch_up, lambda: None], ids=["tallied", "no worker"])
def test_an_evening_for_points_is_in_no_ledger(worker):
    session = start(RESULT, 'An: pays Chi 1 "bet"', 'Chi: penalty 1 "late"', rules=POINTS)
    worker()
    assert totals(session) == {"An": "3", "Bình": "3", "Chi": "-1", "Dũng": "1"}
    assert balances(session.currency) == evening_balances(session) == {}
    assert accounts_of(Player.objects.get(name="An")) == {}


@pytest.mark.parametrize("worker", [catch_up, lambda: None], ids=["tallied", "no worker"])
def test_a_mixed_evening_owes_only_its_games_for_money(worker):
    session = start("Scores An 6, Bình -2, Chi -3, Dũng -1", f'[Rules "{POINTS}"]', "Game", RESULT)
    rebuilding.rebuild(session.log)
    worker()
    owed = {"An": 6, "Bình": -2, "Chi": -3, "Dũng": -1}
    assert by_name(balances(session.currency)) == by_name(evening_balances(session)) == owed
    [[line]] = accounts_of(Player.objects.get(name="An")).values()
    assert (line.amount, line.games, first_fault()) == (6, 1, None)
    assert [game["in_points"] for game in checked(session)["games"]] == [False, True]


def test_a_season_places_an_evening_by_its_points():
    start("Scores An 1, Bình 5, Chi 1, Dũng 0", rules=POINTS)
    catch_up()
    season = Season.objects.create(name="All", first_day=date.min, last_day=date.max)
    [night] = events_of(season)
    places = {Player.objects.get(pk=pk).name: n for pk, n in places_by(night.scores).items()}
    assert places == {"Bình": 1, "An": 2, "Chi": 2, "Dũng": 4}


def test_equal_scores_move_ratings_alike():
    start("Scores An 2, Bình 2, Chi -1, Dũng -3")
    catch_up()
    an, binh, chi, dung = (Rating.objects.get(pk=p.pk).value for p in Player.objects.all())
    assert an == binh > chi > dung


def test_a_tournament_for_points_owes_nothing_and_a_quick_table_gains_nothing():
    stage = days.rotation(1, games=None, minutes=30)
    cup = days.new(8, stage, rules=POINTS, scoring="payouts", for_stakes=True)
    round = days.publish(cup)
    for games, table in enumerate(round.tables.all(), 1):
        days.play_table(table, games)
    end_round(round=round, early=True, **days.LAN)
    assert sorted(days.scores(cup).values()) == [0, 0, 1, 1, 2, 2, 3, 3]
    assert balances(cup.currency) == {}


def test_an_amount_is_never_rounded_to_be_stored():
    session = start(stake="0.0025")
    with pytest.raises(Declined, match=r"comes to 0\.00125"):
        record(session, 'An: pays Chi 0.5 "bet"')
    record(session, "Scores An 0.4, Bình -0.4, Chi 0, Dũng 0")
    assert Decimal(totals(session)["An"]) == Decimal("0.001")
