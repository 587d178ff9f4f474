"""What a draw knows of teams and earlier weeks, and what its draft says of them."""

from itertools import chain, combinations

import pytest

from tests.tournaments import days
from tests.tournaments.days import LAN, entry, new, rotation, seating
from tournaments.organising.stages import StagePlan
from tournaments.rounds import moves
from tournaments.rounds.schedule import is_out_of_date
from tournaments.rounds.views import draft_notes
from tournaments.standings.results import results_of
from tournaments.tables.board import board

pytestmark = pytest.mark.django_db


def met(*rounds):
    tables = (table for round in rounds for table in seating(round))
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def following(last_week, count, *stages):
    tournament = new(count, *stages, seed=last_week.seed + 1)
    tournament.follows = last_week
    tournament.save()
    return tournament


def in_teams(tournament, letters):
    for name, team in zip(days.names(len(letters)), letters, strict=True):
        tournament.entries.filter(player__name=name).update(team=team)
    return tournament


def spelt(round):
    return {"".join(seat.entry.team for seat in state.seats) for state in board(round).tables}


def test_sixteen_players_meet_everybody_once_over_three_weeks():
    first = new(16)
    rounds = [days.play_round(first) for _ in range(2)]
    cancelled = following(first, 16)
    second = following(cancelled, 16)
    rounds += [days.play_round(second) for _ in range(2)]
    rounds.append(days.draw(following(second, 16, StagePlan("swiss", 2, games=1))))
    assert len(met(*rounds)) == 16 * 15 // 2


def test_a_draft_names_those_who_met_last_week_and_notices_a_later_round():
    first = new(4)
    days.play_round(first)
    second = following(first, 2)
    draft = days.draw(second)
    assert draft_notes(draft)["last_week"] == ["P01 – P02"]
    assert not is_out_of_date(draft, results_of(second))
    days.publish(first)
    assert is_out_of_date(draft, results_of(second))


def test_a_change_of_team_puts_a_draft_out_of_date():
    tournament = new(8)
    draft = days.draw(tournament)
    assert is_out_of_date(draft, results_of(in_teams(tournament, "AA")))


def test_a_draft_names_the_team_mates_whom_it_could_not_part():
    draft = days.draw(in_teams(new(4), "AABC"))
    assert draft_notes(draft)["team_mates"] == ["P01 – P02"]
    assert spelt(draft) <= {"ABAC", "ACAB", "BACA", "CABA"}


def test_a_match_has_no_flaw_until_a_move_spoils_it():
    tournament = in_teams(new(8, rotation()), "AAAABBBB")
    assert spelt(days.play_round(tournament)) <= {"ABAB", "BABA"}
    draft = days.draw(tournament)
    assert spelt(draft) <= {"ABAB", "BABA"}
    assert not any(moves.flaws_of(draft))
    one, other = (entry(tournament, name) for name in seating(draft)[0][:2])
    moves.exchange_seats(round=draft, entry=one, other=other, **LAN)
    assert len(moves.flaws_of(draft).team_mates) == 2


def test_the_larger_teams_extra_player_has_no_bye():
    tournament = in_teams(new(3, StagePlan("swiss", 2, games=1), table_size=2), "AAB")
    [seat] = board(days.draw(tournament)).sitting_out
    assert (seat.entry.team, seat.bye) == ("A", False)


def test_while_the_standings_are_hidden_table_one_does_not_give_the_leaders_away():
    tournament = new(16, StagePlan("swiss", 2, games=1), table_size=2)
    winners = set(map(min, seating(days.play_round(tournament))))
    best_first = seating(days.draw(tournament))
    assert set(chain(*best_first[:4])) == winners
    tournament.standings_hidden = True
    tournament.save()
    by_lot = seating(days.draw(tournament))
    assert sorted(by_lot) == sorted(best_first)
    assert set(chain(*by_lot[:4])) != winners
