"""Keep-apart pairs and fixed tables, in every kind of draw."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tournaments.seating.checks import (
    apart,
    assert_is_a_round,
    assert_meets,
    at_threes,
    examples,
    field,
    groups,
    meetings,
    played,
    repeat_count,
    sat_out,
    spread,
)
from tournaments.seating import Constraints, Impossible, knockout, rotation, swiss


def one_round(players, **options):
    return rotation(players, 1, **options)[0]


every_draw = pytest.mark.parametrize("draw", [one_round, swiss, knockout])


def obstacle(draw, size, constraints):
    with pytest.raises(Impossible) as raised:
        draw(field(size), seed=1, constraints=constraints)
    return raised.value.code, raised.value.players, raised.value.table


@every_draw
def test_wishes_are_met(draw):
    constraints = apart((1, 2), (1, 8), (3, 4), fixed={1: 3, 5: 1, 14: 1})
    round = draw(field(14), seed=1, constraints=constraints)
    assert_is_a_round(round, field(14))
    assert_meets(constraints, round)


@every_draw
def test_wishes_about_absent_players_are_ignored(draw):
    constraints = apart((1, 99), fixed={98: 40})
    assert draw(field(8), seed=1, constraints=constraints) == draw(field(8), seed=1)


@every_draw
@pytest.mark.parametrize(
    ("size", "constraints", "facts"),
    [
        (8, Constraints(fixed={2: 3}), ("no_such_table", (2,), 3)),
        (8, Constraints(fixed={2: 0}), ("no_such_table", (2,), 0)),
        (8, Constraints(fixed=dict.fromkeys(field(5), 2)), ("table_full", (1, 2, 3, 4, 5), 2)),
        (6, Constraints(fixed=dict.fromkeys(field(4), 1)), ("table_full", (1, 2, 3, 4), 1)),
        (8, apart((1, 2), fixed={1: 2, 2: 2}), ("fixed_together", (1, 2), 2)),
        (4, apart((1, 2)), ("cannot_keep_apart", (1, 2), None)),
        (8, apart((1, 2), (2, 3), (1, 3), (7, 8)), ("cannot_keep_apart", (1, 2, 3), None)),
        (8, apart((1, 3), (2, 3), fixed={1: 1, 2: 2}), ("cannot_keep_apart", (1, 2, 3), None)),
    ],
)
def test_an_impossible_wish_says_why(draw, size, constraints, facts):
    assert obstacle(draw, size, constraints) == facts


@every_draw
@pytest.mark.parametrize(("size", "club"), [(40, 8), (41, 10), (100, 20)])
def test_whole_clubs_are_kept_apart(draw, size, club):
    players = Random(size).sample(field(size), size)
    clubs = [players[first : first + club] for first in range(0, size, club)]
    constraints = apart(*(pair for members in clubs for pair in combinations(members, 2)))
    for seed in range(4):
        round = draw(Random(seed).sample(players, size), seed=seed, constraints=constraints)
        assert_is_a_round(round, players)
        assert_meets(constraints, round)


def test_the_search_gives_up_on_a_tangle_rather_than_hang():
    # Player 40 has two possible tablemates, which shows only once the others are all placed.
    others = [pair for pair in combinations(field(39), 2) if sum(pair) % 3 == 1]
    constraints = apart(*others, *((40, other) for other in range(3, 40)))
    assert obstacle(one_round, 40, constraints)[0] == "too_tangled"


def test_a_fixed_table_moves_the_table_and_not_the_player():
    round = swiss(field(12), seed=1, constraints=Constraints(fixed={10: 1}))
    assert groups(round) == [[9, 10, 11, 12], [1, 2, 3, 4], [5, 6, 7, 8]]


def test_a_knockout_parts_a_pair_by_swapping_like_seeds():
    round = knockout(field(8), seed=1, constraints=apart((1, 8)))
    assert groups(round) == [[1, 4, 5, 7], [2, 3, 6, 8]]


def test_a_design_survives_wishes_that_fit_the_pairs_it_leaves_out():
    constraints = apart((1, 2), (3, 4), (5, 6), fixed={7: 1, 8: 6})
    plan = rotation(field(24), 7, seed=1, constraints=constraints)
    assert repeat_count(plan) == 0
    for round in plan:
        assert_meets(constraints, round)


def test_a_design_survives_a_table_fixed_midway():
    past = rotation(field(28), 9, seed=1)[:3]
    constraints = Constraints(fixed={5: 2})
    plan = rotation(field(28), 6, seed=1, history=played(past, field(28)), constraints=constraints)
    assert repeat_count(past + plan) == 0
    assert all(5 in round[1] for round in plan)


def test_two_who_are_fixed_to_one_table_are_the_only_ones_to_meet_again():
    met = meetings(rotation(field(40), 6, seed=1, constraints=Constraints(fixed={1: 4, 2: 4})))
    assert {pair: times for pair, times in met.items() if times > 1} == {frozenset({1, 2}): 6}


@pytest.mark.parametrize("sit_outs", [False, True])
def test_players_with_wishes_take_their_turns_like_anyone(sit_outs):
    constraints = apart((2, 3), (4, 5), fixed={1: 1, 6: 2})
    plan = rotation(field(11), 4, seed=1, sit_outs=sit_outs, constraints=constraints)
    assert spread(at_threes(plan, field(11))) <= 1
    assert spread(sat_out(plan, field(11))) <= 1


def test_a_pair_at_the_only_table_is_kept_apart_by_sitting_out_in_turn():
    plan = rotation(field(5), 4, seed=1, constraints=apart((1, 2)))
    assert sat_out(plan, field(5)) == [2, 2, 0, 0, 0]


def can_be_met(constraints, waiting, sizes, number=1):
    """Try every way to fill the tables, in every order of their sizes."""
    if not sizes:
        return True
    return any(
        can_be_met(constraints, waiting - {*table}, sizes[:index] + sizes[index + 1 :], number + 1)
        for index in map(sizes.index, set(sizes))
        for table in combinations(waiting, sizes[index])
        if not any(pair <= {*table} for pair in constraints.apart)
        and all(constraints.fixed.get(player, number) == number for player in table)
    )


@st.composite
def fields_with_constraints(draw):
    size, sit_outs = draw(st.integers(6, 11)), draw(st.booleans())
    sizes = [len(table) for table in one_round(field(size), seed=1, sit_outs=sit_outs)]
    player = st.integers(1, size)
    pairs = draw(st.lists(st.frozensets(player, min_size=2, max_size=2), max_size=14))
    fixed = draw(st.dictionaries(player, st.integers(1, len(sizes)), max_size=4))
    return field(size), sit_outs, sizes, apart(*pairs, fixed=fixed)


@examples(80)
@given(fields_with_constraints(), st.sampled_from([one_round, swiss]))
def test_wishes_are_met_exactly_when_some_seating_meets_them(case, draw):
    players, sit_outs, sizes, constraints = case
    try:
        round = draw(players, seed=1, sit_outs=sit_outs, constraints=constraints)
    except Impossible as impossible:
        # Clashing wishes are refused even where sitting someone out for good would dodge them.
        clash = sit_outs and impossible.code in ("fixed_together", "table_full")
        assert clash or not can_be_met(constraints, set(players), sizes)
    else:
        assert_is_a_round(round, players, sit_outs=sit_outs)
        assert_meets(constraints, round)


@examples(12)
@given(st.integers(17, 40), st.booleans(), st.integers())
def test_wishes_hold_in_every_round_of_a_plan(size, sit_outs, seed):
    constraints = apart((1, 2), (1, 3), (4, 9), fixed={1: 2, 5: 2, 6: 1})
    for round in rotation(field(size), 3, seed=seed, sit_outs=sit_outs, constraints=constraints):
        assert_is_a_round(round, field(size), sit_outs=sit_outs)
        assert_meets(constraints, round)
