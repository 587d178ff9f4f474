"""Swiss at tables of two, where nobody has a rematch that can be avoided."""

from collections.abc import Container, Mapping, Sequence
from itertools import islice
from random import Random

from tournaments.seating.constraints import Ties
from tournaments.seating.rounds import Draft, swap

_STEPS = 600  # In a row that leave as many rematches.
_BYES = 8  # How many players are tried for the bye.
_WINDOW = 24  # How many of a player's nearest new opponents are looked at.


def without_rematches(
    draft: Draft,
    ranked: Sequence[int],
    met: Mapping[int, Container[int]],
    turns: Mapping[int, int],
    ties: Ties,
    random: Random,
) -> Draft:
    """The bye moves up the standings only if that saves a rematch."""
    best, fewest = draft, _walk(draft, ranked, met, ties, random)
    for resting in draft.bench[:1]:
        due = [p for p in reversed(ranked) if turns[p] <= turns[resting] and p not in draft.bench]
        for player in due[:_BYES]:
            other = draft.copy()
            table = next(table for table in other.tables if player in table)
            if fewest and ties.allow_swap(resting, other.bench, player, table, other.bench):
                swap(resting, other.bench, player, table)
                if (left := _walk(other, ranked, met, ties, random)) < fewest:
                    best, fewest = other, left
    return best


def _walk(
    draft: Draft,
    ranked: Sequence[int],
    met: Mapping[int, Container[int]],
    ties: Ties,
    random: Random,
) -> int:
    """Gives one player of a rematch a new opponent, until none is left. Returns how many are.

    The two whom that leaves may have met as well, so a rematch wanders until it can be undone.
    """
    rank = {player: n for n, player in enumerate(ranked)}
    table = {player: table for table in draft.tables for player in table}
    again = [pair for pair in draft.tables if pair[1] in met[pair[0]]]

    def opponent(player: int) -> int:
        return table[player][table[player][0] == player]

    idle = 0
    while again and idle < _STEPS:
        idle += 1
        here = random.choice(again)
        stays, goes = random.sample(here, 2)
        new = (p for p in table if p not in met[stays] and p not in here)
        nearest = sorted(new, key=lambda p: abs(rank[p] - rank[stays]))
        allowed = (p for p in nearest if ties.allow_swap(goes, here, p, table[p], draft.bench))
        if not (options := list(islice(allowed, _WINDOW))):
            continue
        clean = (p for p in options if opponent(p) not in met[goes])
        comes = next(clean, random.choice(options))
        swap(goes, here, comes, table[comes])
        table[goes], table[comes] = table[comes], here
        before, again = len(again), [pair for pair in draft.tables if pair[1] in met[pair[0]]]
        if len(again) < before:
            idle = 0
    return len(again)
