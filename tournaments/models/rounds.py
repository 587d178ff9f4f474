"""Who sits where in each round of a tournament."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.fields import AmountField
from tournaments.models.sessions import Session
from tournaments.models.tournaments import Entry, Stage, Tournament, new_secret


def published(path: str = "") -> Q:
    """The rounds that are past their draft. `path` leads to one, such as `round__`."""
    return Q((f"{path}published_at__isnull", False))


class Round(models.Model):
    class Status(models.TextChoices):
        DRAFT = "draft"
        IN_PLAY = "in_play"
        ENDED = "ended"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.RESTRICT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=12, choices=Status, default=Status.DRAFT)
    """Only officials see a draft. `rounds/transitions.py` alone changes this."""
    basis = models.CharField(max_length=64, blank=True)
    """A digest of all that the draw rested on. Once that differs, the draft is out of date."""
    games = models.PositiveSmallIntegerField(null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    """Like `games`, copied from the stage, which can then be changed for its later rounds."""
    cut = models.JSONField(null=True, blank=True)
    """If the round starts from a cut: the fields of a `cuts.Cut`."""
    published_at = models.DateTimeField(null=True, blank=True)
    clock_started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number"),
            models.UniqueConstraint(
                fields=["tournament"], condition=~Q(status="ended"), name="one_round_at_a_time"
            ),
            models.CheckConstraint(
                condition=Q(status="draft", published_at=None, clock_started_at=None, ended_at=None)
                | Q(status="in_play", published_at__isnull=False, ended_at=None)
                | Q(status="ended", published_at__isnull=False, ended_at__isnull=False),
                name="a_rounds_times_fit_its_status",
            ),
        ]

    def __str__(self) -> str:
        return _("Round %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.tournament_id, self.number])

    @property
    def title(self) -> str:
        """A final of one round goes by that name."""
        is_the_final = self.stage.kind == Stage.Kind.FINAL and self.stage.length == 1
        return str(self.stage if is_the_final else self)

    @property
    def is_draft(self) -> bool:
        return self.status == self.Status.DRAFT

    @property
    def is_live(self) -> bool:
        return self.status == self.Status.IN_PLAY

    @property
    def has_ended(self) -> bool:
        return self.status == self.Status.ENDED


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    match = models.PositiveSmallIntegerField(null=True, blank=True)
    """Its place in a bracket. The winner of match `n` goes to `n // 2`, and the final is 1."""
    session = models.OneToOneField(
        Session, models.PROTECT, null=True, blank=True, related_name="table"
    )
    """Made when the round is published."""
    extra_minutes = models.PositiveSmallIntegerField(default=0)
    accepted_seq = models.PositiveIntegerField(null=True, blank=True)
    """The last event of the log that an official has accepted in the players' place."""
    last_game = models.PositiveIntegerField(null=True, blank=True)
    """The game that was in hand when time ran out, noted at the first change after that."""

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")
        ]

    def __str__(self) -> str:
        return _("Table %(number)d") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse(
            "round-table", args=[self.round.tournament_id, self.round.number, self.number]
        )


class TableCard(models.Model):
    """A QR code that lies on a table all day, and opens the recorder of the round in play."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="cards")
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=40, unique=True, default=new_secret)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_card_per_table")
        ]

    def get_absolute_url(self) -> str:
        return reverse("table-card", args=[self.secret])


class Seat(models.Model):
    """A player's part in a round. Once it is published, `tables/seats.py` alone moves it."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="seats")
    """None for a player who sits the round out."""
    position = models.PositiveSmallIntegerField(null=True, blank=True)
    """From 1, in order of play. None too for one who has left the table or is yet to join."""
    bye = models.BooleanField(default=False)
    """Whether sitting out counts as a win, as it does for want of an opponent."""
    match = models.PositiveSmallIntegerField(null=True, blank=True)
    """For a bye in a bracket, which has no table to say so."""
    confirmed_seq = models.PositiveIntegerField(null=True, blank=True)
    """The last event of the table's log that this player has agreed to."""

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entry"], name="one_seat_per_round"),
            models.UniqueConstraint(fields=["table", "position"], name="one_player_per_seat"),
        ]


def in_seat_order(seats: models.QuerySet[Seat]) -> models.QuerySet[Seat]:
    """For seats that may have no position, which each database would put at another end."""
    return seats.order_by(models.F("position").asc(nulls_first=True), "pk")


class SeatChange(models.Model):
    """Somebody leaves a table, joins it, or takes another's seat, from one of its games on."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="changes")
    from_game = models.PositiveIntegerField()
    leaver = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    newcomer = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    position = models.PositiveSmallIntegerField()
    """Of the seat, from 1, so that a leaver can have it back for the games before."""

    class Meta:
        ordering = ["from_game", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(leaver__isnull=False) | Q(newcomer__isnull=False),
                name="a_change_has_a_player",
            )
        ]

    def __str__(self) -> str:
        names = {"leaver": self.leaver, "newcomer": self.newcomer}
        if self.leaver and self.newcomer:
            return _("%(newcomer)s takes the seat of %(leaver)s") % names
        return (_("%(leaver)s leaves") if self.leaver else _("%(newcomer)s joins")) % names


class Dispute(models.Model):
    """A player's objection to their table's results."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="disputes")
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="disputes")
    reason = models.CharField(max_length=300)
    raised_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.CharField(max_length=200, blank=True)
    """The official. Empty if the player took it back."""
    answer = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason


class Penalty(models.Model):
    """Points taken off in the standings. A penalty at a table is a line of its log."""

    entry = models.ForeignKey(Entry, models.RESTRICT, related_name="penalties")
    round_number = models.PositiveSmallIntegerField()
    """It counts with this round's games."""
    points = AmountField()
    reason = models.CharField(max_length=300)
    lifted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.reason
