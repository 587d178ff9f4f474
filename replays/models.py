"""`Event` rows are the truth. `Game`, `Score` and `Finding` are derived from them."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from replays.fields import AmountField

MAX_KEY = 200
PHONE = "table link "
"""How the author of a table's own events begins. No official's name can hold a space."""


class Log(models.Model):
    """Everything that happened at one table."""

    seq = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, blank=True)
    """The hash of the last event."""
    closed = models.BooleanField(default=False)
    rotation = models.TextField(blank=True, default="")
    """The line of the last rotation event."""
    merged = models.TextField(blank=True, default="")
    """The labels of players who were merged or deleted, as `store/merged.py` reads them."""

    def __str__(self) -> str:
        return f"log {self.pk}"


class Participant(models.Model):
    """Events say `P1`. The name is put in on the way out, so it can change and they cannot."""

    log = models.ForeignKey(Log, models.CASCADE, related_name="participants")
    label = models.CharField(max_length=12)
    name = models.CharField(max_length=MAX_NAME)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "label"], name="one_participant_per_label"),
            models.UniqueConstraint(fields=["log", "name"], name="one_participant_per_name"),
        ]

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    class Kind(models.TextChoices):
        LINE = "line", _("Recorded")
        UNDO = "undo", _("Undone")
        CORRECTION = "correction", _("Corrected")
        CLOSE = "close", _("Closed")
        REOPEN = "reopen", _("Reopened")
        ROTATION = "rotation", _("Rotation chosen")

    log = models.ForeignKey(Log, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    game = models.PositiveIntegerField()
    batch = models.PositiveIntegerField()
    """The `seq` of the first event made by the same tap. Undo takes back a whole batch."""
    line = models.TextField(blank=True)
    """The line added or undone. A correction holds all the game's lines as they now stand."""
    author = models.CharField(max_length=200)
    reason = models.TextField(blank=True)
    at = models.DateTimeField()
    key = models.CharField(max_length=MAX_KEY, null=True, blank=True)  # noqa: DJ001 - unique if set
    """The client's own name for its request, on the last event that the request made."""
    request = models.CharField(max_length=16, blank=True)
    """A digest of what was sent with the key."""
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "seq"], name="one_event_per_seq"),
            models.UniqueConstraint(fields=["log", "key"], name="one_event_per_key"),
            models.CheckConstraint(
                condition=models.Q(batch__gte=1, batch__lte=models.F("seq")),
                name="batch_starts_at_or_before_event",
            ),
        ]
        indexes = [models.Index(fields=["log", "game"], name="events_of_a_game")]

    def __str__(self) -> str:
        return f"log {self.log_id}, event {self.seq}"


class Game(models.Model):
    log = models.ForeignKey(Log, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    first_line = models.PositiveIntegerField()
    """Where the game starts in the exported file, which is the numbering that remarks cite."""
    text = models.TextField()
    """Its lines as they now stand, up to the next `Game` line."""
    start = models.JSONField()
    """What the games before hand on, so that this one replays without them."""
    outcome = models.JSONField(null=True)
    """None until the game is over."""
    end = models.JSONField()
    over = models.BooleanField()
    seats = models.CharField(max_length=120, default="")
    """Its players' labels, in order of play."""
    preset = models.CharField(max_length=40)
    has_bomb = models.BooleanField()
    instant_win = models.BooleanField()
    void = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["log", "number"], name="one_game_per_number")
        ]
        indexes = [
            models.Index(
                fields=["log", "number", "over", "preset", "has_bomb", "instant_win", "void"],
                name="all_that_a_search_asks",
            )
        ]

    def __str__(self) -> str:
        return f"log {self.log_id}, game {self.number}"


class Score(models.Model):
    """One player's part in a game that is over."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="scores", db_index=False)
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="scores")
    place = models.PositiveSmallIntegerField(null=True)
    """None in a void game."""
    payout = AmountField()
    in_points = models.BooleanField(db_default=False)
    """Whether the payout was only scored, and so is owed by nobody."""

    class Meta:
        indexes = [
            models.Index(
                fields=["participant"], condition=models.Q(in_points=True), name="scores_in_points"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["game", "participant"], name="one_score_per_player")
        ]

    def __str__(self) -> str:
        return f"score {self.pk}"


class Finding(models.Model):
    """That a game which is over has a finding of this kind, so that it can be searched for."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="findings", db_index=False)
    code = models.CharField(max_length=40, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_row_per_finding")]

    def __str__(self) -> str:
        return self.code
