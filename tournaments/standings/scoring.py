"""What a player's games in one round are worth. Every figure is rounded to what is shown."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

ZERO = Decimal(0)
_SURE_DIGITS = Context(prec=22)


class GameResult(NamedTuple):
    places: dict[int, int]
    """Empty for a void game, which can still carry a penalty."""
    payouts: dict[int, Decimal]
    in_points: bool = False


class Tally(NamedTuple):
    points: Decimal = ZERO
    wins: Decimal = ZERO
    payouts: Decimal = ZERO
    weight: Decimal = ZERO
    """How many of the round's games the figures stand for."""

    def times(self, factor: Decimal) -> "Tally":
        return Tally(*(shown(figure * factor) for figure in self))


class RoundScores(NamedTuple):
    number: int
    games: int
    """What the round counts as. One on the clock alone counts as a single game."""
    tallies: Mapping[int, Tally]
    sat_out: frozenset[int]
    leads: Mapping[int, Mapping[int, int]]
    """For each player and each opponent met: games finished ahead, less games finished behind."""
    byes: frozenset[int] = frozenset()
    """Those of `sat_out` who score as winners."""


def shown(figure: Decimal) -> Decimal:
    # Thirds can add up to a hair under half a hundredth, which must still round up.
    return _SURE_DIGITS.plus(figure).quantize(Decimal("0.01"), ROUND_HALF_UP)


def total(tallies: Sequence[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))  # type: ignore[arg-type]


@lru_cache(maxsize=1024)
def points_for(scale: tuple[int, ...], seated: int, place: int, sharing: int = 1) -> Decimal:
    """A short table's place is worth its average among all the ways to fill the empty seats.

    So every table pays the same per player. Those who share a place share the points.
    """
    ways = list(combinations(scale, min(seated, len(scale))))
    covered = [min(n, len(scale)) - 1 for n in range(place, place + sharing)]
    return shown(Decimal(sum(way[n] for way in ways for n in covered)) / (len(ways) * sharing))


def counted(games: Sequence[GameResult], most: int | None) -> list[GameResult]:
    """Leaves out whatever was played after the round's last game."""
    kept, played = [], 0
    for game in games:
        if played == most:
            break
        kept.append(game)
        played += bool(game.places)
    return kept


def score_table(
    games: Sequence[GameResult], scale: tuple[int, ...], *, stretch_to: int | None
) -> dict[int, Tally]:
    """With `stretch_to`, points and wins are as for that many games, however quick the table."""
    parts: dict[int, list[Tally]] = defaultdict(list)
    for places, payouts, _in_points in games:
        sharing = Counter(places.values())
        for player, payout in payouts.items():
            if place := places.get(player):
                points = points_for(scale, len(places), place, sharing[place])
                parts[player].append(Tally(points, Decimal(place == 1), payout, Decimal(1)))
            else:
                parts[player].append(Tally(payouts=payout))
    tallies = {player: total(each) for player, each in parts.items()}
    played = sum(bool(game.places) for game in games)
    if not stretch_to or played in (0, stretch_to):
        return tallies
    factor = Decimal(stretch_to) / played
    if all(game.in_points for game in games):
        return {player: tally.times(factor) for player, tally in tallies.items()}
    # Payouts sum to zero at any speed, and stay what was really paid.
    return {p: tally.times(factor)._replace(payouts=tally.payouts) for p, tally in tallies.items()}


def leads_in(games: Sequence[GameResult]) -> dict[int, dict[int, int]]:
    leads: dict[int, dict[int, int]] = defaultdict(dict)
    for game in games:
        for (one, place), (other, theirs) in combinations(game.places.items(), 2):
            lead = leads[one].get(other, 0) + (place < theirs) - (place > theirs)
            leads[one][other], leads[other][one] = lead, -lead
    return dict(leads)
