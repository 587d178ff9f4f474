"""Reading the ratings."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Rank

from tournaments.models import NameOrder, Player, Rating, RatingStep
from tournaments.ratings.skill import ENOUGH_GAMES, Skill


class Rated(NamedTuple):
    place: int
    player: Player
    rating: Rating
    provisional: bool
    """Whether it rests on too few games."""

    @property
    def margin(self) -> int:
        return Skill(sigma=self.rating.sigma).margin

    @property
    def low(self) -> int:
        return self.rating.value - self.margin

    @property
    def high(self) -> int:
        return self.rating.value + self.margin


def ratings_in_order(*, provisional: bool | None = None) -> QuerySet[Rating]:
    """Best first, each with its `place` in this list. Equal ratings share one."""
    return _placed(_current(provisional))


def ranked_then_provisional() -> QuerySet[Rating]:
    """Both lists of `ratings_in_order`, one after the other."""
    return _placed(_current(), "provisional")


def with_players(ratings: Iterable[Rating]) -> list[Rated]:
    """For one page of either."""
    players = Player.objects.in_bulk([rating.player for rating in ratings])
    return [
        Rated(vars(each)["place"], players[each.player], each, vars(each)["provisional"])
        for each in ratings
        if each.player in players
    ]


def rating_of(player: Player) -> Rated | None:
    """Placed among those with enough games."""
    rating = _current().filter(player=player.pk).first()
    if rating is None:
        return None
    ahead = _current(provisional=False).filter(value__gt=rating.value).count()
    return Rated(ahead + 1, player, rating, vars(rating)["provisional"])


def ratings_after_each_game(player: Player) -> list[tuple[date, int]]:
    steps = RatingStep.objects.filter(player=player.pk).order_by("tally__date", "tally__session_id")
    trails = steps.values_list("tally__date", "trail")
    return [(day, rating) for day, trail in trails for rating in trail]


def _current(provisional: bool | None = None) -> QuerySet[Rating]:
    everybody = Rating.objects.filter(player__in=Player.objects.values("pk"))
    marked = everybody.annotate(provisional=Q(games__lt=ENOUGH_GAMES))
    return marked if provisional is None else marked.filter(provisional=provisional)


def _placed(ratings: QuerySet[Rating], *apart_by: str) -> QuerySet[Rating]:
    name = Player.objects.filter(pk=OuterRef("player")).values(order=NameOrder(""))
    place = Window(Rank(), partition_by=list(map(F, apart_by)) or None, order_by=F("value").desc())
    return ratings.annotate(place=place).order_by(*apart_by, "-value", Subquery(name), "player")
