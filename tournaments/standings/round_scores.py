"""Reading each round's games from the scores of its tables' logs."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from replays.models import Score
from tournaments.models import Round, Seat, Table, Tournament
from tournaments.standings.scoring import (
    GameResult,
    RoundScores,
    Tally,
    counted,
    leads_in,
    score_table,
)

_Value = TypeVar("_Value")
_Games = dict[int, dict[int, GameResult]]
"""By the table's number, then by the game's. The players in these are not yet entries."""


class _Seat(NamedTuple):
    table: int | None
    """Its number, or None for sitting out."""
    entry: int
    position: int | None
    closed: bool | None


@dataclass(frozen=True)
class ScoredRound:
    source: Hashable
    """All that it was worked out from. Two with the same source are equal."""
    scores: RoundScores = field(compare=False)
    tables: dict[int, set[int]] = field(compare=False)
    """Everybody who had a seat or a game at each table, by its number."""

    @property
    def players(self) -> set[int]:
        return set(self.scores.sat_out).union(*self.tables.values())


_remembered: LRUCache[int, ScoredRound] = LRUCache(100)
"""By the round's id, so that only a changed one is read again."""
_lock = Lock()


def scored_rounds(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, ScoredRound]:
    """By the round's number. Players are entries."""
    entry_of = dict(tournament.entries.values_list("player", "pk"))
    scale, seats, logs = tuple(tournament.place_points), _seats(rounds), _logs(rounds)
    common = scale, tuple(entry_of.items())
    sources = {
        r: (common, r.number, r.games, r.minutes, r.status, *seats[r.pk], *logs[r.pk])
        for r in rounds
    }
    with _lock:
        known = {
            r: old for r in rounds if (old := _remembered.get(r.pk)) and old.source == sources[r]
        }
    changed = [each for each in rounds if each not in known]
    games = _games(changed)
    for each in changed:
        scores, tables = _score(each, seats[each.pk], games[each.pk], scale, entry_of)
        with _lock:
            known[each] = _remembered[each.pk] = ScoredRound(sources[each], scores, tables)
    return {each.number: scored for each, scored in known.items()}


def _seats(rounds: Iterable[Round]) -> dict[int, list[_Seat]]:
    seats: dict[int, list[_Seat]] = defaultdict(list)
    rows = Seat.objects.filter(round__in=rounds).order_by()
    columns = "round", "table__number", "entry", "position", "table__session__log__closed"
    for round, *seat in rows.values_list(*columns):
        seats[round].append(_Seat._make(seat))
    return seats


def _logs(rounds: Iterable[Round]) -> dict[int, list[Hashable]]:
    """A log's head stands for its games, and a merge of players renews the session's revision."""
    logs: dict[int, list[Hashable]] = defaultdict(list)
    rows = Table.objects.filter(round__in=rounds).order_by("pk")
    for round, head, revision in rows.values_list(
        "round", "session__log__head", "session__revision"
    ):
        logs[round].append((head, revision))
    return logs


def _games(rounds: Iterable[Round]) -> dict[int, _Games]:
    table = "game__log__session__table"
    scores = Score.objects.filter(**{f"{table}__round__in": rounds}).values_list(
        f"{table}__round",
        f"{table}__number",
        "game__number",
        "participant__attendance__player",
        "place",
        "payout",
    )
    games: dict[int, _Games] = defaultdict(lambda: defaultdict(dict))
    for round, table_number, number, player, place, payout in scores:
        game = games[round][table_number].setdefault(number, GameResult({}, {}))
        game.payouts[player] = payout
        if place:
            game.places[player] = place
    return games


def _score(
    round: Round,
    seats: list[_Seat],
    games: _Games,
    scale: tuple[int, ...],
    entry_of: dict[int, int],
) -> tuple[RoundScores, dict[int, set[int]]]:
    at_table: dict[int | None, list[_Seat]] = defaultdict(list)
    for seat in seats:
        at_table[seat.table].append(seat)
    sat_out = {seat.entry for seat in at_table[None]}
    tables = {number: {seat.entry for seat in each} for number, each in at_table.items() if number}
    tallies: dict[int, Tally] = {}
    leads: dict[int, dict[int, int]] = {}
    for number, group in tables.items():
        played = counted([game for _, game in sorted(games[number].items())], round.games)
        left = {seat.entry for seat in at_table[number] if not seat.position}
        deserted = len(group - left) < 2
        scaled = round.minutes or round.has_ended or at_table[number][0].closed or deserted
        scored = score_table(played, scale, stretch_to=(round.games or 1) if scaled else None)
        scored = _by_entry(scored, entry_of)
        if deserted and round.games:
            # Those who stopped the table by leaving gain nothing from the games never played.
            unscaled = _by_entry(score_table(played, scale, stretch_to=None), entry_of)
            scored |= {entry: tally for entry, tally in unscaled.items() if entry in left}
        group.update(scored)
        tallies |= scored
        for entry, met in _by_entry(leads_in(played), entry_of).items():
            leads[entry] = _by_entry(met, entry_of)
    idle = frozenset(sat_out - set(tallies))
    return RoundScores(round.number, round.games or 1, tallies, idle, leads), tables


def _by_entry(by_player: dict[int, _Value], entry_of: dict[int, int]) -> dict[int, _Value]:
    """A correction can name somebody who never entered. They fill a seat, but are not ranked."""
    return {entry_of[player]: value for player, value in by_player.items() if player in entry_of}
