"""Rotation: rounds planned together, so that everyone keeps meeting new opponents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import comb, prod
from random import Random

from tournaments.seating.constraints import NO_CONSTRAINTS, Constraints, Ties
from tournaments.seating.designs import design
from tournaments.seating.drafts import by_design, by_lot, by_teams, design_sizes, fitted, least_met
from tournaments.seating.fitting import fit_constraints
from tournaments.seating.history import meetings, pairs, turns_taken
from tournaments.seating.rounds import MAX_ROUNDS, SEATS, Draft, Played, Round, check_field
from tournaments.seating.search import Search, Turns
from tournaments.seating.seats import seated
from tournaments.seating.weeks import AGES, NO_EARLIER, Earlier

_STEPS_A_SEAT = 60
_MOST_STEPS = 8000
_TRIAL = 4  # Each draft gets this fraction of the steps, to show whether it is worth them all.
_HEAVY = 2  # What a worse flaw weighs, once it is unlikely that every flaw can be avoided.


def rotation(
    players: Sequence[int],
    rounds: int,
    *,
    seed: int,
    size: int = SEATS,
    history: Sequence[Played] = (),
    sit_outs: bool = False,
    constraints: Constraints = NO_CONSTRAINTS,
    earlier: Earlier = NO_EARLIER,
) -> list[Round]:
    """The next `rounds` rounds. The order of `players` does not matter.

    If `history` is how the plan from scratch begins, this is the rest of that plan, so drawing a
    round at a time is as good as drawing them all at once.
    """
    check_field(players, size)
    if not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"A plan has 1 to {MAX_ROUNDS} rounds, not {rounds}")
    players, done = sorted(players), len(history)
    ties = Ties(constraints, players, size, sit_outs=sit_outs)
    planner = partial(_Planner, players, seed=seed, sit_outs=sit_outs, ties=ties, earlier=earlier)
    if history and done + rounds <= MAX_ROUNDS and all(p.present == {*players} for p in history):
        whole = planner(done + rounds, ()).plan()
        if all({*played.tables} == {*round} for played, round in zip(history, whole, strict=False)):
            return whole[done:]
    return planner(rounds, history).plan()


class _Planner:
    """Drafts a plan in several ways, improves each draft, and keeps the best."""

    def __init__(
        self,
        players: list[int],
        rounds: int,
        history: Sequence[Played],
        *,
        seed: int,
        sit_outs: bool,
        ties: Ties,
        earlier: Earlier,
    ) -> None:
        self.players, self.rounds, self.seed, self.random = players, rounds, seed, Random(seed)
        self.history, self.sit_outs, self.earlier = history, sit_outs, earlier
        self.ties, self.layout, self.teams = ties, ties.layout, ties.teams
        self.met, ages = meetings(history, among=players), earlier.ages(among=players)
        partners = [pair for pair in self.met if self.teams.are_partners(*pair)]
        for pair in chain(partners, pairs(ties.parties.values())):
            del self.met[pair]
        self.ages = {p: age for p, age in ages.items() if not self.teams.are_partners(*p)}
        self.turns = turns_taken(players, history, self.layout)
        self.steps = min(_STEPS_A_SEAT * len(players) * rounds, _MOST_STEPS)
        # Drawn by lot, the turns are as even as can be. So the best plan's are too.
        self.lots = by_lot(self.layout, self.turns, rounds, self.random)
        self.enough = Turns(self.turns, self.lots).squares, self._forced_repeats()

    def plan(self) -> list[Round]:
        """Last week's pairs are parted first, and an older week's once the later ones all are."""
        best = self._best_of(chain(self._from_designs(), [self.lots]), depth=int(bool(self.ages)))
        if self.ages and not best.has(self.enough):
            best = self._improved(best, depth=1, heavy=_HEAVY)
        if self.ages and best.best[:2] > self.enough:
            # Repeats matter most, and a search that looks at nothing else may find fewer.
            best = self._improved(best, depth=0, heavy=1)
        for depth in range(2, len(AGES) + 1):
            if best.best.earlier[depth - 1] and not any(best.best.earlier[: depth - 1]):
                best = self._improved(best, depth=depth, heavy=_HEAVY)
        rounds = seated(best.best_drafts, self.history, self.random, self.teams)
        return list(map(self.ties.numbered, rounds))

    def _best_of(self, plans: Iterable[list[Draft]], *, depth: int) -> Search:
        searches = []
        for drafts in plans:
            for draft in drafts:
                fit_constraints(self.ties, draft, self.random)
            searches.append(self._search(drafts, depth, heavy=1))
            searches[-1].run(self.steps // _TRIAL, self.enough)
            if searches[-1].has(self.enough):
                break
        best = min(searches, key=lambda search: search.best)
        best.run(self.steps, self.enough)
        return best

    def _improved(self, search: Search, *, depth: int, heavy: int) -> Search:
        search = self._search(search.best_drafts, depth, heavy)
        search.run(self.steps, self.enough)
        return search

    def _search(self, drafts: list[Draft], depth: int, heavy: int) -> Search:
        return Search(drafts, self.met, self.turns, self.ties, self.random, self.ages, depth, heavy)

    def _from_designs(self) -> Iterator[list[Draft]]:
        plans = [self._by_teams()]
        if not self.teams.sides:
            plans = [self._first_weeks_design(), *plans, self._own_designs()]
        return (fitted(plan, self.players, self.layout, self.met) for plan in chain(*plans))

    def _first_weeks_design(self) -> Iterator[list[Round]]:
        """A design has more rounds than a week, so the weeks can take them in turn."""
        founders, size = self.earlier.founders, self.layout.full
        if 2 * len({*founders} & {*self.players}) <= len(self.players):
            return
        for points in design_sizes(len(founders), size, sit_outs=self.sit_outs):
            length, random = len(design(points, size=size)), Random(self.earlier.seed)
            whole = by_design(founders, self.players, points, size, length, {}, random)
            yield least_met(whole, self.rounds, self.met, self.ages)

    def _by_teams(self) -> Iterator[list[Round]]:
        if self.teams.of:
            done, random = len(self.history), Random(self.seed)
            yield by_teams(self.players, self.teams, self.layout, done + self.rounds, random)[done:]

    def _own_designs(self) -> Iterator[list[Round]]:
        """First the rest of the designs that round 1 may have come from, then today's own."""
        founders = sorted(self.history[0].present) if self.history else []
        done, size, avoided = len(self.history), self.layout.full, self._avoided()
        deals = [(self.players, avoided, done if founders == self.players else 0)]
        if founders and founders != self.players:
            deals.insert(0, (founders, avoided, done))
        if founders and avoided:
            deals.insert(0, (founders, {}, done))  # The constraints may be newer than round 1.
        for dealt_to, shuns, skip in deals:
            for points in design_sizes(len(dealt_to), size, sit_outs=self.sit_outs):
                rounds, random = skip + self.rounds, Random(self.seed)
                yield by_design(dealt_to, self.players, points, size, rounds, shuns, random)[skip:]

    def _avoided(self) -> dict[int, set[int]]:
        """Whom each player should not meet: by a constraint, as team-mates, or after last week."""
        avoided = {player: set(others) for player, others in self.ties.shuns.items()}
        last_week = (pair for pair, age in self.ages.items() if not age)
        for one, other in chain(pairs(self.teams.members), last_week):
            avoided.setdefault(one, set()).add(other)
            avoided.setdefault(other, set()).add(one)
        return avoided

    def _forced_repeats(self) -> int:
        """The repeats that there would be if every meeting went to a pair who had met least."""
        fixed_pairs = sum(comb(len(party), 2) for party in self.ties.parties.values())
        a_round = sum(comb(size, 2) for size in self.layout.sizes)
        possible = comb(len(self.players), 2)
        if sides := self.teams.sides:
            a_round = len(self.layout.sizes) * (self.layout.full // 2) ** 2
            possible = prod(map(len, sides))
        to_plan = self.rounds * (a_round - fixed_pairs)
        pairs_by_times = Counter(self.met.values())
        free = possible - len(self.met)
        repeats = times = 0
        while to_plan > 0:
            repeats += times * min(free, to_plan)
            to_plan -= free
            times += 1
            free += pairs_by_times[times]
        return repeats
