"""Joining late, withdrawing, returning and standing in."""

from decimal import Decimal
from importlib import import_module

import pytest
from django.apps import apps

from replays.errors import Declined
from tests.club import checked
from tests.tournaments import days
from tests.tournaments.days import LAN, entry, new, rotation, seating, table_of
from tournaments.entries.entering import check_in
from tournaments.entries.lineups import seat_latecomer, substitute, withdraw
from tournaments.players.adding import player_called
from tournaments.rounds.transitions import end_round
from tournaments.tables.board import board

pytestmark = pytest.mark.django_db


def everybody(round):
    return sorted(name for table in seating(round) for name in table)


def test_between_rounds_players_come_go_and_return_and_played_rounds_stay():
    tournament = new(8, rotation(3))
    first = days.play_round(tournament)
    was, scores = seating(first), days.scores(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    days.enter(tournament, "Late")
    assert days.scores(tournament) == scores | {"Late": 0}
    assert everybody(days.play_round(tournament)) == ["Late", *days.names(8)[1:]]
    check_in(entry=entry(tournament, "P01"), **LAN)
    assert everybody(days.draw(tournament)) == ["Late", *days.names(8)]
    assert seating(first) == was


def test_one_who_never_turns_up_leaves_a_table_of_three_and_owes_no_fee():
    tournament = new(4, entry_fee="5")
    table = days.publish(tournament).tables.get()
    withdraw(entry=entry(tournament, "P01"), **LAN)
    days.play_table(table)
    assert days.scores(tournament) == {
        "P02": Decimal("2.75"),
        "P03": Decimal("1.5"),
        "P04": Decimal("0.25"),
    }
    assert [each.fee for each in tournament.entries.order_by("pk")] == [0, 5, 5, 5]
    assert checked(table.session)["games"][0]["findings"] == []


def test_one_who_leaves_in_mid_round_keeps_their_games_and_can_come_back():
    tournament = new(4, rotation(games=3))
    table = days.publish(tournament).tables.get()
    days.play_table(table)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    days.play_table(table)
    seat_latecomer(entry=entry(tournament, "P01"), table=table.number, **LAN)
    days.play_table(table)
    assert days.scores(tournament)["P01"] == 6
    assert days.scores(tournament)["P02"] == 2 + Decimal("2.75") + 2


def test_one_who_leaves_in_the_middle_of_a_game_finishes_it():
    tournament = new(4, rotation(games=2))
    table = days.publish(tournament).tables.get()
    days.open_with_a_play(table)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    days.play_table(table)
    days.play_table(table)
    assert [len(game["places"]) for game in checked(table.session)["games"]] == [4, 3]


def test_a_substitute_takes_the_seat_and_scores_in_their_own_name():
    tournament = new(4, rotation(games=2), entry_fee="5")
    round = days.publish(tournament)
    [before] = seating(round)
    days.play_table(round.tables.get())
    stand_in = substitute(entry=entry(tournament, "P01"), player=player_called("Zed"), **LAN)
    days.play_table(round.tables.get())
    assert seating(round) == [[name.replace("P01", "Zed") for name in before]]
    assert days.scores(tournament) == {"P01": 3, "P02": 5, "P03": 3, "P04": 1, "Zed": 0}
    assert (entry(tournament, "P01").status, entry(tournament, "Zed").fee) == ("withdrawn", 0)
    assert stand_in.status == "present"


def test_one_who_was_to_sit_out_can_stand_in_but_one_with_a_table_cannot():
    tournament = new(9, remainder="sit_outs")
    round = days.publish(tournament)
    [resting], (first, second) = board(round).sitting_out, seating(round)
    with pytest.raises(Declined, match="already has a table"):
        substitute(entry=entry(tournament, first[0]), player=player_called(second[0]), **LAN)
    substitute(entry=entry(tournament, first[0]), player=resting.entry.player, **LAN)
    assert (seating(round)[0], board(round).sitting_out) == ([str(resting.entry), *first[1:]], [])


def test_a_late_arrival_joins_a_table_of_three_and_no_full_one():
    tournament = new(7)
    round = days.publish(tournament)
    [late] = days.enter(tournament, "Late")
    [free] = board(round).free_for(late)
    with pytest.raises(Declined, match="no free seat"):
        seat_latecomer(entry=late, table=round.tables.exclude(pk=free.pk).get().number, **LAN)
    seat_latecomer(entry=late, table=free.number, **LAN)
    days.play(round)
    assert (table_of(round, "Late"), days.scores(tournament)["Late"]) == (free, 3)


def test_a_player_left_alone_earns_nothing():
    tournament = new(2)
    round = days.publish(tournament)
    withdraw(entry=entry(tournament, "P02"), **LAN)
    end_round(round=round, **LAN)
    assert days.scores(tournament) == {"P01": 0}
    assert days.places(tournament) == {}


def test_an_upgrade_marks_who_came_as_a_substitute_and_nobody_else_who_pays_no_fee():
    tournament = new(8, rotation(2))
    days.play_round(tournament)
    stand_in = substitute(entry=entry(tournament, "P01"), player=player_called("Zed"), **LAN)
    tournament.entries.update(came_as_substitute=False, pays_fee=False)
    migration = import_module("tournaments.migrations.0014_substitutes_and_ratings")
    migration.mark_substitutes(apps, None)
    assert list(tournament.entries.filter(came_as_substitute=True)) == [stand_in]
