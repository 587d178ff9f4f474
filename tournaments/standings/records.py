"""The games behind the standings: one player's, or one table's."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from replays.models import Game, Score
from replays.prepared import Argument, prepared
from replays.reading.places import place_name
from tournaments.accounts.hidden_standings import User, may_see_standings
from tournaments.models import Entry, Penalty, Seat, Session, in_seat_order, published
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Results, method_of
from tournaments.standings.scoring import points_for


class PlayedGame(NamedTuple):
    number: int
    place: int | None
    points: Decimal | None
    payout: Decimal
    place_name: str


class PlayedRound(NamedTuple):
    seat: Seat
    score: Decimal | None
    sat_out: bool
    others: list[Entry]
    games: list[PlayedGame]

    @property
    def stretched(self) -> bool:
        """Whether the score is not just the sum of the games."""
        sums = sum(g.points or 0 for g in self.games), sum(g.payout for g in self.games)
        return self.score is not None and self.score not in sums


class Record(NamedTuple):
    place: int | None
    figures: Standing | None
    """Since the last cut that the player came through."""
    rounds: list[PlayedRound]
    penalties: list[Penalty]


class TableResult(NamedTuple):
    number: int
    void: bool
    payouts: list[tuple[str, Decimal]]
    """With each player's name, the winner first."""


def results_at(session: Session) -> list[TableResult]:
    games = groupby(_payouts_in(session.log_id), itemgetter(0, 1))
    return [TableResult(n, void, [row[2:] for row in rows]) for (n, void), rows in games]


def record_of(entry: Entry, results: Results) -> Record:
    """Every game behind a player's figures."""
    rows = [r for phase in results.phases for g in phase.groups for r in g if r.player == entry.pk]
    scores = {number: score for row in rows for number, score in row.rounds.items()}
    idle = {number for row in rows for number in row.sat_out}
    others: dict[int | None, list[Entry]] = defaultdict(list)
    played: dict[int | None, list[PlayedGame]] = defaultdict(list)
    for other in _at_the_same_tables(entry.pk):
        others[other.table_id].append(other.entry)
    for round, game in _games_of(entry):
        played[round].append(game)
    rounds = [
        PlayedRound(
            seat,
            scores.get(seat.round.number),
            seat.round.number in idle,
            others[seat.table_id],
            played[seat.round_id],
        )
        for seat in _seats_of(entry.pk)
    ]
    figures = rows[-1] if rows else None
    return Record(results.places.get(entry.pk), figures, rounds, _penalties_of(entry.pk))


def record_to_show(entry: Entry, results: Results, user: User, *, own: bool = False) -> Record:
    """While the standings are hidden it has no place or total, and games only if it is `own`."""
    record = record_of(entry, results)
    if may_see_standings(entry.tournament, user):
        return record
    rounds = [each._replace(score=None, games=each.games if own else []) for each in record.rounds]
    return record._replace(place=None, figures=None, rounds=rounds)


def _games_of(entry: Entry) -> Iterator[tuple[int | None, PlayedGame]]:
    """Each with its round. Two entries that were merged may have had a table each."""
    scale = method_of(entry.tournament).scale
    scores = _scores_at_tables_of(entry.player_id, entry.tournament_id)
    for (_table, number), group in groupby(scores, itemgetter(0, 1)):
        rows = list(group)
        places = [row.place for row in rows]
        for row in rows:
            if row.player == entry.player_id:
                place = row.place
                points = (
                    points_for(scale, len(places), place, places.count(place)) if place else None
                )
                name = place_name(place, max(each or 0 for each in places))
                yield row.round, PlayedGame(number, place, points, row.payout, name)


@prepared
def _payouts_in(log: Argument) -> QuerySet[Game, Any]:
    games = Game.objects.filter(log=log, over=True).order_by("number", "scores__place", "scores")
    return games.values_list("number", "void", "scores__participant__name", "scores__payout")


@prepared
def _seats_of(entry: Argument) -> QuerySet[Seat]:
    seats = Seat.objects.filter(published("round__"), entry=entry)
    return seats.select_related("round__stage", "table__session__log").order_by("round__number")


@prepared
def _at_the_same_tables(entry: Argument) -> QuerySet[Seat]:
    seats = Seat.objects.filter(table__seats__entry=entry).exclude(entry=entry)
    return in_seat_order(seats).select_related("entry__player")


@prepared
def _scores_at_tables_of(player: Argument, tournament: Argument) -> QuerySet[Score, Any]:
    scores = Score.objects.filter(
        game__log__session__attendances__player=player,
        game__log__session__table__round__tournament=tournament,
    ).annotate(
        table=F("game__log__session__table"),
        round=F("game__log__session__table__round"),
        player=F("participant__attendance__player"),
    )
    columns = "table", "game__number", "player", "place", "payout", "round"
    return scores.order_by("table", "game__number").values_list(*columns, named=True)


@prepared
def _penalties_of(entry: Argument) -> QuerySet[Penalty]:
    return Penalty.objects.filter(entry=entry)
