"""Payments between players, and to and from the club."""

from django.db import models
from django.utils import timezone

from replays.fields import AmountField
from tournaments.models.players import Player
from tournaments.models.sessions import Session


class Payment(models.Model):
    """A note that money changed hands. A payer or payee of None is the club."""

    payer = models.ForeignKey(Player, models.PROTECT, null=True, related_name="payments_made")
    payee = models.ForeignKey(Player, models.PROTECT, null=True, related_name="payments_received")
    amount = AmountField()
    currency = models.CharField(max_length=3, blank=True)
    date = models.DateField(default=timezone.localdate)
    session = models.ForeignKey(
        Session, models.SET_NULL, null=True, blank=True, related_name="payments"
    )
    """The evening that it settles, if it is for just one."""
    key = models.CharField(max_length=64, unique=True)
    """The sender's own name for the request, so that sending it twice records it once."""
    withdrawn_at = models.DateTimeField(null=True, blank=True)
    allocated = models.BooleanField(default=False)
    """Whether a payment for no one evening has its `Allocation` rows yet."""

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(condition=models.Q(amount__gt=0), name="a_payment_is_positive"),
            # Payer and payee may be one player: that is what merging the two leaves.
            models.CheckConstraint(
                condition=models.Q(payer__isnull=False) | models.Q(payee__isnull=False),
                name="a_payment_has_a_player",
            ),
        ]


class Allocation(models.Model):
    """What a payment for no one evening did to a party's balance for one evening.

    It is kept because it depends on what was owed at that moment. A payment's rows for an evening
    add up to zero.
    """

    payment = models.ForeignKey(Payment, models.CASCADE, related_name="allocations")
    session = models.ForeignKey(Session, models.CASCADE, related_name="allocations")
    party = models.ForeignKey(Player, models.PROTECT, null=True, related_name="allocations")
    amount = AmountField()
