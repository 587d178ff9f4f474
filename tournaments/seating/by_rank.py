"""Rounds drawn from the standings: Swiss and knockout."""

from collections.abc import Sequence
from random import Random

from tournaments.seating.constraints import NO_CONSTRAINTS, Constraints, Ties
from tournaments.seating.fitting import fit_constraints
from tournaments.seating.history import meetings, turns_taken
from tournaments.seating.rounds import SEATS, Draft, Layout, Played, Round, check_field, swap
from tournaments.seating.seats import seated

# Two players at a Swiss table cost the square of the places between them, and this much for each
# time that they have met. It is about the cost of moving two players seven places up and down.
_REPEAT = 300
_REACH = 12  # How many places down the standings a player looks for someone to swap with.
# Sweeps that accept a swap up to this much for the worse, to get out of a poor arrangement.
_TOLERANCES = range(_REPEAT, 0, -30)


def swiss(
    ranked: Sequence[int],
    *,
    seed: int,
    history: Sequence[Played] = (),
    sit_outs: bool = False,
    constraints: Constraints = NO_CONSTRAINTS,
) -> Round:
    """Tables of near neighbours in `ranked`, best first, with repeats avoided where that is cheap.

    Short tables and sit-outs go to those who have had the fewest, from the bottom up.
    """
    check_field(ranked)
    layout, random = Layout.of(len(ranked), sit_outs=sit_outs), Random(seed)
    ties = Ties(constraints, ranked, layout.sizes)
    turns = turns_taken(ranked, history, layout)
    draft = layout.fill(ranked, turns)
    fit_constraints(ties, draft, random)
    draft = _Neighbours(ranked, draft, history, turns, ties).settle(random)
    return _best_first(draft, ranked, history, ties, random)


def knockout(
    ranked: Sequence[int],
    *,
    seed: int,
    history: Sequence[Played] = (),
    constraints: Constraints = NO_CONSTRAINTS,
) -> Round:
    """Snake seeding: across the tables and back. Nobody sits out, so five play as three and two."""
    check_field(ranked)
    tables: list[list[int]] = [[] for _ in range(0, len(ranked), SEATS)]
    snake = [*tables, *reversed(tables)]
    for place, player in enumerate(ranked):
        snake[place % len(snake)].append(player)
    draft, random = Draft(tables, []), Random(seed)
    ties = Ties(constraints, ranked, [len(table) for table in tables])
    fit_constraints(ties, draft, random)
    return _best_first(draft, ranked, history, ties, random)


def _best_first(
    draft: Draft, ranked: Sequence[int], history: Sequence[Played], ties: Ties, random: Random
) -> Round:
    draft.tables.sort(key=lambda table: min(map(ranked.index, table)))
    return ties.numbered(seated([draft], history, random)[0])


class _Neighbours:
    """Swaps players who are near in the standings, while that makes a Swiss round cheaper."""

    def __init__(
        self,
        ranked: Sequence[int],
        draft: Draft,
        history: Sequence[Played],
        turns: dict[int, int],
        ties: Ties,
    ) -> None:
        self.ranked, self.draft, self.turns, self.ties = ranked, draft, turns, ties
        self.rank = {player: rank for rank, player in enumerate(ranked)}
        self.place = {player: place for place in draft.places for player in place}
        self.met: dict[int, dict[int, int]] = {player: {} for player in ranked}
        for (one, other), times in meetings(history, among=ranked).items():
            self.met[one][other] = self.met[other][one] = times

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
            far = self._is_turn(self.place[one])
            for other in self.ranked if far else self.ranked[rank + 1 : rank + 1 + _REACH]:
                swapped |= self._try_swap(one, other, tolerance)
        return swapped

    def _try_swap(self, one: int, other: int, tolerance: int) -> bool:
        here, there, bench = self.place[one], self.place[other], self.draft.bench
        if here is there:
            return False
        turn_passes = self._is_turn(here) - self._is_turn(there)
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

    def _is_turn(self, place: list[int]) -> bool:
        return len(place) < SEATS

    def _cost(self, player: int, table: list[int], instead_of: int) -> int:
        rank, met, cost = self.rank[player], self.met[player], 0
        for other in table:
            if other != instead_of:
                cost += (rank - self.rank[other]) ** 2 + _REPEAT * met.get(other, 0)
        return cost
