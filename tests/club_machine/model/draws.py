"""Which stage comes next, and who is due a seat in it."""

from typing import NamedTuple

from tests.club_machine.model.cups import PRESENT
from tests.club_machine.model.standings import only, overall


class Quota(NamedTuple):
    """So many seats go to the best of these groups. Where a group is parted, any of it will do."""

    groups: list
    seats: int

    @property
    def size(self):
        return min(self.seats, sum(map(len, self.groups)))

    @property
    def certain(self):
        return {p for n, g in enumerate(self.groups) for p in g if self._above(n + 1) <= self.seats}

    @property
    def possible(self):
        return {p for n, g in enumerate(self.groups) for p in g if self._above(n) < self.seats}

    def _above(self, index):
        return sum(map(len, self.groups[:index]))


class Due(NamedTuple):
    stage: dict
    cut: bool
    quotas: list

    @property
    def size(self):
        return sum(quota.size for quota in self.quotas)

    @property
    def possible(self):
        return set().union(*(quota.possible for quota in self.quotas))

    @property
    def certain(self):
        return set().union(*(quota.certain for quota in self.quotas))

    def allows(self, players):
        fills = all(len(players & quota.possible) == quota.size for quota in self.quotas)
        return fills and self.certain <= players <= self.possible


def due(cup):
    """The next round, or None if the last has been published."""
    stages, last = cup.settings["stages"], cup.rounds[-1] if cup.rounds else None
    if last and last.stage["kind"] == "knockout":
        return _after_knockout(cup, last, stages[-1])
    if not last:
        stage = stages[0]
    elif sum(each.stage is last.stage for each in cup.rounds) < last.stage["length"]:
        return _everybody(cup, last.stage, cut=False)
    elif last.stage is stages[-1]:
        return None
    else:
        stage = stages[[each is last.stage for each in stages].index(True) + 1]
    coming = _entering(cup, stage)
    # Before any game there is nothing to choose the players of a small final by.
    if stage["kind"] == "knockout" and coming.size <= (cup.size if last else stages[-1]["cut"]):
        return _entering(cup, stages[-1])
    return coming


def sit_outs(cup, players):
    """Of so many, in a round that is no knockout and no match of two teams."""
    must = cup.size == 2 or (cup.size, players) == (4, 5)
    wished = cup.settings["remainder"] == "sit_outs" and players > cup.size
    return players % cup.size if must or wished else 0


def next_matches(cup, players):
    """The winner of match n goes to n // 2. A round with nothing but byes is not played."""
    last = cup.rounds[-1]
    came = last.matches | {p: last.matches[t.drawn[0]] for t in last.tables for p in t.seated}
    came = {heir(cup, player): match for player, match in came.items()} | came
    matches = {player: came[player] // 2 for player in players}
    while len(set(matches.values())) == len(matches):
        matches = {player: match // 2 for player, match in matches.items()}
    return matches


def still_in(cup):
    """Those who are here, and whom no cut has left out."""
    present = set(cup.having(PRESENT))
    if len(cup.phases) == 1:
        return present
    rounds = cup.phases[-1]
    through = rounds[0].stood_for.union(*(each.players for each in rounds))
    return present & (through | {heir(cup, player) for player in through})


def heir(cup, player):
    """Who now has this player's place: a substitute who has yet to play, or else they do."""
    for entry, entrant in cup.entrants.items():
        if entrant.stands_for == player and entry not in cup.have_played:
            return heir(cup, entry)
    return player


def _entering(cup, stage):
    cut = bool(stage["cut"]) or stage["kind"] == "knockout"
    if not cup.rounds or not cut:
        return _everybody(cup, stage, cut)
    seats = stage["cut"] or len(cup.entrants)
    return Due(stage, cut, [Quota(_passing_over(cup, overall(cup)), seats)])


def _everybody(cup, stage, cut):
    players = still_in(cup)
    if stage["kind"] == "final":
        # One who comes back does not make the table larger.
        placed = _passing_over(cup, overall(cup))
        return Due(stage, cut, [Quota([*placed, players.difference(*placed)], stage["cut"])])
    return Due(stage, cut, [Quota([players], len(players))])


def _after_knockout(cup, last, final):
    quotas, matches = [], [*(table.seated for table in last.tables), *({p} for p in last.byes)]
    seats = final["cut"] if len(matches) == 1 else cup.size // 2
    for players in matches:
        groups = _passing_over(cup, only(overall(cup), players))
        left = {heir(cup, player) for player in players} & still_in(cup)
        quotas.append(Quota([left] if len(left) <= seats else groups, seats))
    going_on = Due(last.stage, True, quotas)
    if going_on.size > cup.size:
        return going_on
    if going_on.size <= final["cut"]:
        return going_on._replace(stage=final)
    best = only(_passing_over(cup, overall(cup)), going_on.possible)
    walked_over = going_on.possible.difference(*best)
    return Due(final, True, [Quota([*best, walked_over], final["cut"])])


def _passing_over(cup, groups):
    return only([[heir(cup, player) for player in group] for group in groups], still_in(cup))
