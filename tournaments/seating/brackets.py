"""A knockout at tables of two. The winner of match `n` goes to `n // 2`, and the final is 1."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from tournaments.seating.constraints import NO_CONSTRAINTS, Constraints, Ties
from tournaments.seating.fitting import fit_constraints
from tournaments.seating.plans import rotation
from tournaments.seating.rounds import PAIR, Draft, Played, Table, check_field
from tournaments.seating.seats import seated
from tournaments.seating.weeks import NO_EARLIER, Earlier

Matches = dict[int, Table]
"""By their numbers, from the top of the bracket. One player alone has a bye."""


def bracket(
    ranked: Sequence[int],
    *,
    seed: int,
    history: Sequence[Played] = (),
    constraints: Constraints = NO_CONSTRAINTS,
    earlier: Earlier = NO_EARLIER,
) -> Matches:
    """The first round: best against worst, with byes for the best, who meet as late as can be."""
    check_field(ranked)
    count = 1 << (len(ranked) - 1).bit_length() - 1
    byes = PAIR * count - len(ranked)
    playing, random = ranked[byes:], Random(seed)
    tables = [[playing[n], playing[~n]] for n in range(count - byes)]
    if earlier.weeks and not history:
        [round] = rotation(playing, 1, seed=seed, size=PAIR, earlier=earlier)
        tables = list(map(list, round))
    draft = Draft(tables, list(ranked[:byes]), PAIR)
    ties = Ties(Constraints(constraints.apart, teams=constraints.teams), ranked, PAIR)
    fit_constraints(ties, draft, random)
    by_seed = [*((player,) for player in draft.bench), *seated([draft], history, random)[0]]
    return {count + n: by_seed[best] for n, best in enumerate(_seeds_from_the_top(count))}


def next_matches(
    came_from: Mapping[int, int], *, seed: int, history: Sequence[Played] = ()
) -> Matches:
    """`came_from` gives the match that each player won. A round of nothing but byes is skipped."""
    check_field(list(came_from))
    matches = defaultdict(list)
    for player in sorted(came_from, key=came_from.__getitem__):
        matches[came_from[player] // 2].append(player)
    played = {number: players for number, players in matches.items() if len(players) > 1}
    if not played:
        onward = {player: number // 2 for player, number in came_from.items()}
        return next_matches(onward, seed=seed, history=history)
    [tables] = seated([Draft(list(played.values()), [], PAIR)], history, Random(seed))
    return {n: tuple(players) for n, players in matches.items()} | dict(
        zip(played, tables, strict=True)
    )


def _seeds_from_the_top(count: int) -> list[int]:
    """From 0. For four matches it is 0, 3, 1, 2."""
    if count == 1:
        return [0]
    return [each for best in _seeds_from_the_top(count // 2) for each in (best, count - 1 - best)]
