"""Whole events at tables of two and three."""

from itertools import chain

import pytest

from tests.tournaments import days
from tests.tournaments.days import LAN, declined, entry, new, rotation, seating, table_of
from tournaments.entries.lineups import seat_latecomer, substitute, withdraw
from tournaments.organising.setup import change_tournament, finish_tournament
from tournaments.organising.stages import StagePlan, set_stages
from tournaments.players.adding import player_called
from tournaments.rounds import moves
from tournaments.rounds.schedule import is_out_of_date
from tournaments.standings.knockouts import columns_of
from tournaments.standings.results import results_of
from tournaments.tables.board import board

pytestmark = pytest.mark.django_db

KNOCKOUT, FINAL = StagePlan("knockout", games=1), StagePlan("final", cut=2, games=1)


def resting(round):
    return [str(seat.entry) for seat in board(round).sitting_out]


def matches(round):
    seats = round.seats.select_related("table", "entry__player")
    return {str(seat.entry): (seat.table or seat).match for seat in seats}


def shape(tournament):
    columns = columns_of(results_of(tournament))
    return [[len(match.rows) for match in column.matches] for column in columns]


def test_a_swiss_bye_is_a_win_at_once():
    tournament = new(3, StagePlan("swiss", 2, games=2), table_size=2)
    first = days.publish(tournament)
    [bye], [(winner, loser)] = resting(first), seating(first)
    days.key(first.tables.get(), "12\n12")
    assert days.scores(tournament) == {bye: 2, winner: 2, loser: 0}
    assert resting(days.draw(tournament)) == [loser]


def test_winners_and_byes_meet_in_the_order_of_the_bracket():
    tournament = new(6, KNOCKOUT, FINAL, table_size=2)
    first = days.play_round(tournament)
    assert shape(tournament) == [[1, 2, 1, 2], [0, 0], [0]]
    through = {*resting(first), *map(min, seating(first))}
    assert {days.places(tournament)[name] for name in through} == {1}
    second = days.play_round(tournament)
    assert matches(second) == {name: matches(first)[name] // 2 for name in through}
    final = days.play_round(tournament)
    assert sorted(seating(final)[0]) == sorted(map(min, seating(second)))
    assert shape(tournament) == [[1, 2, 1, 2], [2, 2], [2]]
    assert sorted(days.places(tournament).values()) == [1, 2, 3, 3, 5, 5]
    assert final.tables.get().session.name == "Tết Cup · Final · Table 1"


def test_the_higher_seed_wins_a_tied_match():
    stages = rotation(3), KNOCKOUT._replace(cut=3, games=2), FINAL
    tournament = new(4, *stages, table_size=2)
    for _ in range(3):
        days.play_round(tournament)
    semi_final = days.publish(tournament)
    assert resting(semi_final) == ["P01"]
    days.key(semi_final.tables.get(), "12\n21")
    assert sorted(seating(days.draw(tournament))[0]) == ["P01", "P02"]


def test_a_bye_passes_to_whoever_is_exchanged_or_substituted():
    tournament = new(5, KNOCKOUT, FINAL, table_size=2)
    draft = days.draw(tournament)
    bye, player, before = resting(draft)[0], seating(draft)[0][0], matches(draft)
    pair = {"entry": entry(tournament, bye), "other": entry(tournament, player)}
    moves.exchange_seats(round=draft, **pair, **LAN)
    days.play_round(tournament)
    substitute(entry=entry(tournament, player), player=player_called("Zed"), **LAN)
    assert matches(days.draw(tournament))["Zed"] == before[bye] // 2


def test_whoever_has_lost_their_opponent_has_a_bye():
    tournament = new(5, KNOCKOUT, FINAL, table_size=2)
    by_match = {match: name for name, match in matches(days.play_round(tournament)).items()}
    withdraw(entry=entry(tournament, by_match[6]), **LAN)
    second = days.play_round(tournament)
    assert resting(second) == [by_match[7]]
    assert by_match[7] in seating(days.draw(tournament))[0]


def test_a_walkover_stands_with_the_winners():
    tournament = new(8, KNOCKOUT, FINAL, table_size=2)
    first = days.publish(tournament)
    leaver, lucky = seating(first)[0]
    withdraw(entry=entry(tournament, leaver), **LAN)
    for table in first.tables.exclude(number=1):
        days.play_table(table)
    days.play_round(tournament, key=lambda name: name == lucky)
    days.play_round(tournament)
    assert days.places(tournament)[lucky] == 3
    assert sorted(days.places(tournament).values()) == [1, 2, 3, 3, 5, 5, 5]


@pytest.mark.parametrize("stages", [(KNOCKOUT, FINAL), (StagePlan("swiss", 1, games=1),)])
def test_a_bye_places_nobody_who_leaves_with_no_game(stages):
    tournament = new(3, *stages, table_size=2)
    first = days.play_round(tournament)
    withdraw(entry=entry(tournament, resting(first)[0]), **LAN)
    winner, loser = sorted(seating(first)[0])
    assert days.places(tournament) == {winner: 1, loser: 2}


def test_a_bye_takes_no_prize_for_somebody_who_never_played():
    tournament = new(3, StagePlan("swiss", 1, games=1), table_size=2, prizes=["10"])
    winner = min(seating(days.play_round(tournament))[0])
    finish_tournament(tournament=tournament, **LAN)
    assert days.prizes(tournament) == {winner: 10}


def test_at_tables_of_three_each_winner_goes_on():
    tournament = new(10, KNOCKOUT, FINAL._replace(cut=3), table_size=3)
    first = days.play_round(tournament)
    assert shape(tournament) == [[3, 3, 2, 2], [0, 0], [0]]
    second = days.play_round(tournament)
    assert sorted(chain(*seating(second))) == sorted(map(min, seating(first)))
    assert sorted(seating(days.draw(tournament))[0]) == sorted(map(min, seating(second)))


def test_a_table_takes_no_more_than_its_size():
    tournament = new(5, table_size=3)
    draft = days.draw(tournament)
    mover = entry(tournament, seating(draft)[0][0])
    moves.move_player(round=draft, entry=mover, table=2, **LAN)
    other = entry(tournament, seating(draft)[0][0])
    round = days.publish(tournament)
    [late] = days.enter(tournament, "Zed")
    assert declined(seat_latecomer, entry=late, table=2).code == "full"
    seat_latecomer(entry=late, table=table_of(round, str(other)).number, **LAN)
    assert list(map(len, seating(round))) == [3, 3]


def test_a_final_fits_the_table():
    tournament = new(8, rotation(), days.FINAL)
    draft = days.draw(tournament)
    change_tournament(tournament=tournament, table_size=2, **LAN)
    assert tournament.stages.last().cut == 2
    assert is_out_of_date(draft, results_of(tournament))
    refusal = declined(set_stages, tournament=tournament, stages=[rotation(), days.FINAL])
    assert "for the best 2 at most" in refusal.message
