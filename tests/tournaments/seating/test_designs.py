"""The designs, and the search that finds their base rounds."""

import pytest

from tests.tournaments.seating.base_round_search import find_base_round
from tests.tournaments.seating.checks import assert_is_a_round, repeat_count
from tournaments.seating import MAX_PLAYERS
from tournaments.seating.designs import design
from tournaments.seating.wheels import BASE_ROUNDS, Wheel


@pytest.mark.parametrize("wheel", BASE_ROUNDS, ids=lambda wheel: str(wheel.points))
def test_the_search_finds_each_stored_base_round_again(wheel):
    assert find_base_round(wheel) == BASE_ROUNDS[wheel]


def test_the_search_ends_with_nothing_where_no_design_exists():
    # Twelve players cannot play even two rounds without a repeat.
    assert find_base_round(Wheel((3,), hub=3)) is None


# The larger ones have rings with each kind of factor: 27, 32, 4 × 9, 4 × 25, 81.
@pytest.mark.parametrize("points", [*range(4, 104, 4), 108, 128, 144, 256, 324, 400])
def test_a_design_seats_everyone_each_round_and_no_pair_twice(points):
    for round in design(points):
        assert_is_a_round(round, range(points))
    assert repeat_count(design(points)) == 0


def test_every_multiple_of_four_from_28_has_eight_rounds_with_no_repeat_and_from_56_ten():
    for points in range(28, MAX_PLAYERS + 1, 4):
        promised = 10 if points >= 56 else 8
        rounds = design(points, promised)
        tables = [table for round in rounds for table in round]
        met = {(one, other) for table in tables for one in table for other in table if one < other}
        assert len(met) == promised * (points // 4) * 6, points
