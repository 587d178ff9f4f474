"""Seasons."""

from django.db import models
from django.urls import reverse

from tournaments.models.sessions import Session
from tournaments.models.tournaments import Tournament


class Season(models.Model):
    """Holds every tournament and club night in its dates that has not been left out."""

    name = models.CharField(max_length=120)
    first_day = models.DateField()
    last_day = models.DateField()
    best = models.PositiveSmallIntegerField(null=True, blank=True)
    """How many of each player's results count. None for all of them."""
    shared = models.BooleanField(default=False)
    """Whether anybody who can reach the site may read its table."""
    tournaments_left_out = models.ManyToManyField(Tournament, blank=True, related_name="+")
    nights_left_out = models.ManyToManyField(Session, blank=True, related_name="+")

    class Meta:
        ordering = ["-last_day", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first_day__lte=models.F("last_day")),
                name="a_season_runs_forward",
            ),
            models.CheckConstraint(condition=models.Q(best__gte=1), name="some_results_count"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.pk])
