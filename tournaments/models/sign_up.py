"""A tournament's public page, and those who have signed up on it."""

from uuid import uuid4

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from engine.notation.limits import MAX_NAME
from tournaments.models.players import Player
from tournaments.models.tournaments import Tournament, new_secret


class SignUpPage(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Open for sign-up")
        CLOSED = "closed", _("Shown, but takes no sign-ups")
        HIDDEN = "hidden", _("Taken down")

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="sign_up_page")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    """In its address, so that a page which is not listed is found only by those who are told."""
    uid = models.UUIDField(default=uuid4)
    """By which a calendar knows the event again."""
    status = models.CharField(max_length=12, choices=Status, default=Status.OPEN)
    listed = models.BooleanField(default=True)
    """On a visitor's home page."""
    venue = models.CharField(max_length=200, blank=True)
    starts = models.TimeField(null=True, blank=True)
    """On the tournament's date, in its time zone."""
    ends = models.TimeField(null=True, blank=True)
    """On the next day, unless it is later than `starts`."""
    details = models.TextField(blank=True)
    cap = models.PositiveSmallIntegerField(null=True, blank=True)
    asks_team = models.BooleanField(default=False)
    confirms_everybody = models.BooleanField(default=False)
    """The organiser confirms every typed name, and not only one that may be a member's."""

    def __str__(self) -> str:
        return str(self.tournament)

    def get_absolute_url(self) -> str:
        return reverse("sign-up", args=[self.secret])


class SignUp(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting"
        PLACED = "placed"
        """It was given a place, which is kept for it until it has a player, and so an entry."""
        WITHDRAWN = "withdrawn"

    page = models.ForeignKey(SignUpPage, models.CASCADE, related_name="sign_ups")
    secret = models.CharField(max_length=40, unique=True, default=new_secret)
    """In its private link."""
    name = models.CharField(max_length=MAX_NAME)
    """As it was typed."""
    contact = models.CharField(max_length=200, blank=True)
    """For organisers alone."""
    team = models.CharField(max_length=60, blank=True)
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    queued_at = models.DateTimeField(default=timezone.now)
    placed_at = models.DateTimeField(null=True, blank=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="sign_ups")
    """None while the name is in doubt, and for a newcomer on the waiting list."""
    player_secret = models.CharField(max_length=40, blank=True)
    """Of the player whom it added or who tapped. It never leads to any other private link."""
    in_doubt = models.BooleanField(default=False)
    """The organiser has yet to say who it is."""
    confirmed = models.BooleanField(default=False)
    """They have said so, and are not asked again."""
    made_player = models.BooleanField(default=False)
    made_entry = models.BooleanField(default=False)
    """Like `made_player`, it says what goes with it when it is removed."""

    class Meta:
        ordering = ["queued_at", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(in_doubt=False) | models.Q(player=None),
                name="a_name_in_doubt_is_nobody_yet",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("own-sign-up", args=[self.secret])
