"""Rotation: rounds planned together, so that everyone keeps meeting new opponents."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import comb
from random import Random

from tournaments.seating.constraints import NO_CONSTRAINTS, Constraints, Ties
from tournaments.seating.drafts import by_design, by_lot, design_sizes, fitted
from tournaments.seating.fitting import fit_constraints
from tournaments.seating.history import meetings, pairs, turns_taken
from tournaments.seating.rounds import MAX_ROUNDS, Draft, Layout, Played, Round, check_field
from tournaments.seating.search import Search, Turns
from tournaments.seating.seats import seated

_STEPS_A_SEAT = 60
_MOST_STEPS = 8000
_TRIAL = 4  # Each draft gets this fraction of the steps, to show whether it is worth them all.


def rotation(
    players: Sequence[int],
    rounds: int,
    *,
    seed: int,
    history: Sequence[Played] = (),
    sit_outs: bool = False,
    constraints: Constraints = NO_CONSTRAINTS,
) -> list[Round]:
    """The next `rounds` rounds. The order of `players` does not matter.

    If `history` is how the plan from scratch begins, this is the rest of that plan, so drawing a
    round at a time is as good as drawing them all at once.
    """
    check_field(players)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"A plan has 1 to {MAX_ROUNDS} rounds, not {rounds}")
    players, done = sorted(players), len(history)
    if history and done + rounds <= MAX_ROUNDS and all(p.present == {*players} for p in history):
        whole = _Planner(players, done + rounds, seed, (), sit_outs, constraints).plan()
        if all({*played.tables} == {*round} for played, round in zip(history, whole, strict=False)):
            return whole[done:]
    return _Planner(players, rounds, seed, history, sit_outs, constraints).plan()


class _Planner:
    """Drafts a plan in several ways, improves each draft, and keeps the best."""

    def __init__(
        self,
        players: list[int],
        rounds: int,
        seed: int,
        history: Sequence[Played],
        sit_outs: bool,
        constraints: Constraints,
    ) -> None:
        self.players, self.rounds, self.seed = players, rounds, seed
        self.history, self.sit_outs = history, sit_outs
        self.layout = Layout.of(len(players), sit_outs=sit_outs)
        self.ties = Ties(constraints, players, self.layout.sizes)
        self.met = meetings(history, among=players)
        for pair in pairs(self.ties.parties.values()):
            del self.met[pair]
        self.turns = turns_taken(players, history, self.layout)

    def plan(self) -> list[Round]:
        random = Random(self.seed)
        # Drawn by lot, the turns are as even as can be. So the best plan's are too.
        lots = by_lot(self.layout, self.turns, self.rounds, random)
        enough = Turns(self.turns, lots).squares, self._forced_repeats()
        seats = len(self.players) * self.rounds
        steps = min(_STEPS_A_SEAT * seats, _MOST_STEPS)

        searches = []
        for drafts in chain(self._from_designs(), [lots]):
            for draft in drafts:
                fit_constraints(self.ties, draft, random)
            searches.append(Search(drafts, self.met, self.turns, self.ties, random))
            searches[-1].run(steps // _TRIAL, enough)
            if searches[-1].best[:2] <= enough:
                break
        best = min(searches, key=lambda search: search.best)
        best.run(steps, enough)
        return [self.ties.numbered(r) for r in seated(best.best_drafts, self.history, random)]

    def _from_designs(self) -> Iterator[list[Draft]]:
        """First the rest of the designs that round 1 may have come from, then today's own."""
        founders = sorted(self.history[0].present) if self.history else []
        done = len(self.history)
        deals = [(self.players, self.ties.shuns, done if founders == self.players else 0)]
        if founders and founders != self.players:
            deals.insert(0, (founders, self.ties.shuns, done))
        if founders and self.ties.shuns:
            deals.insert(0, (founders, {}, done))  # The constraints may be newer than round 1.
        for dealt_to, shuns, skip in deals:
            for points in design_sizes(len(dealt_to), sit_outs=self.sit_outs):
                rounds = by_design(
                    dealt_to, self.players, points, skip + self.rounds, shuns, Random(self.seed)
                )
                yield fitted(rounds[skip:], self.players, self.layout, self.met)

    def _forced_repeats(self) -> int:
        """The repeats that there would be if every meeting went to a pair who had met least."""
        fixed_pairs = sum(comb(len(party), 2) for party in self.ties.parties.values())
        to_plan = self.rounds * (sum(comb(size, 2) for size in self.layout.sizes) - fixed_pairs)
        pairs_by_times = Counter(self.met.values())
        free = comb(len(self.players), 2) - len(self.met)
        repeats = times = 0
        while to_plan > 0:
            repeats += times * min(free, to_plan)
            to_plan -= free
            times += 1
            free += pairs_by_times[times]
        return repeats
