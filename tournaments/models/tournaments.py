"""A tournament, its stages and who is in it."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from replays.fields import AmountField
from tournaments.models.players import NameOrder, Player


class Scoring(models.TextChoices):
    PLACES = "places", _("Points for each place")
    PAYOUTS = "payouts", _("Payouts")


class TieBreak(models.TextChoices):
    WINS = "wins", _("Wins")
    HEAD_TO_HEAD = "head_to_head", _("Head to head")
    OPPONENTS = "opponents", _("Opponents’ strength")
    PAYOUTS = "payouts", _("Payouts")


class Remainder(models.TextChoices):
    THREES = "threes", _("Some tables have an empty seat")
    SIT_OUTS = "sit_outs", _("Players take turns to sit out")


def usual_place_points(table_size: int = 4) -> list[int]:
    """One for each player placed below."""
    return list(reversed(range(table_size)))


def usual_tie_breaks() -> list[str]:
    return list(TieBreak.values)


def new_seed() -> int:
    return secrets.randbelow(2**31)


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class Tournament(models.Model):
    name = models.CharField(max_length=120)
    date = models.DateField(default=timezone.localdate, db_index=True)
    time_zone = models.CharField(max_length=64)
    rules = models.TextField()
    stake = AmountField(default=1)
    for_stakes = models.BooleanField(default=False)
    """Whether the games' payouts are owed, and so go into the ledger, or only rank the players."""
    currency = models.CharField(max_length=3, blank=True)
    entry_fee = AmountField(default=0)
    prizes = models.JSONField(default=list, blank=True)
    """One for each place: an amount, or a share of the fees such as `50%`."""
    withdrawn_take_prizes = models.BooleanField(default=False)
    scoring = models.CharField(max_length=12, choices=Scoring, default=Scoring.PLACES)
    place_points = models.JSONField(default=usual_place_points)
    """For four places, or for as many as `table_size`."""
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True)
    remainder = models.CharField(max_length=12, choices=Remainder, default=Remainder.THREES)
    table_size = models.PositiveSmallIntegerField(default=4)
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    """The event that it was copied from. Its draws remember that one, and those before it."""
    needs_check_in = models.BooleanField(default=False)
    needs_confirmation = models.BooleanField(default=False)
    seed = models.PositiveIntegerField(default=new_seed)
    shared = models.BooleanField(default=False)
    standings_hidden = models.BooleanField(default=False)
    """Only officials see scores and places, as before a prize-giving."""
    finished = models.BooleanField(default=False)
    awards_kept = models.BooleanField(default=False)
    """Its fees, places and prizes were fixed by older rules, and stand until a figure changes."""
    revision = models.PositiveIntegerField(default=0)
    """Changes with every change outside the tables' logs."""
    door_secret = models.CharField(max_length=40, unique=True, default=new_secret)
    """In the QR code with which players check themselves in."""

    class Meta:
        ordering = ["-date", "-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(entry_fee__gte=0, stake__gt=0), name="fee_and_stake_make_sense"
            ),
            models.CheckConstraint(
                condition=models.Q(table_size__range=(2, 4)), name="a_table_seats_two_to_four"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def begun(self) -> bool:
        return self.rounds.exclude(status="draft").exists()

    def earlier_events(self) -> list[int]:
        """The ids of the one that it follows, and of those before that, latest first."""
        if self.follows_id is None:
            return []
        follows = dict(Tournament.objects.exclude(follows=None).values_list("pk", "follows"))
        chain = [self.follows_id]
        while chain[-1] in follows:
            chain.append(follows.pop(chain[-1]))
        return chain


class Stage(models.Model):
    class Kind(models.TextChoices):
        ROTATION = "rotation", _("Rotation")
        SWISS = "swiss", _("Swiss")
        KNOCKOUT = "knockout", _("Knockout")
        FINAL = "final", _("Final")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    length = models.PositiveSmallIntegerField(default=1)
    """In rounds. A knockout ignores it, and goes on until one table is left."""
    cut = models.PositiveSmallIntegerField(null=True, blank=True)
    """How many players go through to it. None for everybody."""
    games = models.PositiveSmallIntegerField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_stage_per_number"),
            models.CheckConstraint(
                condition=models.Q(games__isnull=False) | models.Q(minutes__isnull=False),
                name="a_round_has_games_or_a_clock",
            ),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Entry(models.Model):
    class Status(models.TextChoices):
        EXPECTED = "expected", _("Not checked in")
        PRESENT = "present", _("Checked in")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    status = models.CharField(max_length=12, choices=Status, default=Status.PRESENT)
    team = models.CharField(max_length=60, blank=True)
    """Team-mates have the very same text, which `entries.teams` sees to."""
    fixed_table = models.PositiveSmallIntegerField(null=True, blank=True)
    pays_fee = models.BooleanField(default=True)
    came_as_substitute = models.BooleanField(default=False)
    """Whether it was made for one, and so is not copied to the next week."""
    substitute = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    substituted_in = models.PositiveSmallIntegerField(null=True, blank=True)
    """The round. Until they have played from then on, the substitute holds this entry's place."""
    fee = AmountField(default=0)
    """Derived: what the player owes the club for entering."""
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    """Derived, like `prize`, and set only while the tournament is finished."""
    prize = AmountField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return str(self.player)

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.tournament_id, self.pk])

    @property
    def withdrawn(self) -> bool:
        return self.status == self.Status.WITHDRAWN


def in_name_order(entries: models.QuerySet[Entry]) -> models.QuerySet[Entry]:
    """With their players. Hùng and Hưng can sort alike, and pages of them must not overlap."""
    return entries.select_related("player").order_by(NameOrder("player__"), "player_id")


class KeptApart(models.Model):
    """Two players who are not to be drawn at one table."""

    first = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    second = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_wish_per_pair"),
            models.CheckConstraint(
                condition=models.Q(first__lt=models.F("second")), name="a_pair_has_one_order"
            ),
        ]
