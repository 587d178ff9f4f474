"""Reading each round's games from the scores of its tables' logs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock
from typing import NamedTuple, TypeVar

from cachetools import LRUCache
from django.db.models import QuerySet

from replays.models import Score
from replays.prepared import Argument, prepared
from tournaments.models import Entry, Round, Seat, Table, Tournament
from tournaments.standings.scoring import (
    GameResult,
    RoundScores,
    Tally,
    counted,
    leads_in,
    score_table,
    total,
)

_Value = TypeVar("_Value")
_Games = dict[int, GameResult]
"""One table's, by their numbers. The players in these are not yet entries."""


class _Table(NamedTuple):
    """All that its scores depend on, but for the round."""

    pk: int
    number: int
    revision: int
    """Its session's, which changes with every result, change of seats and merge of players."""
    closed: bool
    match: int | None


class _Rest(NamedTuple):
    entry: int
    bye: bool
    match: int | None


class _ScoredTable(NamedTuple):
    players: set[int]
    tallies: dict[int, Tally]
    leads: dict[int, dict[int, int]]
    match: int | None
    walkover: int | None
    """In a bracket, the entry whose opponent left before they had a game."""


@dataclass(frozen=True, eq=False)
class ScoredRound:
    """It is the same object for as long as its scores are, so it can be a key to their ranking."""

    round: Round
    by_number: dict[int, _ScoredTable]
    resting: frozenset[_Rest]

    @cached_property
    def scores(self) -> RoundScores:
        tallies: dict[int, Tally] = {}
        leads: dict[int, dict[int, int]] = {}
        # Merging two entries can leave one with games at two tables.
        for each in self.by_number.values():
            for entry, tally in each.tallies.items():
                tallies[entry] = total([tallies[entry], tally]) if entry in tallies else tally
            for entry, met in each.leads.items():
                leads[entry] = leads[entry] | met if entry in leads else met
        idle = frozenset(rest.entry for rest in self.resting).difference(tallies)
        byes = idle.intersection(rest.entry for rest in self.resting if rest.bye)
        return RoundScores(self.round.number, self.round.games or 1, tallies, idle, leads, byes)

    @cached_property
    def matches(self) -> dict[int, int]:
        """In a bracket, each entry's match. Of a merged entry's two, the one that went better."""
        played = sorted(
            (each.tallies.get(entry, Tally()), entry, each.match)
            for each in self.by_number.values()
            if each.match
            for entry in each.players
        )
        byes = {rest.entry: rest.match for rest in self.resting if rest.match}
        return byes | {entry: match for _tally, entry, match in played}

    @cached_property
    def unopposed(self) -> set[int]:
        """Those who have a bye or a walkover."""
        walkovers = {each.walkover for each in self.by_number.values() if each.walkover}
        return walkovers | self.scores.byes

    @cached_property
    def tables(self) -> dict[int, set[int]]:
        """Everybody who had a seat or a game at each table, by its number."""
        return {number: each.players for number, each in self.by_number.items() if each.players}

    @cached_property
    def players(self) -> set[int]:
        return set(self.scores.sat_out).union(*self.tables.values())


class _Remembered(NamedTuple):
    terms: object
    """What every table's scores depend on."""
    tables: dict[_Table, _ScoredTable]
    scored: ScoredRound


_remembered: LRUCache[int, _Remembered] = LRUCache(100)
"""By the round's id, so that only a changed table is read again."""
_lock = Lock()


def scored_rounds(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, ScoredRound]:
    """By the round's number. Players are entries."""
    entry_of = dict(_entries(tournament.pk))
    scale = tuple(tournament.place_points)
    tables: dict[int, list[_Table]] = defaultdict(list)
    resting: dict[int, set[_Rest]] = defaultdict(set)
    for pk, *columns in _tables(tournament.pk):
        tables[pk].append(_Table._make(columns))
    for pk, *columns in _resting(tournament.pk):
        resting[pk].add(_Rest._make(columns))
    common = scale, entry_of
    terms = {r: (common, r.number, r.games, r.minutes, r.status) for r in rounds}
    with _lock:
        old = {r: was for r in rounds if (was := _remembered.get(r.pk)) and was.terms == terms[r]}
    known = {table: each for was in old.values() for table, each in was.tables.items()}
    changed = [(r, table) for r in rounds for table in tables[r.pk] if table not in known]
    pks = [table.pk for _round, table in changed]
    seats, games = _seats(pks), _games(pks)
    for round, table in changed:
        known[table] = _score(round, table, seats[table.pk], games[table.pk], scale, entry_of)
    scored = {}
    for round in rounds:
        by_table = {table: known[table] for table in tables[round.pk]}
        by_number = {table.number: each for table, each in by_table.items()}
        now, was = ScoredRound(round, by_number, frozenset(resting[round.pk])), old.get(round)
        same = was and (was.scored.by_number, was.scored.resting) == (by_number, now.resting)
        scored[round.number] = was.scored if was and same else now
        with _lock:
            _remembered[round.pk] = _Remembered(terms[round], by_table, scored[round.number])
    return scored


@prepared
def _entries(tournament: Argument) -> QuerySet[Entry, tuple[int, int]]:
    return Entry.objects.filter(tournament=tournament).order_by().values_list("player", "pk")


@prepared
def _tables(tournament: Argument) -> QuerySet[Table, tuple[int, int, int, int, bool, int | None]]:
    columns = "round", "pk", "number", "session__revision", "session__log__closed", "match"
    return Table.objects.filter(round__tournament=tournament).values_list(*columns)


@prepared
def _resting(tournament: Argument) -> QuerySet[Seat, tuple[int, int, bool, int | None]]:
    seats = Seat.objects.filter(round__tournament=tournament, table=None).order_by()
    return seats.values_list("round", "entry", "bye", "match")


def _seats(tables: Sequence[int]) -> dict[int, dict[int, int | None]]:
    """By the table's id, each entry's position."""
    seats: dict[int, dict[int, int | None]] = defaultdict(dict)
    rows = Seat.objects.filter(table__in=tables).order_by()
    for table, entry, position in rows.values_list("table", "entry", "position"):
        seats[table][entry] = position
    return seats


def _games(tables: Sequence[int]) -> dict[int, _Games]:
    """By the table's id."""
    table = "game__log__session__table"
    scores = Score.objects.filter(**{f"{table}__in": tables}).values_list(
        table, "game__number", "participant__attendance__player", "place", "payout", "in_points"
    )
    games: dict[int, _Games] = defaultdict(dict)
    for pk, number, player, place, payout, in_points in scores:
        game = games[pk].setdefault(number, GameResult({}, {}, in_points))
        game.payouts[player] = payout
        if place:
            game.places[player] = place
    return games


def _score(
    round: Round,
    table: _Table,
    seats: dict[int, int | None],
    games: _Games,
    scale: tuple[int, ...],
    entry_of: dict[int, int],
) -> _ScoredTable:
    played = counted([game for _, game in sorted(games.items())], round.games)
    left = {entry for entry, position in seats.items() if not position}
    staying = seats.keys() - left
    deserted = len(staying) < 2
    scaled = round.minutes or round.has_ended or table.closed or deserted
    scored = score_table(played, scale, stretch_to=(round.games or 1) if scaled else None)
    scored = _by_entry(scored, entry_of)
    if deserted and round.games:
        # Those who stopped the table by leaving gain nothing from the games never played.
        unscaled = _by_entry(score_table(played, scale, stretch_to=None), entry_of)
        scored |= {entry: tally for entry, tally in unscaled.items() if entry in left}
    leads = _by_entry(leads_in(played), entry_of)
    return _ScoredTable(
        {*seats, *scored},
        scored,
        {entry: _by_entry(met, entry_of) for entry, met in leads.items()},
        table.match,
        min(staying, default=None) if table.match and deserted and not played else None,
    )


def _by_entry(by_player: dict[int, _Value], entry_of: dict[int, int]) -> dict[int, _Value]:
    """A correction can name somebody who never entered. They fill a seat, but are not ranked."""
    return {entry_of[player]: value for player, value in by_player.items() if player in entry_of}
