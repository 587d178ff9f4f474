"""What an import of a list did, so that it can be undone."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models.players import Player
from tournaments.models.tournaments import Entry, Tournament


class ListImport(models.Model):
    at = models.DateTimeField(default=timezone.now)
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="+")
    players = models.ManyToManyField(Player, related_name="list_imports")
    """Those whom it added to the club, and who are still there."""
    entries = models.ManyToManyField(Entry, related_name="+")
    added = models.PositiveIntegerField()
    known = models.PositiveIntegerField()
    """How many of its players were in the club already."""
    entered = models.PositiveIntegerField(default=0)
    last_payment = models.PositiveBigIntegerField(default=0)
    """The ledger's latest at the time. A later one may be an entry fee."""
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]

    def get_absolute_url(self) -> str:
        return reverse("list-import", args=[self.pk])
