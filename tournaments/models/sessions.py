from hashlib import sha256

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from replays.models import Log, Participant
from replays.records import PHONE
from tournaments.models.players import Player
from tournaments.models.titles import session_title


class Direction(models.TextChoices):
    CLOCKWISE = "clockwise", _("Clockwise")
    ANTICLOCKWISE = "anticlockwise", _("Anticlockwise")


STARTER = "start link "
"""How the author of what a member chose on the start form begins."""


class StartLink(models.Model):
    """Lets whoever scans it start a table of their own. It is kept as it is, to be shown again."""

    secret = models.CharField(max_length=40, unique=True)
    suggests_names = models.BooleanField(default=False)
    """Whether its form lists the club's players."""
    revoked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["revoked"], condition=models.Q(revoked=False), name="one_live_start_link"
            )
        ]

    def __str__(self) -> str:
        return f"{STARTER}{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("start-table", args=[self.secret])


def counted(path: str = "") -> models.Q:
    """The sessions that lists and figures take in. `path` leads to one, such as `session__`."""
    return models.Q((f"{path}set_aside", False))


class Session(models.Model):
    """The games of one table."""

    log = models.OneToOneField(Log, models.PROTECT, related_name="session")
    name = models.CharField(max_length=120)
    date = models.DateField(default=timezone.localdate, db_index=True)
    direction = models.CharField(max_length=16, choices=Direction, default=Direction.CLOCKWISE)
    shared = models.BooleanField(default=False)
    """Whether anybody who can reach the site may watch."""
    currency = models.CharField(max_length=3, blank=True)
    for_stakes = models.BooleanField(default=True)
    """Whether its payouts go into the ledger."""
    settled = models.BooleanField(default=False, db_default=False)
    """Its payouts were paid before it came here, and so are in no ledger."""
    phone_may_mend = models.BooleanField(default=False)
    """Whether the table's phone may correct games and change seats. Never so in a tournament."""
    set_aside = models.BooleanField(default=False)
    """It was made by mistake: it is kept whole, and counts for nothing."""
    start_link = models.ForeignKey(
        StartLink, models.PROTECT, null=True, blank=True, related_name="sessions"
    )
    """What members started it with, if no organiser did."""
    revision = models.PositiveIntegerField(default=0)
    """Changes with everything that its pages show, but for the plays of a game."""
    imported_digest = models.CharField(max_length=64, blank=True, db_index=True)
    imported_id = models.CharField(max_length=64, blank=True, db_default="", db_index=True)
    """The `Id` of the export that it came from."""

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return session_title(self.name)

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.pk])


class Attendance(models.Model):
    """Which of the club's players a name in a log is."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="attendance")
    session = models.ForeignKey(Session, models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, models.PROTECT, related_name="attendances")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "player"], name="one_name_per_player")
        ]


class TableLink(models.Model):
    """Lets whoever scans it record at one table. It is kept as it is, to be shown again."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="links")
    secret = models.CharField(max_length=40, unique=True)
    revoked_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session"], condition=models.Q(revoked_at=None), name="one_live_link"
            )
        ]

    def __str__(self) -> str:
        return f"{PHONE}{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("table:recorder", kwargs={"secret": self.secret})

    @property
    def followers_secret(self) -> str:
        """It only lets its holder watch, and tells nothing of the link's own secret."""
        return f"{self.pk}-{sha256(f'follow {self.secret}'.encode()).hexdigest()[:24]}"
