"""Team-mates are parted, and two teams play a match."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tournaments.seating.checks import (
    assert_meets,
    examples,
    field,
    meetings,
    played,
    repeat_count,
    sat_out,
    seated,
    spread,
)
from tournaments.seating import Constraints, Teams, bracket, knockout, rotation, swiss


def teams(letters):
    """Player 1 is in the team of the first letter. A dot is no team."""
    return {player: team for player, team in enumerate(letters, 1) if team != "."}


def spelt(round, letters):
    return ["".join(letters[player - 1] for player in table) for table in round]


def by_rotation(letters, rounds, **options):
    constraints = Constraints(teams=teams(letters))
    return rotation(field(len(letters)), rounds, seed=1, constraints=constraints, **options)


def by_swiss(letters, rounds, **options):
    players, random, plan = field(len(letters)), Random(1), []
    options["constraints"] = Constraints(teams=teams(letters))
    for _ in range(rounds):
        ranked = random.sample(players, len(players))
        plan.append(swiss(ranked, seed=1, history=played(plan, players), **options))
    return plan


def by_knockout(letters, _rounds, **options):
    constraints = Constraints(teams=teams(letters))
    return [knockout(field(len(letters)), seed=1, constraints=constraints, **options)]


def test_four_teams_of_four_meet_everybody_else_once():
    plan = by_rotation("AAAABBBBCCCCDDDD", 4)
    tables = [table for round in plan for table in spelt(round, "AAAABBBBCCCCDDDD")]
    assert {"".join(sorted(table)) for table in tables} == {"ABCD"}
    assert repeat_count(plan) == 0


@examples(25)
@given(
    st.text("AABCD.", min_size=3, max_size=14),
    st.sampled_from([by_rotation, by_swiss, by_knockout]),
    st.sampled_from([2, 3, 4]),
)
def test_every_team_is_spread_evenly_over_the_tables(letters, draw, size):
    for round in draw(letters, 2, size=max(size, 3) if draw is by_knockout else size):
        assert len(set(seated(round))) == len(seated(round))
        for team in set(letters) - {"."} if len(set(letters)) > 1 else ():
            assert spread(table.count(team) for table in spelt(round, letters)) <= 1


@pytest.mark.parametrize("draw", [by_rotation, by_swiss, by_knockout])
def test_a_match_seats_two_of_each_alternately(draw):
    for round in draw("ABBAABBAAABB", 3):
        assert set(spelt(round, "ABBAABBAAABB")) <= {"ABAB", "BABA"}


@pytest.mark.parametrize(("each", "size", "rounds"), [(4, 4, 2), (6, 4, 3), (8, 4, 4), (5, 2, 5)])
def test_in_a_match_everybody_meets_every_opponent_once(each, size, rounds):
    met = meetings(by_rotation("A" * each + "B" * each, rounds, size=size))
    opponents = [times for pair, times in met.items() if min(pair) <= each < max(pair)]
    assert opponents == [1] * each**2


@pytest.mark.parametrize("draw", [by_rotation, by_swiss])
@pytest.mark.parametrize("letters", ["AAAAABBBBB", "AAAAAAAABBBB"])
def test_the_extra_players_of_a_match_sit_out_in_turn(draw, letters):
    plan = draw(letters, 4)
    for round in plan:
        assert Counter(spelt(round, letters)).keys() <= {"ABAB", "BABA"}
        assert len(round) == 2
    for team in "AB":
        assert spread(sat_out(plan, [p for p, each in teams(letters).items() if each == team])) <= 1


def test_a_team_more_than_twice_the_other_makes_no_match():
    [round] = by_rotation("AAAAAABB", 1)
    assert sorted(map(sorted, spelt(round, "AAAAAABB"))) == [list("AAAB")] * 2


def test_one_team_of_everybody_is_as_good_as_none():
    assert by_rotation("A" * 16, 3) == by_rotation("." * 16, 3)


def test_a_wish_comes_before_the_teams():
    constraints = Constraints(fixed={1: 2, 2: 2}, teams=teams("AABBCC.."))
    [round] = rotation(field(8), 1, seed=1, constraints=constraints)
    assert_meets(constraints, round)
    assert (1, 2) in Teams(constraints.teams, field(8), 4).misplaced(round)


def test_a_bracket_parts_team_mates_and_keeps_its_top_seeds():
    matches = bracket(field(8), seed=1, constraints=Constraints(teams=teams("A......A")))
    assert list(map(sorted, matches.values())) == [[1, 7], [4, 5], [2, 8], [3, 6]]


def test_partners_in_a_match_are_misplaced_only_side_by_side():
    match = Teams(teams("AABB"), field(4), 4)
    assert match.misplaced(((1, 3, 2, 4),)) == []
    assert match.misplaced(((1, 3, 4, 2),)) == [(3, 4), (2, 1)]
