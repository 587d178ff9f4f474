"""Results added up as the deal and the play, for a player or for a session."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import fmean, pstdev, stdev
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from replays.models import Game
from tournaments.analysis.backlog import outdated, unchecked
from tournaments.models import Player, Review, Session, Split, counted

_FEW_GAMES: Final = 10
_USUAL_SPREAD: Final = 1.1
"""Of a result at a table of four. A few games may happen to have far less, or none."""
_DEAL_SPREAD: Final = 0.5
"""Of the deal's part of it."""


class Part(NamedTuple):
    """In points above par."""

    total: float
    per_game: float
    margin: float
    """Half the width of the 95% interval of `per_game`."""

    @classmethod
    def of(cls, figures: Sequence[float], usual_spread: float) -> "Part":
        return cls(sum(figures), fmean(figures), _margin(figures, usual_spread))

    @property
    def low(self) -> float:
        return self.per_game - self.margin

    @property
    def high(self) -> float:
        return self.per_game + self.margin

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out par."""
        return abs(self.per_game) > self.margin


class DealAndPlay(NamedTuple):
    games: int
    deal: Part
    play: Part
    result: Part

    @classmethod
    def of(cls, splits: Sequence[tuple[float, float, int]]) -> "DealAndPlay":
        """Takes each game's deal, play and number of seats."""
        deals, plays, sizes = zip(*splits, strict=True)
        results = [deal + play for deal, play, _size in splits]
        # The variance of a place at a table of n is in proportion to n² - 1.
        scale = sqrt(fmean(size**2 - 1 for size in sizes) / (4**2 - 1))
        return cls(
            len(splits),
            Part.of(deals, scale * _DEAL_SPREAD),
            Part.of(plays, scale * _USUAL_SPREAD),
            Part.of(results, scale * _USUAL_SPREAD),
        )


def of_player(player: Player) -> DealAndPlay | None:
    sessions = Session.objects.filter(counted(), attendances__player=player)
    own = _standing(sessions).filter(participant__attendance__player=player)
    splits = [split for _name, split in _read(own)]
    return DealAndPlay.of(splits) if splits else None


def of_session(session: Session) -> list[tuple[str, DealAndPlay]]:
    """By name, with the best play first."""
    by_name = defaultdict(list)
    splits = _standing(Session.objects.filter(pk=session.pk))
    for name, split in _read(splits):
        by_name[name].append(split)
    rows = [(name, DealAndPlay.of(each)) for name, each in by_name.items()]
    return sorted(rows, key=lambda row: (-row[1].play.per_game, row[0]))


def _standing(sessions: QuerySet[Session]) -> QuerySet[Split]:
    """Games are read only where a session has changed since the worker checked it."""
    stale = outdated(Review.objects.filter(log__in=unchecked(sessions).values("log")))
    splits = Split.objects.filter(review__log__in=sessions.values("log"))
    return splits.filter(review__result__isnull=False).exclude(review__in=stale)


def _read(splits: QuerySet[Split]) -> Iterator[tuple[str, tuple[float, float, int]]]:
    game = Game.objects.filter(log=OuterRef("review__log"), number=OuterRef("review__number"))
    rows = splits.filter(Exists(game)).annotate(seats=game.values("seats"))
    for name, deal, play, seats in rows.values_list("participant__name", "deal", "play", "seats"):
        yield name, (deal, play, len(seats.split()))


def _margin(figures: Sequence[float], usual_spread: float) -> float:
    games = len(figures)
    if games < _FEW_GAMES:
        return 1.96 * max(pstdev(figures), usual_spread) / sqrt(games)
    student = 1.96 + 2.6 / (games - 1)  # Within 0.02 of Student's t.
    return student * stdev(figures) / sqrt(games)
