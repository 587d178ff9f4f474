"""Does a player pass on one opponent's plays more often than the positions explain?

docs/fair-play.md gives the method and its measured error rates.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from statistics import NormalDist
from typing import Final, NamedTuple

from tournaments.analysis.regression import Features, fitted_rates, unexplained

FALSE_ALARMS: Final = 0.05
"""The chance of any flag in an honest club, shared out among the pairs compared."""
FEWEST_GAMES: Final = 10
FEWEST_CHANCES: Final = 20
"""Against the opponent, and as many against the rest."""
_LEEWAY: Final = 0.2
"""In log-odds. No model of the position is exact, and enough games would flag any small error."""
_DOUBT: Final = 10
"""Chances' worth of belief that an opponent is treated like any other, for one seldom met."""


class Choice(NamedTuple):
    """A player could beat an opponent's play, and did or did not."""

    player: int
    opponent: int
    session: int
    game: int
    line: int
    situation: Features
    passed: bool

    @property
    def features(self) -> Features:
        """The session is one of them, since moods come and go."""
        return (*self.situation, self.session)


class Comparison(NamedTuple):
    player: int
    opponent: int
    games: int
    chances: int
    passes: int
    other_chances: int
    other_passes: int
    excess: float
    """Passes beyond those that the positions explain."""
    room: float
    """What the excess would be if the player spared this opponent every time."""
    variance: float
    oddest: list[Choice]
    """The passes, least expected first."""


class Report(NamedTuple):
    compared: int
    flags: list[Comparison]
    """The strongest first."""


def find_soft_play(choices: Iterable[Choice]) -> Report:
    by_player: dict[int, list[Choice]] = defaultdict(list)
    for choice in choices:
        by_player[choice.player].append(choice)
    by_opponent: dict[int, list[Comparison]] = defaultdict(list)
    for own in by_player.values():
        for comparison in _comparisons(own):
            by_opponent[comparison.opponent].append(comparison)
    scored = [
        (_score(comparison, [other for other in facing if other is not comparison]), comparison)
        for facing in by_opponent.values()
        for comparison in facing
        if _is_enough(comparison)
    ]
    if not scored:
        return Report(0, [])
    bar = NormalDist().inv_cdf(1 - FALSE_ALARMS / len(scored))
    scored.sort(key=lambda each: -each[0])
    return Report(len(scored), [comparison for score, comparison in scored if score > bar])


def _is_enough(comparison: Comparison) -> bool:
    fewest = min(comparison.chances, comparison.other_chances)
    return comparison.games >= FEWEST_GAMES and fewest >= FEWEST_CHANCES


def _comparisons(choices: Sequence[Choice]) -> Iterator[Comparison]:
    """One player against each opponent."""
    passed = [choice.passed for choice in choices]
    rates = fitted_rates([choice.features for choice in choices], passed)
    sessions: dict[int, list[tuple[float, Choice]]] = defaultdict(list)
    met: dict[int, dict[int, None]] = defaultdict(dict)
    for choice, rate in zip(choices, rates, strict=True):
        sessions[choice.session].append((rate, choice))
        met[choice.opponent][choice.session] = None
    for opponent, shared in met.items():
        yield _compare(opponent, [each for session in shared for each in sessions[session]])


def _compare(opponent: int, rated: list[tuple[float, Choice]]) -> Comparison:
    """A score test of this opponent against the others at the same tables.

    A choice counts only as far as its position does not already tell who the opponent was.
    """
    contrasts, weight = unexplained(
        [choice.features for _, choice in rated],
        [choice.opponent == opponent for _, choice in rated],
        [rate * (1 - rate) for rate, _ in rated],
    )
    excess: dict[tuple[int, int], float] = defaultdict(float)
    for (rate, choice), contrast in zip(rated, contrasts, strict=True):
        excess[choice.session, choice.game] += contrast * (choice.passed - rate)
    faced = [(rate, choice) for rate, choice in rated if choice.opponent == opponent]
    rest = [(rate, choice) for rate, choice in rated if choice.opponent != opponent]
    # Choices in one game hang together: a 2 that is being saved is held back again and again.
    total = sum(excess.values())
    between_games = sum((each - total / len(excess)) ** 2 for each in excess.values())
    passes = [choice for _, choice in sorted(faced, key=lambda each: each[0]) if choice.passed]
    return Comparison(
        player=faced[0][1].player,
        opponent=opponent,
        games=len({(choice.session, choice.game) for _, choice in faced}),
        chances=len(faced),
        passes=len(passes),
        other_chances=len(rest),
        other_passes=sum(choice.passed for _, choice in rest),
        excess=total,
        room=sum(c**2 * (1 - rate) for (rate, _), c in zip(rated, contrasts, strict=True)),
        variance=max(weight, between_games) + (_LEEWAY * weight) ** 2,
        oddest=passes,
    )


def _score(comparison: Comparison, others: list[Comparison]) -> float:
    """In standard errors, after taking off what everybody else also lets this opponent get by."""
    room = sum(other.room for other in others) + _DOUBT
    usual = max(0.0, sum(other.excess for other in others) / room)
    return (comparison.excess - usual * comparison.room) / sqrt(comparison.variance)
