"""Each session's games as stored figures. Only games that have changed since are replayed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from django.db.models import (
    Case,
    Count,
    F,
    Field,
    IntegerField,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    When,
)
from django.db.models.functions import Coalesce

from replays.fields import AmountField, AmountSum
from replays.models import Event, Game, Score
from replays.records import MAX_AMOUNT
from replays.store.sheets import Sheet
from tournaments.models import Attendance, Session, Subtotal
from tournaments.statistics.parts import Part, parts_in

Games: TypeAlias = list[list[Part]]
PlayersByLabel: TypeAlias = dict[int, dict[str, int]]
"""For each session, the player that each label is."""


class SessionGames(NamedTuple):
    session: int
    log: int
    seq: int
    date: date
    games: Games
    """As they were last tallied."""
    changed_from: int | None
    """The first game that has been touched since, if the log has moved."""


def load_games(stored: Sequence[Sequence[Any]] | None) -> Games:
    return [[Part(*part) for part in game] for game in stored or ()]


def tallied(sessions: QuerySet[Session]) -> list[SessionGames]:
    """In the order that ratings take them."""
    since = Event.objects.filter(log=OuterRef("log"), seq__gt=OuterRef("tally__seq"))
    first = since.values("log").annotate(first=Min("game")).values("first")
    changed = Case(When(tally__seq=F("log__seq"), then=None), default=Coalesce(Subquery(first), 1))
    columns = "pk", "log", "log__seq", "date", "tally__games", changed
    return [
        SessionGames(pk, log, seq, day, load_games(games), changed_from)
        for pk, log, seq, day, games, changed_from in sessions.order_by("date", "pk").values_list(
            *columns
        )
    ]


def changed_games(sessions: Iterable[SessionGames]) -> QuerySet[Game]:
    wanted = Q(pk__in=[])
    for each in sessions:
        if each.changed_from:
            wanted |= Q(log=each.log, number__gte=each.changed_from)
    return Game.objects.filter(wanted).defer("outcome", "end").order_by("log", "number")


def brought_up_to_date(sessions: Iterable[SessionGames], changed: Iterable[Game]) -> list[Games]:
    """Each session's games as they now stand. Only the `changed_games` are replayed."""
    replayed: dict[int, Games] = defaultdict(list)
    for game in changed:
        replayed[game.log_id].append(parts_in(Sheet.of(game).table.game) if game.over else [])
    return [
        each.games[: each.changed_from - 1] + replayed[each.log]
        if each.changed_from
        else each.games
        for each in sessions
    ]


def players_by_label(sessions: Iterable[int | None] | QuerySet[Session]) -> PlayersByLabel:
    labels: PlayersByLabel = defaultdict(dict)
    attendances = Attendance.objects.filter(session__in=sessions)
    for session, label, player in attendances.values_list(
        "session", "participant__label", "player"
    ):
        labels[session][label] = player
    return labels


def subtotals_of(sessions: Sequence[SessionGames]) -> list[Subtotal]:
    """Added up afresh, and not saved. One too large to store is left to be added up when read."""
    seqs = {each.session: each.seq for each in sessions}
    money = AmountSum("participant__scores__payout", filter=Q(participant__scores__in_points=False))
    attendances = Attendance.objects.filter(session__in=seqs).values_list("participant", "session")
    sums = attendances.annotate(games=Count("participant__scores__place"), money=money)
    return [
        Subtotal(participant_id=pk, seq=seqs[session], games=games, payout=payout or Decimal(0))
        for pk, session, games, payout in sums
        if abs(payout or 0) <= MAX_AMOUNT
    ]


def net_payout() -> Case:
    """For an `Attendance`: the money that the player won in the session, up to its last event."""
    return _subtotal("payout", AmountSum("payout", filter=Q(in_points=False)), AmountField())


def net_points() -> Coalesce:
    """For an `Attendance`: what the player scored in the games that were played for points."""
    return _added_up(AmountSum("payout"), AmountField(), in_points=True)


def games_for_points() -> Coalesce:
    """For an `Attendance`: how many of `games_played` were for points."""
    return _added_up(Count("place"), IntegerField(), in_points=True)


def games_played() -> Case:
    """For an `Attendance`: the player's games that are over and not void."""
    return _subtotal("games", Count("place"), IntegerField())


def _subtotal(column: str, aggregate: Sum | Count, field: "Field[Any, Any]") -> Case:
    holds = Q(participant__subtotal__seq=F("session__log__seq"))
    return Case(
        When(holds, then=f"participant__subtotal__{column}"),
        default=_added_up(aggregate, field),
        output_field=field,
    )


def _added_up(aggregate: Sum | Count, field: "Field[Any, Any]", **only: bool) -> Coalesce:
    scores = Score.objects.filter(participant=OuterRef("participant"), **only).values("participant")
    total = Subquery(scores.annotate(total=aggregate).values("total"))
    return Coalesce(total, 0, output_field=field)
