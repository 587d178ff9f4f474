"""Plackett–Luce ratings, fitted to a game that is mostly luck by `benchmarks.ratings`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from math import lcm
from statistics import NormalDist, fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

START = 1000
ENOUGH_GAMES = 20
"""With fewer, a rating says too little to be ranked with the others."""
_REACH = NormalDist().inv_cdf(0.95)
"""Of a 90% interval, in standard deviations."""


def model(*, luck: float, drift: float) -> PlackettLuce:
    """Both are measured against openskill's own σ, which stands for how much members differ."""
    # Its own gamma slows the fall of σ, which leaves every interval too wide.
    return PlackettLuce(beta=luck, tau=drift, gamma=lambda *_: 1.0)


MODEL = model(luck=17, drift=0.1)
_SCALE = 1000 * 3 / (8 * MODEL.beta)
"""So that 100 of rating is a tenth of an opponent beaten in each game of four."""


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return round(START + _SCALE * (self.mu - MODEL.mu))

    @property
    def margin(self) -> int:
        """The true rating is this near, nine times in ten."""
        return round(_SCALE * _REACH * self.sigma)


def rate(
    skills: dict[int, Skill], games: Iterable[Mapping[int, int]], by: PlackettLuce = MODEL
) -> dict[int, list[int]]:
    """Moves `skills` on through games, each a place for each player.

    Returns each player's rating after each of their games.
    """
    trails = defaultdict(list)
    for places in games:
        before = [skills.get(player, Skill()) for player in places]
        teams = [[by.rating(skill.mu, skill.sigma)] for skill in before]
        rated = [by.rate(teams, ranks=ranks) for ranks in _orders(list(places.values()))]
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
