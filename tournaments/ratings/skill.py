"""Plackett–Luce ratings, with openskill's own parameters."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import lcm
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
START = 1000
_SCALE = 40
_CAUTION = 3
"""In standard deviations. It keeps one lucky evening from topping the table."""


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return round(START + _SCALE * (self.mu - _CAUTION * self.sigma))


def rate(skills: dict[int, Skill], games: Iterable[Mapping[int, int]]) -> dict[int, list[int]]:
    """Moves `skills` on through games, each a place for each player.

    Returns each player's rating after each of their games.
    """
    trails = defaultdict(list)
    for places in games:
        before = [skills.get(player, Skill()) for player in places]
        teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in before]
        rated = [_MODEL.rate(teams, ranks=ranks) for ranks in _orders(list(places.values()))]
        for player, old, *news in zip(places, before, *rated, strict=True):
            mu, sigma = fmean(new.mu for [new] in news), fmean(new.sigma for [new] in news)
            skills[player] = Skill(mu, sigma, old.games + 1)
            trails[player].append(skills[player].rating)
    return trails


def _orders(places: list[int]) -> list[list[float]]:
    """With joint winners, those who share a place take turns at each place that they cover.

    The model's own way with ties can give joint winners less than the player behind them.
    """
    if places.count(1) < 2:
        return [list(places)]
    return [
        [p + (places[:seat].count(p) + turn) % places.count(p) for seat, p in enumerate(places)]
        for turn in range(lcm(*map(places.count, places)))
    ]
