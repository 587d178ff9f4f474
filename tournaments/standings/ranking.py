"""Ranking players over some rounds. Only figures that are shown can part two of them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from tournaments.standings.scoring import ZERO, RoundScores, Tally, points_for, shown, total


class Method(NamedTuple):
    by_payouts: bool
    scale: tuple[int, ...]
    """The points for each place at a full table."""
    tie_breaks: tuple[str, ...]
    """Names of `Standing`'s figures."""

    def score(self, tally: Tally) -> Decimal:
        return tally.payouts if self.by_payouts else tally.points


@dataclass(slots=True)
class Standing:
    player: int
    place: int | None = None
    """None until they have played a game."""
    score: Decimal = ZERO
    penalty: Decimal = ZERO
    wins: Decimal = ZERO
    payouts: Decimal = ZERO
    opponents: Decimal = ZERO
    head_to_head: int | None = None
    """Against the others who were still level. None when nobody was."""
    rounds: dict[int, Decimal] = field(default_factory=dict)
    sat_out: list[int] = field(default_factory=list)
    counted: int = 0
    """In how many rounds they had a game or a sit-out's credit. A void game is no game."""
    last_played: int = 0
    """The number of the last round in which they had a game."""


def rank(
    players: Iterable[int],
    rounds: Sequence[RoundScores],
    penalties: Mapping[int, Decimal],
    method: Method,
    played_elsewhere: Collection[int] = (),
) -> list[Standing]:
    """Best first. Those whom no tie-break parts share the better place.

    A sit-out counts only for a player who has had a game in these rounds or is in
    `played_elsewhere`, and only once these rounds have had a game.
    """
    if not any(tally.weight for each in rounds for tally in each.tallies.values()):
        played_elsewhere = ()
    rows = [
        _standing(player, rounds, penalties.get(player, ZERO), method, player in played_elsewhere)
        for player in players
    ]
    _weigh_opponents(rows, rounds)
    ranked: list[Standing] = []
    played = [r for r in rows if r.last_played or (r.sat_out and r.player in played_elsewhere)]
    for level in _part(played, ("score", *method.tie_breaks), rounds):
        for row in level:
            row.place = len(ranked) + 1
        ranked += level
    return ranked + [row for row in rows if not row.place]


def _standing(
    player: int, rounds: Sequence[RoundScores], penalty: Decimal, method: Method, has_played: bool
) -> Standing:
    tallies = [(r.number, r.tallies[player]) for r in rounds if player in r.tallies]
    idle = [(r.number, r.games, player in r.byes) for r in rounds if player in r.sat_out]
    return Standing(player, **_add_up(tuple(tallies), tuple(idle), penalty, method, has_played))


@lru_cache(maxsize=2048)
def _add_up(
    played: tuple[tuple[int, Tally], ...],
    idle: tuple[tuple[int, int, bool], ...],
    penalty: Decimal,
    method: Method,
    has_played: bool,
) -> dict[str, Any]:
    """A player's own figures. They are kept, since a game changes only those of its table."""
    tallies = dict(played)
    last_played = max((number for number, tally in played if tally.weight), default=0)
    if idle and (last_played or has_played):
        usual = _usual_game(list(tallies.values()), method)
        won = usual._replace(points=points_for(method.scale, seated=2, place=1), wins=Decimal(1))
        tallies |= {n: (won if bye else usual).times(Decimal(games)) for n, games, bye in idle}
    whole = total(list(tallies.values()))
    return {
        "score": method.score(whole) - penalty,
        "penalty": penalty,
        "wins": whole.wins,
        "payouts": whole.payouts,
        "rounds": {number: method.score(tally) for number, tally in tallies.items()},
        "sat_out": [number for number, _games, _bye in idle],
        "counted": sum(bool(tally.weight) for tally in tallies.values()),
        "last_played": last_played,
    }


def _usual_game(tallies: Sequence[Tally], method: Method) -> Tally:
    """The player's own average, which a sit-out leaves where it was. With none, the field's."""
    whole = total(tallies)
    if not whole.weight:
        seats = len(method.scale)
        return Tally(Decimal(sum(method.scale)) / seats, Decimal(1) / seats, ZERO, Decimal(1))
    return Tally(*(figure / whole.weight for figure in whole))


def _weigh_opponents(rows: Sequence[Standing], rounds: Sequence[RoundScores]) -> None:
    # By the round and before penalties, so that an opponent who leaves early costs nothing.
    strength = {r.player: (r.score + r.penalty) / r.counted for r in rows if r.counted}
    for row in rows:
        met = [
            strength[other]
            for each in rounds
            for other in each.leads.get(row.player, ())
            if other in strength
        ]
        row.opponents = shown(sum(met, ZERO) / len(met)) if met else ZERO


def _part(
    level: list[Standing], figures: Sequence[str], rounds: Sequence[RoundScores]
) -> Iterator[list[Standing]]:
    if len(level) <= 1 or not figures:
        yield level
        return
    if figures[0] == "head_to_head":
        leads = _leads_among({row.player for row in level}, rounds)
        for row in level:
            row.head_to_head = leads[row.player]
    figure = attrgetter(figures[0])
    for _, equals in groupby(sorted(level, key=figure, reverse=True), figure):
        yield from _part(list(equals), figures[1:], rounds)


def _leads_among(players: set[int], rounds: Sequence[RoundScores]) -> Mapping[int, int]:
    leads = dict.fromkeys(players, 0)
    for each in rounds:
        for player in each.leads.keys() & players:
            for other, lead in each.leads[player].items():
                if other in players:
                    leads[player] += lead
    return leads
