"""Seasons."""

from django.db import models
from django.urls import reverse

from replays.fields import AmountField
from tournaments.models.sessions import Session
from tournaments.models.tournaments import Tournament, new_seed


class Season(models.Model):
    """Holds every tournament and club night in its dates that has not been left out."""

    name = models.CharField(max_length=120)
    first_day = models.DateField()
    last_day = models.DateField()
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    """How many of each player's results count. None for all of them."""
    minimum_games = models.PositiveSmallIntegerField(default=1)
    """A club night counts only for those who played this many games in it."""
    shared = models.BooleanField(default=False)
    """Whether anybody who can reach the site may read its table."""
    tournaments_left_out = models.ManyToManyField(Tournament, blank=True, related_name="+")
    nights_left_out = models.ManyToManyField(Session, blank=True, related_name="+")
    revision = models.PositiveIntegerField(default=new_seed)
    """Drawn at random. It changes with its settings, its weights and what is left out."""

    class Meta:
        ordering = ["-last_day", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")),
                name="a_season_runs_forward",
            ),
            models.CheckConstraint(condition=models.Q(best__gte=1), name="some_results_count"),
            models.CheckConstraint(
                condition=models.Q(minimum_games__gte=1), name="a_night_needs_a_game"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])


class EventWeight(models.Model):
    """What a tournament's or a club night's points are multiplied by, where that is not 1."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="weights")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="+"
    )
    session = models.ForeignKey(Session, models.CASCADE, null=True, blank=True, related_name="+")
    weight = AmountField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "tournament"], name="one_weight_per_cup"),
            models.UniqueConstraint(fields=["season", "session"], name="one_weight_per_night"),
            models.CheckConstraint(
                condition=models.Q(tournament=None, session__isnull=False)
                | models.Q(tournament__isnull=False, session=None),
                name="a_weight_is_of_one_event",
            ),
            models.CheckConstraint(condition=models.Q(weight__gt=0), name="a_weight_is_positive"),
        ]
