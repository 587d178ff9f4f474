"""Rounds drawn from the standings: Swiss and knockout."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from tournaments.seating.constraints import NO_CONSTRAINTS, Constraints, Ties
from tournaments.seating.fitting import fit_constraints
from tournaments.seating.history import meetings, turns_taken
from tournaments.seating.plans import rotation
from tournaments.seating.rematches import without_rematches
from tournaments.seating.rounds import (
    MAX_PLAYERS,
    PAIR,
    SEATS,
    Draft,
    Played,
    Round,
    check_field,
    swap,
)
from tournaments.seating.seats import seated
from tournaments.seating.weeks import NO_EARLIER, Earlier

# Two players at a Swiss table cost the square of the places between them, and this much for each
# time that they have met. It is about the cost of moving two players seven places up and down.
_REPEAT = 300
_LAST_WEEK = 200  # Each older age costs a quarter of the one before.
_REMATCH = MAX_PLAYERS**3  # At tables of two: more than any distances add up to.
_REACH = 12  # How many places down the standings a player looks for someone to swap with.
# Sweeps that accept a swap up to this much for the worse, to get out of a poor arrangement.
_TOLERANCES = range(_REPEAT, 0, -30)

_Costs = dict[int, dict[int, int]]


def swiss(
    ranked: Sequence[int],
    *,
    seed: int,
    size: int = SEATS,
    history: Sequence[Played] = (),
    sit_outs: bool = False,
    constraints: Constraints = NO_CONSTRAINTS,
    earlier: Earlier = NO_EARLIER,
) -> Round:
    """Tables of near neighbours in `ranked`, best first, with repeats avoided where that is cheap.

    Short tables and sit-outs go to those who have had the fewest, from the bottom up. With earlier
    weeks and no history there are no standings yet, so the round is drawn as a rotation's.
    """
    check_field(ranked, size)
    if earlier.weeks and not history:
        return rotation(
            ranked,
            1,
            seed=seed,
            size=size,
            sit_outs=sit_outs,
            constraints=constraints,
            earlier=earlier,
        )[0]
    ties, random = Ties(constraints, ranked, size, sit_outs=sit_outs), Random(seed)
    turns = turns_taken(ranked, history, ties.layout)
    costs = _meeting_costs(ranked, history, earlier, ties)
    draft = ties.layout.fill(ranked, turns)
    fit_constraints(ties, draft, random)
    if size == PAIR:
        met = {p: {other for other, cost in costs[p].items() if cost >= _REMATCH} for p in ranked}
        draft = without_rematches(draft, ranked, met, turns, ties, random)
    draft = _Neighbours(ranked, draft, costs, turns, ties).settle(random)
    return _best_first(draft, ranked, history, ties, random)


def knockout(
    ranked: Sequence[int],
    *,
    seed: int,
    size: int = SEATS,
    history: Sequence[Played] = (),
    constraints: Constraints = NO_CONSTRAINTS,
    earlier: Earlier = NO_EARLIER,
) -> Round:
    """Snake seeding: across the tables and back. Nobody sits out, so five play as three and two.

    With earlier weeks and no history there are no seeds yet, so last week's pairs are parted.
    """
    check_field(ranked, size)
    if size == PAIR:
        raise ValueError("A knockout at tables of two is a bracket")
    tables: list[list[int]] = [[] for _ in range(0, len(ranked), size)]
    snake = [*tables, *reversed(tables)]
    for place, player in enumerate(ranked):
        snake[place % len(snake)].append(player)
    if earlier.weeks and not history:
        [round] = rotation(
            ranked, 1, seed=seed, size=size, constraints=constraints, earlier=earlier
        )
        if sum(map(len, round)) == len(ranked):
            return round
    draft, random = Draft(tables, [], size), Random(seed)
    ties = Ties(constraints, ranked, size, sizes=[len(table) for table in tables])
    fit_constraints(ties, draft, random)
    return _best_first(draft, ranked, history, ties, random)


def _best_first(
    draft: Draft, ranked: Sequence[int], history: Sequence[Played], ties: Ties, random: Random
) -> Round:
    draft.tables.sort(key=lambda table: min(map(ranked.index, table)))
    return ties.numbered(seated([draft], history, random, ties.teams)[0])


def _meeting_costs(
    ranked: Sequence[int], history: Sequence[Played], earlier: Earlier, ties: Ties
) -> _Costs:
    """Tables of two look back one week only, since equal scores matter most there."""
    in_pairs = ties.layout.full == PAIR
    ages = (Earlier(earlier.weeks[:1]) if in_pairs else earlier).ages(among=ranked)
    by_pair = Counter({pair: _LAST_WEEK // 4**age for pair, age in ages.items()})
    for pair, times in meetings(history, among=ranked).items():
        by_pair[pair] += times * (_REMATCH if in_pairs else _REPEAT)
    costs: _Costs = {player: {} for player in ranked}
    for (one, other), cost in by_pair.items():
        if not ties.teams.are_partners(one, other):
            costs[one][other] = costs[other][one] = cost
    return costs


class _Neighbours:
    """Swaps players who are near in the standings, while that makes a Swiss round cheaper."""

    def __init__(
        self,
        ranked: Sequence[int],
        draft: Draft,
        costs: _Costs,
        turns: dict[int, int],
        ties: Ties,
    ) -> None:
        self.ranked, self.draft, self.turns, self.ties = ranked, draft, turns, ties
        self.rank = {player: rank for rank, player in enumerate(ranked)}
        self.place = {player: place for place in draft.places for player in place}
        self.costs = costs

    def settle(self, random: Random) -> Draft:
        """The cheapest draft that the sweeps come across."""
        self._descend()
        best = self._snapshot()
        for tolerance in _TOLERANCES:
            self._sweep([random.randrange(tolerance) for _ in self.ranked])
        self._descend()
        return min(best, self._snapshot(), key=lambda snapshot: snapshot[0])[1]

    def _snapshot(self) -> tuple[tuple[int, int], Draft]:
        turns = sum(self.turns[p] for p in self.draft.turn_takers)
        cost = sum(self._cost(p, table, p) for table in self.draft.tables for p in table)
        return (turns, cost), self.draft.copy()

    def _descend(self) -> None:
        # Every swap lowers the turns or else the cost, so this ends.
        while self._sweep([0] * len(self.ranked)):
            pass

    def _sweep(self, tolerances: Sequence[int]) -> bool:
        swapped = False
        for rank, (one, tolerance) in enumerate(zip(self.ranked, tolerances, strict=True)):
            # A turn may have to go to someone far off.
            far = self.draft.is_turn(self.place[one])
            for other in self.ranked if far else self.ranked[rank + 1 : rank + 1 + _REACH]:
                swapped |= self._try_swap(one, other, tolerance)
        return swapped

    def _try_swap(self, one: int, other: int, tolerance: int) -> bool:
        here, there, bench = self.place[one], self.place[other], self.draft.bench
        if here is there:
            return False
        turn_passes = self.draft.is_turn(here) - self.draft.is_turn(there)
        unfairness = turn_passes * (self.turns[other] - self.turns[one])
        if unfairness > 0:
            return False
        if unfairness == 0:
            # The bench is not a way to make tables closer: it would always take the leader.
            if here is bench or there is bench:
                return False
            after = self._cost(one, there, other) + self._cost(other, here, one)
            before = self._cost(one, here, one) + self._cost(other, there, other)
            if after - before >= tolerance:
                return False
        if not self.ties.allow_swap(one, here, other, there, bench):
            return False
        swap(one, here, other, there)
        self.place[one], self.place[other] = there, here
        return True

    def _cost(self, player: int, table: list[int], instead_of: int) -> int:
        rank, met, cost = self.rank[player], self.costs[player], 0
        for other in table:
            if other != instead_of:
                cost += (rank - self.rank[other]) ** 2 + met.get(other, 0)
        return cost
