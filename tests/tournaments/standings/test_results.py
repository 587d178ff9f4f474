"""Cuts, corrections, penalties, prizes and exports."""

from decimal import Decimal
from itertools import pairwise

import pytest

from engine import Scoresheet
from replays.errors import Declined
from replays.reading.games import log_report
from tests.club import correct, event, imported, run_import
from tests.tournaments import days
from tests.tournaments.days import FINAL, LAN, entry, new, prizes, rotation, seating, table_of
from tournaments.common.versions import refresh_sessions
from tournaments.entries import penalties
from tournaments.entries.lineups import substitute, withdraw
from tournaments.models import Attendance, Entry, Session
from tournaments.organising import setup
from tournaments.organising.stages import StagePlan
from tournaments.players.adding import player_called
from tournaments.profiles.merging import merge_players
from tournaments.standings import exports, reports
from tournaments.standings.awards import awards_are_right
from tournaments.standings.results import results_of

pytestmark = pytest.mark.django_db

KNOCKOUT = StagePlan("knockout", cut=16, games=1)


def highest_wins(name):
    return -int(name[1:])


def reverse_game(round, name):
    table = table_of(round, name)
    order = sorted((str(seat.entry) for seat in table.seats.all()), reverse=True)
    correct(table.session, 1, result=event(f"Result {', '.join(order)}"))


def test_a_knockout_halves_the_field_until_the_final_and_moves_no_earlier_figure():
    tournament = new(18, rotation(1), KNOCKOUT, FINAL)
    days.play_round(tournament)
    before = days.figures(tournament)
    played = [seating(days.play_round(tournament, highest_wins)) for _ in range(3)]
    assert [len(tables) for tables in played] == [4, 2, 1]
    for tables, following in pairwise(played):
        best_two = {name for table in tables for name in sorted(table)[2:]}
        assert {name for table in following for name in table} == best_two
    assert days.figures(tournament) == before
    assert list(days.places(tournament))[:4] == sorted(played[2][0], reverse=True)


def test_a_knockout_with_too_few_players_goes_straight_to_the_final():
    tournament = new(4, rotation(1), KNOCKOUT, FINAL)
    days.play_round(tournament)
    assert days.draw(tournament).stage.kind == "final"


def test_a_tournament_can_be_a_knockout_from_the_start():
    tournament = new(5, KNOCKOUT._replace(cut=None), FINAL)
    assert sorted(map(len, seating(days.play_round(tournament)))) == [2, 3]
    assert len(seating(days.play_round(tournament))[0]) == 4
    assert sorted(days.places(tournament).values()) == [1, 2, 3, 4, 5]


def test_the_next_best_takes_the_place_of_a_finalist_who_has_withdrawn():
    tournament = new(4, rotation(1), FINAL._replace(cut=2))
    days.play_round(tournament)
    withdraw(entry=entry(tournament, "P01"), **LAN)
    assert sorted(seating(days.play_round(tournament))[0]) == ["P02", "P03"]
    assert days.places(tournament) == {"P02": 1, "P03": 2, "P01": 3, "P04": 4}
    assert results_of(tournament).phases[-1].upset is None


def test_a_correction_that_would_have_changed_a_cut_is_warned_of_and_the_cut_stands():
    tournament = new(4, rotation(1), FINAL._replace(cut=2))
    first, final = days.play_round(tournament), days.publish(tournament)
    reverse_game(first, "P01")
    [moved] = reports.upsets(tournament, results_of(tournament))
    assert (list(map(str, moved.left_out)), list(map(str, moved.let_in))) == (
        ["P04", "P03"],
        ["P01", "P02"],
    )
    assert sorted(seating(final)[0]) == ["P01", "P02"]


def test_a_correction_after_the_end_moves_places_and_prizes():
    tournament = new(4, rotation(1), entry_fee="10", prizes=["75%", "25%"])
    round = days.play_round(tournament)
    setup.finish_tournament(tournament=tournament, **LAN)
    assert prizes(tournament) == {"P01": 30, "P02": 10}
    reverse_game(round, "P01")
    assert prizes(tournament) == {"P04": 30, "P03": 10}
    setup.reopen_tournament(tournament=tournament, **LAN)
    assert prizes(tournament) == {}


def test_a_stored_prize_that_was_changed_behind_the_apps_back_is_found():
    tournament = new(4, rotation(1), prizes=["10"])
    days.play_round(tournament)
    setup.finish_tournament(tournament=tournament, **LAN)
    assert awards_are_right(tournament)
    Entry.objects.filter(place=2).update(prize=1)
    assert not awards_are_right(tournament)


def test_a_penalty_counts_before_round_one_and_can_be_lifted():
    tournament = new(4)
    given = penalties.penalise(entry=entry(tournament, "P01"), points="1,5", reason="late", **LAN)
    assert days.scores(tournament)["P01"] == Decimal("-1.5")
    days.play_round(tournament)
    assert days.scores(tournament)["P01"] == Decimal("1.5")
    penalties.lift_penalty(penalty=given, **LAN)
    assert days.scores(tournament)["P01"] == 3


def test_a_penalty_in_the_final_leaves_the_earlier_table_alone():
    tournament = new(4, rotation(1), FINAL)
    days.play_round(tournament)
    days.play_round(tournament)
    penalties.penalise(entry=entry(tournament, "P01"), points="2", reason="peeked", **LAN)
    assert [days.scores(tournament, phase)["P01"] for phase in (0, 1)] == [3, 1]


def test_a_penalty_given_before_a_substitutes_first_round_counts_in_that_round():
    tournament = new(4, rotation(1), FINAL)
    days.play_round(tournament)
    stand_in = substitute(entry=entry(tournament, "P04"), player=player_called("P00"), **LAN)
    penalties.penalise(entry=stand_in, points="10", reason="late", **LAN)
    days.play_round(tournament)
    assert (days.scores(tournament, 1)["P00"], days.places(tournament)["P00"]) == (-7, 4)


@pytest.mark.parametrize(
    "options",
    [
        {"entry_fee": "50.000"},
        {"entry_fee": "0.5", "currency": "VND"},
        {"prizes": ["60%", "50%"]},
        {"prizes": ["a cake"]},
        {"place_points": [0, 1, 2, 3]},
        {"tie_breaks": ["wins", "wins"]},
        {"time_zone": "Saigon"},
        {"currency": "ABC"},
        {"rules": "sothern"},
        {"name": " "},
    ],
    ids=str,
)
def test_a_setting_that_makes_no_sense_is_refused(options):
    with pytest.raises(Declined):
        setup.change_tournament(tournament=new(0), **options, **LAN)


def test_sharing_a_tournament_shares_its_tables():
    tournament = new()
    days.publish(tournament)
    setup.change_tournament(tournament=tournament, shared=True, **LAN)
    assert set(Session.objects.values_list("shared", flat=True)) == {True}


def test_the_whole_tournament_is_one_file_that_checks_with_the_same_payouts():
    tournament = new(7, rotation(2, games=2), rules="san-jose")
    days.play_round(tournament)
    round = days.publish(tournament)
    opened, finished = round.tables.all()
    days.open_with_a_play(opened)
    days.play_table(finished, 2)
    report = Scoresheet("".join(exports.all_games(tournament))).report()
    logs = [log_report(s.log, hide_cards=False) for s in Session.objects.order_by("pk")]
    stored = [game for log in logs for game in log["games"] if game["places"]]
    assert len(stored) == 6
    for key in ("payouts", "findings"):
        assert [game[key] for game in report["games"]] == [game[key] for game in stored]


def test_a_tournaments_own_file_is_not_counted_again_and_makes_no_debts_elsewhere():
    tournament = new(8, rotation(1))
    days.play_round(tournament)
    file = exports.games_download(tournament).content
    bare = "".join(exports.all_games(tournament))
    assert run_import(file).result["code"] == run_import(bare).result["code"] == "duplicate"
    assert not imported(file).for_stakes


def test_a_player_who_never_entered_fills_a_seat_and_counts_once_merged():
    tournament = new(4, rotation(2))
    days.play_round(tournament)
    before, winner = days.scores(tournament), entry(tournament, "P01").player
    Attendance.objects.filter(player=winner).update(player=(twin := player_called("Twin")))
    refresh_sessions()
    assert days.scores(tournament) == before | {"P01": 0}
    merge_players(keep=winner, duplicate=twin, **LAN)
    assert days.scores(tournament) == before


def test_standings_take_as_many_queries_for_a_large_field_as_for_a_small(
    organiser, django_assert_max_num_queries
):
    small, large = new(4, rotation(1)), new(12, rotation(3))
    days.play_round(small)
    for _ in range(3):
        days.play_round(large)
    for page in ("standings/", "", "screen/", "players/"):
        with django_assert_max_num_queries(40) as few:
            organiser.get(small.get_absolute_url() + page)
        with django_assert_max_num_queries(len(few)):
            assert organiser.get(large.get_absolute_url() + page).status_code == 200
