"""Tables of two and three."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tournaments.seating.checks import (
    apart,
    examples,
    field,
    groups,
    meetings,
    played,
    repeat_count,
    sat_out,
    seat_spread,
    seated,
    spread,
)
from tournaments.seating import Played, bracket, knockout, next_matches, rotation, swiss


def sides(matches):
    return {number: sorted(players) for number, players in matches.items()}


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6, 9, 12, 15])
def test_a_rotation_at_tables_of_two_is_a_round_robin(count):
    players, rounds = field(count), count - 1 + count % 2
    plan = rotation(players, rounds, seed=count, size=2)
    assert len(meetings(plan)) == count * (count - 1) // 2
    assert repeat_count(plan) == 0
    assert set(sat_out(plan, players)) == {count % 2}
    assert seat_spread(plan, seats=2) <= 1


@pytest.mark.parametrize(("count", "rounds"), [(9, 4), (12, 4), (21, 7), (27, 13)])
def test_nobody_meets_twice_at_tables_of_three(count, rounds):
    plan = rotation(field(count), rounds, seed=1, size=3)
    assert {len(table) for round in plan for table in round} == {3}
    assert repeat_count(plan) == 0


@pytest.mark.parametrize(
    ("count", "sit_outs", "sizes"),
    [(2, False, [2]), (4, False, [2, 2]), (7, False, [3, 2, 2]), (8, True, [3, 3])],
)
def test_a_remainder_at_tables_of_three_plays_in_twos_or_sits_out(count, sit_outs, sizes):
    [round] = rotation(field(count), 1, seed=1, size=3, sit_outs=sit_outs)
    assert list(map(len, round)) == sizes


def test_swiss_pairs_neighbours_and_gives_the_bye_to_the_lowest_who_has_had_none():
    assert groups(swiss(field(5), seed=1, size=2)) == [[1, 2], [3, 4]]
    history = [Played(((1, 4), (2, 3)), (5,))]
    assert groups(swiss(field(5), seed=1, size=2, history=history)) == [[1, 2], [3, 5]]


def test_swiss_sends_a_leader_to_the_bottom_rather_than_have_a_rematch():
    history = [Played(tuple((1, other) for other in range(2, 60)))]
    assert groups(swiss(field(60), seed=1, size=2, history=history))[:2] == [[1, 60], [2, 3]]


def test_the_bye_moves_up_to_save_a_rematch():
    assert groups(swiss(field(3), seed=1, size=2, history=[Played(((1, 2),))])) == [[1, 3]]


def can_pair(players, met):
    first, *rest = players or [None]
    new = (other for other in rest if frozenset((first, other)) not in met)
    return not players or any(can_pair([p for p in rest if p != other], met) for other in new)


@examples(12)
@given(st.integers(4, 10), st.integers())
def test_swiss_has_no_rematch_while_one_can_be_avoided(count, seed):
    players, random, plan = field(count), Random(seed), []
    for _ in range(count - 1):
        met = meetings(plan)
        round = swiss(
            random.sample(players, count), seed=seed, size=2, history=played(plan, players)
        )
        plan.append(round)
        assert spread(sat_out(plan, players)) <= 1
        assert met.keys().isdisjoint(meetings([round])) or not can_pair(seated(round), met)


def test_a_bracket_keeps_the_best_apart_for_longest():
    assert sides(bracket(field(8), seed=1)) == {4: [1, 8], 5: [4, 5], 6: [2, 7], 7: [3, 6]}


def test_the_best_have_the_byes():
    assert sides(bracket(field(6), seed=1)) == {4: [1], 5: [4, 5], 6: [2], 7: [3, 6]}


def test_a_bracket_parts_those_who_are_kept_apart():
    assert [1, 8] not in sides(bracket(field(8), seed=1, constraints=apart((1, 8)))).values()


def test_winners_meet_in_the_order_of_the_bracket_whatever_their_seeds():
    assert sides(next_matches({8: 4, 4: 5, 2: 6, 3: 7}, seed=1)) == {2: [4, 8], 3: [2, 3]}


def test_a_round_of_nothing_but_byes_is_skipped():
    assert sides(next_matches({1: 8, 2: 10, 3: 12}, seed=1)) == {2: [1, 2], 3: [3]}


def test_a_knockout_at_tables_of_three_is_a_snake():
    assert groups(knockout(field(8), seed=1, size=3)) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize("size", [1, 5])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match=f"A table seats 2 to 4 players, not {size}"):
        rotation(field(8), 1, seed=1, size=size)
