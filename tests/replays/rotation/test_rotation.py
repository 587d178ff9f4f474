"""The rotations as plain values, with no database."""

from collections import Counter
from itertools import pairwise, permutations
from random import Random

import pytest

from replays.rotation.styles import Rotation, Style, orders


def evening(style, players, *, seats=4, every=1, games=24, losers=None):
    """The seats of each game."""
    rotation, seated, played = Rotation(style, every, 1, tuple(players)), tuple(players[:seats]), {}
    random = Random(1)
    for number in range(1, games + 1):
        played[number] = seated
        loser = losers[number - 1] if losers else random.choice(seated)
        seated = rotation.next_seats(seated, played, loser)
    return ["".join(seated) for seated in played.values()]


def followings(games):
    return Counter((order[n - 1], order[n]) for order in games for n in range(len(order)))


@pytest.mark.parametrize(
    ("size", "count"), [(2, 1), (3, 2), (4, 6), (5, 4), (6, 10), (7, 6), (8, 14)]
)
def test_everybody_follows_everybody_equally_often(size, count):
    players = "ABCDEFGH"[:size]
    assert len(orders(tuple(players))) == count
    follows = followings(evening(Style.ORDERS, players, seats=size, games=2 * count))
    assert set(follows) == set(permutations(players, 2))
    assert len(set(follows.values())) == 1


def test_four_players_go_through_six_orders_with_only_two_moving_each_time():
    games = evening(Style.ORDERS, "ABCD", games=7)
    assert len({frozenset(followings([game])) for game in games[:6]}) == 6
    assert followings(games[6:]) == followings(games[:1])
    for before, after in pairwise(games):
        assert sum(old != new for old, new in zip(before, after, strict=True)) == 2


def test_an_order_lasts_its_number_of_games():
    games = evening(Style.ORDERS, "ABCD", every=3, games=7)
    assert list(Counter(games).values()) == [3, 3, 1]


def test_the_loser_gives_way_to_whoever_has_waited_longest():
    games = evening(Style.LOSER_LEAVES, "ABCDEF", every=5, games=5, losers="BEAFD")
    assert games == ["ABCD", "AECD", "AFCD", "BFCD", "BECD"]


@pytest.mark.parametrize("every", [1, 2])
@pytest.mark.parametrize("players", ["ABCDE", "ABCDEF", "ABCDEFGHI"])
def test_a_fair_queue_gives_everybody_as_many_games(players, every):
    games = evening(Style.QUEUE, players, every=every, games=len(players) * every)
    assert Counter("".join(games)) == dict.fromkeys(players, 4 * every)


def test_a_queue_chosen_anew_remembers_who_has_sat_longest():
    played = {1: tuple("ABCD"), 2: tuple("EBCD")}
    rotation = Rotation(Style.QUEUE, 1, 2, tuple("EBCDAF"))
    assert rotation.next_seats(played[2], played, "E") == tuple("EACD")


@pytest.mark.parametrize("style", [Style.FIXED, Style.LOSER_LEAVES, Style.QUEUE])
def test_with_nobody_waiting_nobody_moves(style):
    assert set(evening(style, "ABCD")) == {"ABCD"}
