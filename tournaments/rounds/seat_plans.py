"""Asking `seating` for the next round's tables, with all that the club knows."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext as _

from replays.errors import Declined
from tournaments import seating
from tournaments.common.limits import SMALLEST_TABLE
from tournaments.models import Remainder, Seat, Stage, Tournament, published
from tournaments.rounds.constraints import constraints_of, obstacles_in_words
from tournaments.rounds.schedule import NextRound
from tournaments.rounds.weeks import earlier_of

Kind = Stage.Kind


class SeatPlan(NamedTuple):
    tables: Mapping[int, Sequence[int]]
    """Each table's entries, by its number."""
    byes: Collection[int]
    matches: Mapping[int, int]
    """In a bracket, each entry's match."""


def plan_seats(tournament: Tournament, coming: NextRound) -> SeatPlan:
    if len(coming.field) < SMALLEST_TABLE:
        raise Declined("too_few", _("A round needs at least two players who are checked in."))
    kind, constraints = coming.stage.kind, constraints_of(tournament)
    in_pairs = tournament.table_size == SMALLEST_TABLE
    with obstacles_in_words(tournament):
        if in_pairs and kind == Kind.KNOCKOUT:
            matches = _matches(tournament, coming, constraints)
            tables = [players for players in matches.values() if len(players) > 1]
        else:
            matches, tables = {}, list(_tables(tournament, coming, constraints))
    if tournament.standings_hidden and coming.is_by_rank:
        # Table 1 would give the leaders away.
        Random(tournament.seed + coming.number).shuffle(tables)
    # A larger team's extra players sit out too, which must not win their team anything.
    is_match = seating.Teams(constraints.teams, coming.field, tournament.table_size).sides
    has_byes = matches or (in_pairs and kind == Kind.SWISS and not is_match)
    return SeatPlan(
        tables=_numbered(tables, constraints.fixed),
        byes=set(coming.field).difference(*tables) if has_byes else (),
        matches={player: number for number, players in matches.items() for player in players},
    )


def history_of(tournament: Tournament) -> list[seating.Played]:
    seats = Seat.objects.filter(published("round__"), round__tournament=tournament)
    rows = seats.exclude(table__isnull=False, position=None).order_by(
        "round__number", "table__number", "position"
    )
    rounds: dict[int, dict[int | None, list[int]]] = defaultdict(lambda: defaultdict(list))
    for round_number, table, entry in rows.values_list("round__number", "table__number", "entry"):
        rounds[round_number][table].append(entry)
    return [
        seating.Played(tuple(tuple(each) for n, each in tables.items() if n), tuple(tables[None]))
        for tables in rounds.values()
    ]


def _tables(
    tournament: Tournament, coming: NextRound, constraints: seating.Constraints
) -> seating.Round:
    field, kind, history = coming.field, coming.stage.kind, history_of(tournament)
    seed, size, earlier = tournament.seed, tournament.table_size, earlier_of(tournament)
    sit_outs = tournament.remainder == Remainder.SIT_OUTS
    if kind == Kind.ROTATION:
        return seating.rotation(
            field,
            coming.rounds_left,
            seed=seed,
            size=size,
            history=history,
            sit_outs=sit_outs,
            constraints=constraints,
            earlier=earlier,
        )[0]
    if kind == Kind.SWISS:
        return seating.swiss(
            field,
            seed=seed,
            size=size,
            history=history,
            sit_outs=sit_outs,
            constraints=constraints,
            earlier=earlier,
        )
    if kind == Kind.KNOCKOUT:
        unfixed = seating.Constraints(constraints.apart, teams=constraints.teams)
        return seating.knockout(
            field, seed=seed, size=size, history=history, constraints=unfixed, earlier=earlier
        )
    only_teams = seating.Constraints(teams=constraints.teams)
    return seating.knockout(field, seed=seed, history=history, constraints=only_teams)


def _matches(
    tournament: Tournament, coming: NextRound, constraints: seating.Constraints
) -> seating.Matches:
    seed, history = tournament.seed, history_of(tournament)
    if coming.came_from:
        return seating.next_matches(coming.came_from, seed=seed, history=history)
    earlier = earlier_of(tournament)
    return seating.bracket(
        coming.field, seed=seed, history=history, constraints=constraints, earlier=earlier
    )


def _numbered(
    tables: Sequence[seating.Table], fixed: Mapping[int, int]
) -> dict[int, seating.Table]:
    """Where the seeding says who meets, the opponents come to a player who cannot move."""
    numbered: dict[int, seating.Table] = {}
    for table in tables:
        if wanted := {fixed[player] for player in table if player in fixed} - set(numbered):
            numbered[min(wanted)] = table
    free = (number for number in count(1) if number not in numbered)
    others = [table for table in tables if table not in numbered.values()]
    return dict(sorted((numbered | dict(zip(free, others, strict=False))).items()))
