"""Which round comes next, who is in it, and whether a draft still fits."""

import hashlib
import json
from collections.abc import Mapping
from typing import NamedTuple

from tournaments.common.limits import FULL_TABLE, MAX_ENTRIES
from tournaments.models import Entry, Round, Stage, Tournament
from tournaments.rounds.constraints import constraints_of
from tournaments.rounds.weeks import earlier_rounds
from tournaments.standings.cuts import Cut, in_order, make_cut, narrowed, through_from_a_table
from tournaments.standings.ranking import Standing
from tournaments.standings.results import Phase, Results

Kind = Stage.Kind


class NextRound(NamedTuple):
    number: int
    stage: Stage
    rounds_left: int
    """In its stage, itself included."""
    field: list[int]
    """Entries, best first."""
    cut: Cut | None
    came_from: dict[int, int]
    """In a bracket that has begun, the match from which each entry comes."""

    @property
    def is_by_rank(self) -> bool:
        return self.stage.kind in (Kind.SWISS, Kind.KNOCKOUT)


def next_round(tournament: Tournament, results: Results) -> NextRound | None:
    """After those that are published. None when every stage has been played."""
    played, last = [each for phase in results.phases for each in phase.rounds], results.phases[-1]
    present, seed = _present(tournament), tournament.seed + len(played)
    stand_ins, size = _stand_ins(tournament, last, present), tournament.table_size
    stages = list(tournament.stages.filter(number__gte=played[-1].stage.number if played else 1))
    for stage in stages:
        done = sum(each.stage_id == stage.pk for each in played)
        knockout = stage.kind == Kind.KNOCKOUT
        if not knockout and done >= stage.length:
            continue
        cut, came_from = None, {}
        if played and (knockout or (stage.cut and not done)):
            cut, field = _through(stage, last, present, stand_ins, seed)
            won = zip(field, map(last.matches.get, cut.through), strict=True)
            came_from = {entry: match for entry, match in won if match}
        else:
            field = in_order(still_in(tournament, results), results.places, seed)
        if stage.kind == Kind.FINAL:
            field = field[: stage.cut]
        # Before any game there is nothing to choose the players of a small final by.
        if not knockout or len(field) > (size if played else stages[-1].cut or size):
            left = max(stage.length - done, 1)
            return NextRound(len(played) + 1, stage, left, field, cut, came_from)
    return None


def still_in(tournament: Tournament, results: Results) -> set[int]:
    """Those who are checked in, and whom no cut has left out."""
    last, present = results.phases[-1], _present(tournament)
    if last.cut is None:
        return present
    stand_ins = _stand_ins(tournament, last, present)
    players = {row.player for group in last.groups for row in group} | set(last.cut.through)
    return {stand_ins.get(player, player) for player in players} & present


def basis_of(tournament: Tournament, coming: NextRound) -> str:
    stage, constraints, field = coming.stage, constraints_of(tournament), set(coming.field)
    rests_on = [
        tournament.seed,
        [stage.pk, stage.kind, stage.games, stage.minutes, coming.rounds_left],
        coming.field if coming.is_by_rank else sorted(field),
        coming.cut and [sorted(coming.cut.through), sorted(coming.cut.tied)],
        stage.kind in (Kind.ROTATION, Kind.SWISS) and tournament.remainder,
        coming.number == 1 and tournament.needs_check_in,
        sorted(sorted(pair) for pair in constraints.apart if pair <= field),
        sorted((entry, table) for entry, table in constraints.fixed.items() if entry in field),
    ]
    # Only where they apply, so that a draft stored without them still fits.
    where_used = {
        "size": tournament.table_size != FULL_TABLE and tournament.table_size,
        "teams": sorted(item for item in constraints.teams.items() if item[0] in field),
        "weeks": earlier_rounds(tournament),
        "matches": sorted(coming.came_from.items()),
        "hidden": coming.is_by_rank and tournament.standings_hidden,
    }
    rests_on += [[name, value] for name, value in where_used.items() if value]
    return hashlib.sha256(json.dumps(rests_on).encode()).hexdigest()


def is_out_of_date(draft: Round, results: Results) -> bool:
    coming = next_round(draft.tournament, results)
    # Whoever was moved in by hand is no part of the basis.
    gone = draft.seats.exclude(entry__status=Entry.Status.PRESENT)
    return coming is None or basis_of(draft.tournament, coming) != draft.basis or gone.exists()


def _present(tournament: Tournament) -> set[int]:
    return set(tournament.entries.filter(status=Entry.Status.PRESENT).values_list("pk", flat=True))


def _stand_ins(tournament: Tournament, last: Phase, present: set[int]) -> dict[int, int]:
    """For each leaver, the substitute who holds their place until they have had a game."""
    rows = {row.player: row for group in last.groups for row in group}
    leavers = tournament.entries.exclude(substitute=None)
    holders = {
        leaver: other
        for leaver, other, since in leavers.values_list("pk", "substitute", "substituted_in")
        if other not in rows or rows[other].last_played < (since or 0)
    }

    def in_the_end(entry: int) -> int:
        return in_the_end(holders[entry]) if entry in holders else entry

    return {leaver: other for leaver in holders if (other := in_the_end(leaver)) in present}


def _through(
    stage: Stage, last: Phase, present: set[int], stand_ins: Mapping[int, int], seed: int
) -> tuple[Cut, list[int]]:
    """A substitute who is through in their own right holds no second place."""
    by_right = _cut(stage, last, present, seed).through
    # Whoever replaces a substitute stands for both leavers, and holds the better place.
    contenders = {row.player for group in last.groups for row in group}.union(last.byes)
    worst_first = reversed(in_order(stand_ins.keys() & contenders, last.places, seed))
    held = {stand_ins[each]: each for each in worst_first if stand_ins[each] not in by_right}
    cut = _cut(stage, last, present | set(held.values()), seed)
    return cut, [stand_ins.get(player, player) for player in cut.through]


def _cut(stage: Stage, last: Phase, present: set[int], seed: int) -> Cut:
    if not last.is_knockout:
        return make_cut(
            last.groups, last.places, each=stage.cut or MAX_ENTRIES, present=present, seed=seed
        )
    most = (stage.kind == Kind.FINAL and stage.cut) or MAX_ENTRIES
    groups = [*last.groups, *([Standing(player)] for player in sorted(last.byes))]
    usual = through_from_a_table(stage.tournament.table_size)
    each = most if stage.kind == Kind.FINAL and len(groups) == 1 else usual
    cut = make_cut(groups, last.places, each=each, present=present, seed=seed, walkover=True)
    return narrowed(cut, last.places, most)
