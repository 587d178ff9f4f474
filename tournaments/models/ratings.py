"""Rows derived from the games, so that no page has to read them all. Any can be made again.

A player is kept here by plain number. Merging two players leaves these rows alone, and the
ratings are then found stale because they name somebody who is gone.
"""

from django.db import models

from replays.fields import AmountField
from replays.models import Participant
from tournaments.models.sessions import Session


class Tally(models.Model):
    """The figures of a session's games, as they stood at one `seq` of its log."""

    session = models.OneToOneField(Session, models.SET_NULL, null=True, related_name="tally")
    """None once the session is deleted, until the ratings after it are taken back."""
    seq = models.PositiveIntegerField()
    date = models.DateField()
    rated = models.BooleanField(default=False)
    """In order of date and session, the rated tallies all come before the others."""
    games = models.JSONField()
    """For each game, a `statistics.parts.Part` for each seat."""

    class Meta:
        indexes = [models.Index(fields=["date", "session"], name="tallies_in_order")]


class Subtotal(models.Model):
    """One player's scores in a log, added up. It holds only while the log is at `seq`."""

    participant = models.OneToOneField(
        Participant, models.CASCADE, primary_key=True, related_name="subtotal"
    )
    seq = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    payout = AmountField()


class StoredSkill(models.Model):
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        abstract = True


class RatingStep(StoredSkill):
    """Where a session left a player, so that ratings can be taken up again from any session."""

    tally = models.ForeignKey(Tally, models.CASCADE, related_name="steps", db_index=False)
    player = models.PositiveBigIntegerField(db_index=True)
    trail = models.JSONField()
    """The player's rating after each game of the session."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tally", "player"], name="one_step_per_session")
        ]


class Rating(StoredSkill):
    """A player's last step. All are replaced at once, so the table is never half worked out."""

    player = models.PositiveBigIntegerField(primary_key=True)
    value = models.IntegerField()


class RatingsLock(models.Model):
    """The one row through which every write to the tables above goes."""

    version = models.PositiveBigIntegerField(default=0)
    settled = models.BooleanField(default=True)
    """Whether every tally is rated, and `Rating` holds the outcome."""

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_ratings_lock")]
