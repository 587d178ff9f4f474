"""The reviews of games, and those that are still to be made."""

from django.db import models

from replays.models import Log, Participant
from tournaments.models.sessions import Session


class Review(models.Model):
    """Names its game by number, because a rebuild makes every game's row afresh."""

    class Wanted(models.IntegerChoices):
        """The highest is made first."""

        NO = 0
        UNASKED = 1
        WITH_OTHERS = 2
        BY_ITSELF = 3

    log = models.ForeignKey(Log, models.CASCADE, related_name="reviews", db_index=False)
    number = models.PositiveIntegerField()
    wanted = models.PositiveSmallIntegerField(
        choices=Wanted, default=Wanted.NO, db_default=Wanted.NO, db_index=True
    )
    percent = models.PositiveSmallIntegerField(default=0, db_default=0)
    digest = models.CharField(max_length=64)
    """Of the game as it was reviewed. Once the game differs, the result counts for nothing."""
    result = models.JSONField(null=True, blank=True)
    """None until it is made, or if it failed. Its lines count from the game's first."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "number"], name="one_review_per_game")
        ]


class Split(models.Model):
    """One player's result in a reviewed game, in points above par, as two parts that add up."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="splits", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="splits")
    deal = models.FloatField()
    play = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "participant"], name="one_split_per_player")
        ]


class ReviewCheck(models.Model):
    """The session's reviews all fitted its games when it had this revision."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="review_check")
    revision = models.PositiveIntegerField()
