"""`Event` rows are the truth. `Game`, `Score` and `Finding` are derived from them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any

from django.db import models, transaction
from django.db.models import QuerySet
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext_lazy

from engine.events import Player, Players
from engine.notation.limits import MAX_NAME
from replays.fields import AmountField, AmountSum
from replays.prepared import Argument, first, insert, prepared, update
from replays.records import KIND_NAMES, MAX_KEY, DerivedGame, Kind, NewEvent
from replays.write_queue import in_turn

_in_order = attrgetter("seq")
"""Asked to order a game's events, SQLite would walk the whole log by its index of `seq`."""


class Log(models.Model):
    """Everything that happened at one table. `records.StoredLog` says what its methods do."""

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

    def players(self) -> list[tuple[Player, str, int]]:
        return _participants(self.pk)

    def last_game(self) -> "Game":
        (game,) = self._own(_last_game(self.pk))
        return game

    def game(self, number: int) -> "Game | None":
        return first(self._own(_numbered(self.pk, number)))

    def games_between(self, first: int = 1, last: int | None = None) -> list["Game"]:
        games = self.games.filter(**_given(number__gte=first, number__lte=last))
        return list(games.order_by("number"))

    def results(self, first: int, last: int) -> list[tuple[int, str, str, bool]]:
        return _results(self.pk, first, last)

    def seats_played(self) -> dict[int, Players]:
        games = self.games.filter(over=True, void=False).order_by("number")
        return {number: tuple(row.split()) for number, row in games.values_list("number", "seats")}

    def totals(
        self,
        *,
        until: int | None = None,
        players: Collection[Player] | None = None,
        only_points: bool = False,
    ) -> dict[Player, Decimal]:
        wanted = _given(
            game__number__lte=until, participant__label__in=players, in_points=only_points or None
        )
        scores = Score.objects.filter(participant__log=self, **wanted)
        return dict(scores.values_list("participant__label").annotate(AmountSum("payout")))

    def has_money(self) -> bool:
        return Score.objects.filter(game__log=self, in_points=False).exists()

    def find_events(
        self,
        *,
        first_game: int | None = None,
        last_game: int | None = None,
        after: int | None = None,
        until: int | None = None,
        kinds: Collection[str] | None = None,
        batch: int | None = None,
    ) -> list[Any]:
        games = _given(game__gte=first_game, game__lte=last_game)
        others = _given(seq__gt=after, seq__lte=until, kind__in=kinds, batch=batch)
        rows = self.events.filter(**games, **others).values_list(*NewEvent.__slots__, named=True)
        return sorted(rows, key=_in_order)

    def events_of(self, game: int) -> list[Any]:
        return sorted(_events(self.pk, game), key=_in_order)

    def event_with_key(self, key: str) -> "Event | None":
        return first(_with_key(self.pk, key))

    def now(self) -> datetime:
        return timezone.now()

    @contextmanager
    def lock(self) -> Iterator["Log"]:
        with in_turn(), transaction.atomic():
            if (fresh := first(locked(self.pk))) is None:
                raise Log.DoesNotExist
            yield fresh
        self.seq, self.head = fresh.seq, fresh.head
        self.closed, self.rotation, self.merged = fresh.closed, fresh.rotation, fresh.merged

    def add_events(self, events: Sequence[NewEvent]) -> None:
        for event in events:
            insert(
                Event, log_id=self.pk, **{name: getattr(event, name) for name in event.__slots__}
            )
        own = {name: getattr(self, name) for name in ("seq", "head", "closed", "rotation")}
        update(Log, {"id": self.pk}, **own)

    def add_player(self, label: Player, name: str) -> int:
        return Participant.objects.create(log=self, label=label, name=name).pk

    def add_games(self, games: Sequence[DerivedGame], ids: Mapping[Player, int]) -> None:
        rows = [Game(log=self, number=game.number, **game.fields) for game in games]
        _add_results(list(zip(Game.objects.bulk_create(rows), games, strict=True)), ids)

    def replace_game(self, old: "Game", new: DerivedGame, ids: Mapping[Player, int]) -> None:
        Game.objects.filter(pk=old.pk).update(**new.fields)
        if old.over:
            old.scores.all().delete()
            old.findings.all().delete()
        _add_results([(old, new)], ids)

    def set_text(self, number: int, text: str) -> None:
        update(Game, {"log_id": self.pk, "number": number}, text=text)

    def remove_game(self, game: "Game") -> None:
        game.delete()

    def _own(self, games: list["Game"]) -> list["Game"]:
        for game in games:
            game.log = self
        return games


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
    Kind = Kind

    log = models.ForeignKey(Log, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(
        max_length=12, choices=[(k.value, gettext_lazy(name)) for k, name in KIND_NAMES.items()]
    )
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


@prepared
def locked(pk: Argument) -> QuerySet[Log]:
    return Log.objects.select_for_update().filter(pk=pk)


@prepared
def _participants(log: Argument) -> QuerySet[Participant, tuple[str, str, int]]:
    return Participant.objects.filter(log=log).order_by("pk").values_list("label", "name", "pk")


@prepared
def _last_game(log: Argument) -> QuerySet[Game]:
    return Game.objects.filter(log=log).order_by("-number")[:1]


@prepared
def _numbered(log: Argument, number: Argument) -> QuerySet[Game]:
    return Game.objects.filter(log=log, number=number)


@prepared
def _results(log: Argument, first: Argument, last: Argument) -> QuerySet[Game, Any]:
    games = Game.objects.filter(log=log, over=True, number__range=(first, last)).order_by("number")
    return games.values_list("number", "text", Cast("outcome", models.TextField()), "has_bomb")


@prepared
def _events(log: Argument, game: Argument) -> QuerySet[Event, Any]:
    columns = "seq", "game", "kind", "line", "batch", "author", "reason"
    return Event.objects.filter(log=log, game=game).values_list(*columns, named=True)


@prepared
def _with_key(log: Argument, key: Argument) -> QuerySet[Event]:
    return Event.objects.filter(log=log, key=key)


def _given(**filters: Any) -> dict[str, Any]:
    return {name: value for name, value in filters.items() if value is not None}


def _add_results(games: Sequence[tuple[Game, DerivedGame]], ids: Mapping[Player, int]) -> None:
    Score.objects.bulk_create(
        Score(game=row, participant_id=ids[player], place=place, payout=payout, in_points=points)
        for row, game in games
        for player, (place, payout, points) in game.scores.items()
    )
    Finding.objects.bulk_create(
        Finding(game=row, code=code) for row, game in games for code in game.findings
    )
