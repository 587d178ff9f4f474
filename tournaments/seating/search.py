"""A local search that swaps two players within a round, to make repeats few and even."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import add, mul
from random import Random
from typing import NamedTuple

from tournaments.seating.constraints import Ties
from tournaments.seating.rounds import Draft, swap
from tournaments.seating.weeks import AGES

_WINDOW = 12  # How many tables a step looks through for a swap.
_UPHILL = 0.04  # The chance of taking a swap, for each repeat that it adds.
_MEND = 0.3  # The share of steps spent on the turns, while they are uneven.
_TURN = 3  # What an uneven share of short tables weighs, in repeats, while the search wanders.


class Score(NamedTuple):
    """Lower is better, field by field. A sum of squares is least when the counts are even."""

    turns: int  # The sum of squares of each player's short tables or sit-outs.
    repeats: int  # For each planned meeting, how often that pair has met by then.
    earlier: tuple[int, ...]  # The planned meetings of those who met in earlier weeks, by age.
    burden: int  # The sum of squares of each player's repeats.


class Turns:
    """Each player's count of short tables or sit-outs, where it has to be even.

    Short tables are counted when the plan ends. Sit-outs are counted after every round, so that
    nobody sits out twice before everyone has once.
    """

    def __init__(self, taken: Mapping[int, int], drafts: Sequence[Draft]) -> None:
        self.each_round = bool(drafts[0].bench)
        tallies = len(drafts) if self.each_round else 1
        self.counts = {player: [count] * tallies for player, count in taken.items()}
        self.squares = tallies * sum(count * count for count in taken.values())
        for round, draft in enumerate(drafts):
            for player in draft.turn_takers:
                self.add(round, player, 1)

    def add(self, round: int, player: int, turns: int) -> None:
        counts = self.counts[player]
        for index in range(round if self.each_round else 0, len(counts)):
            self.squares += turns * (2 * counts[index] + turns)
            counts[index] += turns

    def unfairness(self, round: int, giver: int, taker: int) -> int:
        """Half of what `squares` gains if the turn that `giver` has in `round` goes to `taker`."""
        given, taken = self.counts[giver], self.counts[taker]
        if self.each_round:
            return sum(taken[round:]) - sum(given[round:]) + len(given) - round
        return taken[0] - given[0] + 1


class Search:
    """Works on `drafts` in place, and keeps the constraints that they meet.

    Of the pairs in `ages` it parts the first `depth` ages. The others only break ties. A
    meeting of the oldest of those ages weighs 1, and any other, like a repeat, weighs `heavy`.
    """

    def __init__(
        self,
        drafts: list[Draft],
        met: Mapping[tuple[int, int], int],
        turns: Mapping[int, int],
        ties: Ties,
        random: Random,
        ages: Mapping[tuple[int, int], int],
        depth: int,
        heavy: int,
    ) -> None:
        self.drafts, self.ties, self.random = drafts, ties, random
        self.ages, self.depth, self.earlier = ages, depth, [0] * len(AGES)
        self.heavy = heavy
        self.players = list(turns)
        self.turns = Turns(turns, drafts)
        self.met = {player: defaultdict[int, int](int) for player in turns}
        self.past_repeats, self.repeats = dict.fromkeys(turns, 0), dict.fromkeys(turns, 0)
        # What one more meeting of a pair would cost, and what each player's meetings do cost.
        self.cost = {player: defaultdict[int, int](int) for player in turns}
        self.strain = dict.fromkeys(turns, 0)
        for (one, other), age in ages.items():
            if age < depth:
                self.cost[one][other] = self.cost[other][one] = self.heavy if age + 1 < depth else 1
        for (one, other), times in met.items():
            self._note(one, other, times)
            for player in one, other:
                self.past_repeats[player] += times * (times - 1) // 2
        self.place = [{p: place for place in draft.places for p in place} for draft in drafts]
        for draft in drafts:
            for table in draft.tables:
                for seat, player in enumerate(table):
                    self._meet(player, table[:seat], 1)
        self._share_turns()
        self.best, self.best_drafts = self._score(), self._copy()

    def run(self, steps: int, enough: tuple[int, int]) -> None:
        """Take up to `steps` steps, or stop as soon as the best plan is good `enough`."""
        for _ in range(steps):
            uneven, strained = self.turns.squares > enough[0], any(self.strain.values())
            if self.has(enough) or not (uneven or strained):
                break
            if uneven and (self.random.random() < _MEND or not strained):
                seat = self._someone_with_many_turns()
            else:
                seat = self._someone_who_meets_again()
            if self._step(*seat) and (score := self._score()) < self.best:
                self.best, self.best_drafts = score, self._copy()

    def has(self, enough: tuple[int, int]) -> bool:
        """Whether the turns and repeats are that few, with no meeting of the ages looked at."""
        return self.best[:2] <= enough and not any(self.best.earlier[: self.depth])

    def _score(self) -> Score:
        burdens = list(map(add, self.past_repeats.values(), self.repeats.values()))
        repeats = sum(self.repeats.values()) // 2
        return Score(
            self.turns.squares, repeats, tuple(self.earlier), sum(map(mul, burdens, burdens))
        )

    def _copy(self) -> list[Draft]:
        return [draft.copy() for draft in self.drafts]

    def _share_turns(self) -> None:
        """Pass turns from those with too many, each time by the swap that adds fewest repeats."""
        before = None
        while before != self.turns.squares:
            before = self.turns.squares
            for round, draft in enumerate(self.drafts):
                full = [table for table in draft.tables if not draft.is_turn(table)]
                for player in draft.turn_takers:
                    fairer = [swap for swap in self._swaps(round, player, full) if swap[0] < 0]
                    if fairer:
                        self._swap(round, player, min(fairer)[2])

    def _someone_who_meets_again(self) -> tuple[int, int]:
        [player] = self.random.choices(self.players, list(self.strain.values()))
        cost = self.cost[player]
        rounds = [
            round
            for round, draft in enumerate(self.drafts)
            if (place := self.place[round][player]) is not draft.bench
            and max(map(cost.__getitem__, place)) > self.heavy
        ]
        return self.random.choice(rounds), player

    def _someone_with_many_turns(self) -> tuple[int, int]:
        round = self.random.randrange(len(self.drafts))
        takers = self.drafts[round].turn_takers
        return round, max(takers, key=lambda p: (self.turns.counts[p][-1], self.random.random()))

    def _step(self, round: int, player: int) -> bool:
        """Make the best swap for `player`, unless it is for the worse and chance says no."""
        random = self.random
        places = self.drafts[round].places
        if len(places) > _WINDOW:
            places = random.sample(places, _WINDOW)
        swaps = [
            (cost + _TURN * self.heavy * unfairness, random.random(), other)
            for unfairness, cost, other in self._swaps(round, player, places)
            if unfairness <= 0 or not self.turns.each_round
        ]
        if not swaps:
            return False
        cost, _, other = min(swaps)
        if any(random.random() > _UPHILL for _ in range(cost)):
            return False
        self._swap(round, player, other)
        return True

    def _swaps(
        self, round: int, player: int, places: Iterable[list[int]]
    ) -> Iterator[tuple[int, int, int]]:
        """For each player at `places` who may swap: the unfairness and cost added, and who."""
        draft, here, heavy = self.drafts[round], self.place[round][player], self.heavy
        bench, mine, ties = draft.bench, self.cost[player], self.ties
        company = [] if here is bench else [other for other in here if other != player]
        saved = sum(mine[other] - heavy for other in company)
        # A partner in a match costs nothing, so losing one saves nothing either.
        partners = heavy * (draft.full // 2 - 1) if ties.teams.sides else 0
        for there in places:
            if there is here:
                continue
            turn_passes = draft.is_turn(here) - draft.is_turn(there)
            hosts = [] if there is bench else there
            start = -saved - partners * (bool(company) + bool(hosts))
            for other in there:
                if ties.bind and not ties.allow_swap(player, here, other, there, bench):
                    continue
                theirs, cost = self.cost[other], start
                for host in hosts:
                    if host != other:
                        cost += mine[host] - theirs[host] + heavy
                for host in company:
                    cost += theirs[host]
                if not turn_passes:
                    yield 0, cost, other
                elif turn_passes > 0:
                    yield self.turns.unfairness(round, player, other), cost, other
                else:
                    yield self.turns.unfairness(round, other, player), cost, other

    def _swap(self, round: int, one: int, other: int) -> None:
        place = self.place[round]
        for player in one, other:
            self._count(round, player, -1)
        swap(one, place[one], other, place[other])
        place[one], place[other] = place[other], place[one]
        for player in one, other:
            self._count(round, player, 1)

    def _count(self, round: int, player: int, times: int) -> None:
        place = self.place[round][player]
        if self.drafts[round].is_turn(place):
            self.turns.add(round, player, times)
        if place is not self.drafts[round].bench:
            self._meet(player, place, times)

    def _meet(self, player: int, table: list[int], times: int) -> None:
        """Add a meeting with each of the others at `table`, or with `times` -1, take one away."""
        party = self.ties.party(player)
        for other in table:
            # Those who are fixed to one table have asked to meet again.
            if other in party or self.ties.teams.are_partners(player, other):
                continue
            before, cost = self.met[player][other], self.cost[player][other]
            self._note(player, other, times)
            for each in player, other:
                self.repeats[each] += times * min(before, before + times)
                self.strain[each] += times * min(cost, self.cost[player][other])
            if (age := self.ages.get((min(player, other), max(player, other)))) is not None:
                self.earlier[age] += times

    def _note(self, one: int, other: int, times: int) -> None:
        for player, opponent in (one, other), (other, one):
            self.met[player][opponent] += times
            self.cost[player][opponent] += times * self.heavy
