"""What past rounds say: who has met whom, and who has sat out or played at a short table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from tournaments.seating.rounds import Layout, Played, Round


def repeats(round: Round, history: Sequence[Played]) -> list[tuple[int, int, int]]:
    """The pairs who meet again in `round`, lower player first, and how often they met before."""
    met = meetings(history, among=(player for table in round for player in table))
    return [(*pair, met[pair]) for pair in pairs(round) if pair in met]


def pairs(tables: Iterable[Iterable[int]]) -> Iterator[tuple[int, int]]:
    for table in tables:
        yield from combinations(sorted(table), 2)


def meetings(history: Sequence[Played], *, among: Iterable[int]) -> Counter[tuple[int, int]]:
    players = set(among)
    return Counter(pairs(players & {*table} for played in history for table in played.tables))


def turns_taken(
    players: Sequence[int], history: Sequence[Played], layout: Layout
) -> dict[int, int]:
    """How often each has sat out, if `layout` has a bench, or else sat at a short table.

    A missed round counts as that round's average, so that a late arrival joins the queue in the
    middle: with nothing to catch up on, and no turns in hand.
    """
    taken = dict.fromkeys(players, 0)
    credit = dict.fromkeys(players, Fraction())
    for played in history:
        short = (player for table in played.tables if len(table) < layout.full for player in table)
        took, present = set(played.sat_out if layout.benched else short), played.present
        for player in players:
            if player in took:
                taken[player] += 1
            elif took and player not in present:
                credit[player] += Fraction(len(took), len(present))
    return {player: taken[player] + round(credit[player]) for player in players}
