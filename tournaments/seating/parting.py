"""Moving players within a round until each team is spread evenly over the tables.

If a team has two more at one table than at another, some swap between the two leaves fewer pairs
of team-mates together. So unless a constraint forbids it, the swaps end with the fewest possible.
"""

from collections import Counter
from itertools import islice, product

from tournaments.seating.constraints import Ties
from tournaments.seating.rounds import Draft, swap

_WINDOW = 12  # How many tables a player looks through for a swap.


def part_teams(ties: Ties, draft: Draft) -> None:
    """Who sits out stays the same."""
    counts = [ties.teams.count(table) for table in draft.tables]
    seated = ties.teams.count(player for table in draft.tables for player in table)
    swapped = True
    while swapped:
        swapped = False
        for index, count in enumerate(counts):
            for team in sorted(count):
                if counts[index][team] > max(1, seated[team] // len(counts)):
                    swapped |= _send_one_away(ties, draft, counts, index, team)


def _send_one_away(
    ties: Ties, draft: Draft, counts: list[Counter[int]], index: int, team: int
) -> bool:
    """By the swap that least upsets a ranked draw, and the share of short tables."""
    teams, here, crowd = ties.teams, draft.tables[index], counts[index][team]
    roomy = [n for n, count in enumerate(counts) if count.get(team, 0) < crowd - 1]
    roomy.sort(key=lambda n: (len(draft.tables[n]) != len(here), abs(n - index)))
    movers = [(seat, player) for seat, player in enumerate(here) if teams.of.get(player) == team]
    swaps = (
        (len(there) != len(here), abs(seat - theirs), abs(n - index), -seat, n, one, other)
        for n, there in ((n, draft.tables[n]) for n in roomy)
        for (seat, one), (theirs, other) in product(movers, enumerate(there))
        if ties.mates_added(one, here, other, there, draft.bench) < 0
        and ties.allow_swap(one, here, other, there, draft.bench)
    )
    if (best := min(islice(swaps, _WINDOW * len(here)), default=None)) is None:
        return False
    n, one, other = best[-3:]
    swap(one, here, other, draft.tables[n])
    counts[index], counts[n] = teams.count(here), teams.count(draft.tables[n])
    return True
