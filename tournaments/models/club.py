"""The club's settings, and the log of what its officials do."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Club(models.Model):
    """The one club that a data folder holds."""

    name = models.CharField(_("Club name"), max_length=80, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    """An ISO 4217 code, for what is started from now on. Empty for points."""
    phones_may_mend = models.BooleanField(default=True)
    """What a new club night's `phone_may_mend` is."""
    ratings_shared = models.BooleanField(default=False)
    """Whether anybody who can reach the site may read the ratings."""
    is_demo = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_club")]

    def __str__(self) -> str:
        return self.name or "Tiến Lên"


class Action(models.Model):
    """Something that an official did. It is worded when it is read, in the reader's language."""

    at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=200)
    phrase = models.CharField(max_length=200)
    facts = models.JSONField(default=dict)
    path = models.CharField(max_length=200, blank=True)
    """The page of what it was done to."""

    class Meta:
        ordering = ["-pk"]
