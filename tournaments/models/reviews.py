"""What the search of an ending found."""

from django.db import models

from replays.models import Log
from tournaments.models.jobs import Job


class Review(models.Model):
    """Names its game by number, because a rebuild makes every game's row afresh."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="reviews", db_index=False)
    number = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    """Of the game as it was reviewed. Once the game differs, the review counts for nothing."""
    job = models.OneToOneField(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    result = models.JSONField(null=True, blank=True)
    """None until the search is done. Its lines count from the game's first."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "number"], name="one_review_per_game")
        ]

    @property
    def under_way(self) -> bool:
        return self.job is not None and not self.job.finished
