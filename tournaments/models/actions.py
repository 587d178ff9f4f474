from django.db import models
from django.utils import timezone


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
