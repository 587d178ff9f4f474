"""The first three places of a finished tournament."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tournaments.models import Tournament
from tournaments.standings.reports import Placing, placings
from tournaments.standings.results import Results

_LOWEST_STEP = 3
_MOST_ON_A_STEP = 4


class Step(NamedTuple):
    place: int | None
    placings: list[Placing]
    more: int
    """How many others share it, for whom there is no room."""


def podium(tournament: Tournament, results: Results) -> list[Step]:
    """Those who tie share a step, so two winners leave no second place."""
    on_it = sum(place <= _LOWEST_STEP for place in results.places.values())
    steps = []
    for place, level in groupby(placings(tournament, results, slice(on_it)), attrgetter("place")):
        sharing = list(level)
        steps.append(Step(place, sharing[:_MOST_ON_A_STEP], len(sharing[_MOST_ON_A_STEP:])))
    return steps
