"""The games behind the standings: one player's, or one table's."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Prefetch

from replays.models import Game, Score
from replays.reading.summaries import Summary, summarise
from replays.store.roster import LogRoster
from tournaments.models import Entry, Penalty, Round, Seat, Session
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Results, method_of
from tournaments.standings.scoring import points_for


class PlayedGame(NamedTuple):
    number: int
    place: int | None
    points: Decimal | None
    payout: Decimal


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
        return self.score not in sums


class Record(NamedTuple):
    place: int | None
    figures: Standing | None
    """Since the last cut that the player came through."""
    rounds: list[PlayedRound]
    penalties: list[Penalty]


def results_at(session: Session) -> list[Summary]:
    games = session.log.games.filter(over=True).order_by("number")
    return summarise(games, LogRoster(session.log).wording, hide_cards=True)


def record_of(entry: Entry, results: Results) -> Record:
    """Every game behind a player's figures."""
    rows = [r for phase in results.phases for g in phase.groups for r in g if r.player == entry.pk]
    scores = {number: score for row in rows for number, score in row.rounds.items()}
    idle = {number for row in rows for number in row.sat_out}
    games = Game.objects.filter(over=True).only("number", "log").order_by("number")
    seats = (
        entry.seats.exclude(round__status=Round.Status.DRAFT)
        .select_related("round", "table__session__log")
        .prefetch_related(
            Prefetch("table__seats", Seat.objects.select_related("entry__player")),
            Prefetch("table__session__log__games", games),
            Prefetch(
                "table__session__log__games__scores",
                Score.objects.select_related("participant__attendance"),
            ),
        )
    )
    rounds = [
        PlayedRound(
            seat,
            scores.get(seat.round.number),
            seat.round.number in idle,
            [s.entry for s in seat.table.seats.all() if s != seat] if seat.table else [],
            list(_games_of(entry, seat)),
        )
        for seat in seats.order_by("round__number")
    ]
    figures = rows[-1] if rows else None
    return Record(results.places.get(entry.pk), figures, rounds, list(entry.penalties.all()))


def _games_of(entry: Entry, seat: Seat) -> Iterator[PlayedGame]:
    session, scale = seat.table and seat.table.session, method_of(entry.tournament).scale
    for game in session.log.games.all() if session else ():
        places = [score.place for score in game.scores.all()]
        for score in game.scores.all():
            if score.participant.attendance.player_id == entry.player_id:
                place = score.place
                points = (
                    points_for(scale, len(places), place, places.count(place)) if place else None
                )
                yield PlayedGame(game.number, place, points, score.payout)
