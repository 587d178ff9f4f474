"""What a place is worth in a season, and the table that the points make."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

USUAL_WEIGHT = Decimal(1)
_TENTH = Decimal("0.1")


class Result(NamedTuple):
    place: int
    field: int
    place_points: Decimal
    points: Decimal
    """The place's points times the event's weight."""


class Standing(NamedTuple):
    place: int
    player: int
    points: Decimal
    results: dict[int, Result]
    """By the event's position in the season."""
    counted: set[int]


def places_by(scores: Mapping[int, Decimal | int]) -> dict[int, int]:
    """The highest score is first. Equal scores share the better place."""
    first_with: dict[Decimal | int, int] = {}
    for place, score in enumerate(sorted(scores.values(), reverse=True), start=1):
        first_with.setdefault(score, place)
    return {player: first_with[score] for player, score in scores.items()}


def night_scores(won: Mapping[int, tuple[Decimal, Decimal]]) -> dict[int, Decimal | int]:
    """`won` is each player's money and points. They never add up: points only break a tie."""
    rank = {both: n for n, both in enumerate(sorted(set(won.values())))}
    return {player: rank[both] for player, both in won.items()}


def results_of(
    scores: Mapping[int, Decimal | int], weight: Decimal = USUAL_WEIGHT
) -> dict[int, Result]:
    """Place p of n is worth 100 × (n + 1 − p) ÷ (n + 1), so a field of any size averages 50.

    Players who tie share the points of the places that they fill.
    """
    places = places_by(scores)
    sharing = Counter(places.values())
    return {
        player: _result(place, sharing[place], len(places), weight)
        for player, place in places.items()
    }


def standings(
    events: Sequence[Mapping[int, Decimal | int]],
    best: int | None,
    weights: Sequence[Decimal] | None = None,
) -> list[Standing]:
    """Each event is a score for each player. Only the rounded points, as shown, are added up.

    A player's `best` results are those with the most points once they are weighted.
    """
    results: dict[int, dict[int, Result]] = defaultdict(dict)
    for event, scores in enumerate(events):
        weight = weights[event] if weights else USUAL_WEIGHT
        for player, result in results_of(scores, weight).items():
            results[player][event] = result
    counted, totals = {}, {}
    for player, own in results.items():
        counted[player] = set(sorted(own, key=lambda event: -own[event].points)[:best])
        totals[player] = sum((own[event].points for event in counted[player]), Decimal(0))
    return sorted(
        Standing(place, player, totals[player], results[player], counted[player])
        for player, place in places_by(totals).items()
    )


@lru_cache(maxsize=4096)
def _result(place: int, sharing: int, field: int, weight: Decimal) -> Result:
    middle = place + Decimal(sharing - 1) / 2
    points = (100 * (field + 1 - middle) / (field + 1)).quantize(_TENTH)
    return Result(place, field, points, (points * weight).quantize(_TENTH))
