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

    @property
    def provisional(self) -> bool:
        return self.rating.games < ENOUGH_GAMES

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
    name = Player.objects.filter(pk=OuterRef("player")).values(order=NameOrder(""))
    place = Window(Rank(), order_by=F("value").desc())
    return _current(provisional).annotate(place=place).order_by("-value", Subquery(name), "player")


def with_players(ratings: Iterable[Rating]) -> list[Rated]:
    """For one page of `ratings_in_order`."""
    players = Player.objects.in_bulk([rating.player for rating in ratings])
    return [Rated(vars(r)["place"], players[r.player], r) for r in ratings if r.player in players]


def rating_of(player: Player) -> Rated | None:
    """Placed among those with enough games."""
    rating = Rating.objects.filter(player=player.pk).first()
    if rating is None:
        return None
    return Rated(
        _current(provisional=False).filter(value__gt=rating.value).count() + 1, player, rating
    )


def ratings_after_each_game(player: Player) -> list[tuple[date, int]]:
    steps = RatingStep.objects.filter(player=player.pk).order_by("tally__date", "tally__session_id")
    trails = steps.values_list("tally__date", "trail")
    return [(day, rating) for day, trail in trails for rating in trail]


def _current(provisional: bool | None) -> QuerySet[Rating]:
    everybody = Rating.objects.filter(player__in=Player.objects.values("pk"))
    if provisional is None:
        return everybody
    few = Q(games__lt=ENOUGH_GAMES)
    return everybody.filter(few if provisional else ~few)
