"""Draws remember the earlier weeks."""

from random import Random

import pytest

from tests.tournaments.seating.checks import field, groups, meetings, played, repeat_count, seated
from tournaments.seating import Earlier, Played, bracket, knockout, rotation, swiss


def after(*weeks, **first_week):
    """The latest week comes first."""
    return Earlier([[table for round in week for table in round] for week in weeks], **first_week)


def in_both(one, other):
    return meetings(one).keys() & meetings(other).keys()


@pytest.mark.parametrize("rounds", [3, 4, 6])
def test_forty_players_meet_nobody_from_last_week(rounds):
    first = rotation(field(40), rounds, seed=1)
    second = rotation(field(40), rounds, seed=2, earlier=after(first, founders=field(40), seed=1))
    assert repeat_count(first + second) == 0


def test_nor_do_they_when_the_field_changes_and_last_week_followed_no_design():
    random = Random(1)
    first = [swiss(random.sample(field(40), 40), seed=1) for _ in range(4)]
    second = rotation(range(4, 43), 4, seed=2, earlier=after(first))
    assert (repeat_count(second), in_both(first, second)) == (0, set())


def test_drawing_a_round_at_a_time_keeps_to_the_plan():
    players, earlier = field(24), after(rotation(field(24), 2, seed=1))
    whole = rotation(players, 2, seed=2, earlier=earlier)
    assert rotation(players, 1, seed=2, history=played(whole[:1], players), earlier=earlier) == [
        whole[1]
    ]


def test_an_older_week_is_repeated_before_a_later_one():
    weeks = [[((1, 2), (3, 4))], [((1, 3), (2, 4))], [((1, 4), (2, 3))]]
    plan = rotation(field(4), 2, seed=1, size=2, earlier=after(*weeks))
    assert meetings(plan) == meetings(weeks[1] + weeks[2])


def test_last_week_is_repeated_before_anybody_meets_twice_today():
    first = rotation(field(16), 4, seed=1)
    assert repeat_count(rotation(field(16), 4, seed=2, earlier=after(first))) == 0


@pytest.mark.parametrize("draw", [swiss, knockout])
def test_a_first_round_has_no_standings_and_parts_last_weeks_pairs(draw):
    first = rotation(field(40), 4, seed=1)
    round = draw(field(40), seed=2, earlier=after(first))
    assert (sorted(seated(round)), in_both(first, [round])) == (field(40), set())


def test_so_does_a_bracket_that_opens_the_event():
    first = [tuple(bracket(field(8), seed=1).values())]
    assert not in_both(first, [bracket(field(8), seed=1, earlier=after(first)).values()])


def test_a_later_swiss_round_parts_them_by_a_small_move():
    round = swiss(field(8), seed=1, history=[Played(())], earlier=after([((3, 4),)]))
    assert groups(round) == [[1, 2, 3, 5], [4, 6, 7, 8]]


def test_forty_players_head_to_head_meet_nobody_from_last_week_in_any_swiss_round():
    random, first, second = Random(1), rotation(field(40), 5, seed=1, size=2), []
    for _ in range(5):
        ranked, history = random.sample(field(40), 40), played(second, field(40))
        second.append(swiss(ranked, seed=2, size=2, history=history, earlier=after(first)))
    assert repeat_count(first + second) == 0


def test_head_to_head_an_older_week_moves_nobody_from_their_neighbour_in_the_standings():
    earlier = after([((1, 3), (2, 4))], [((1, 2), (3, 4))])
    round = swiss(field(4), seed=1, size=2, history=[Played(())], earlier=earlier)
    assert groups(round) == [[1, 2], [3, 4]]
