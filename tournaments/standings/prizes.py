"""Sharing out prizes so that rounding loses nothing."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal


def prize_amounts(table: Sequence[str], pool: Decimal, unit: Decimal) -> list[Decimal]:
    """Each place's prize. `50%` is a share of the pool, and the odd units go to the best places."""
    shares = {n: Decimal(prize[:-1]) for n, prize in enumerate(table) if prize.endswith("%")}
    units = {n: pool * share / 100 // unit for n, share in shares.items()}
    for n in list(units)[: int(pool * sum(shares.values()) / 100 // unit - sum(units.values()))]:
        units[n] += 1
    return [units[n] * unit if n in units else Decimal(prize) for n, prize in enumerate(table)]


def award(
    places: Mapping[int, int], amounts: Sequence[Decimal], unit: Decimal
) -> dict[int, Decimal]:
    """Tied players split the prizes of the places that they cover.

    The odd units go one each to those who entered first. A place that nobody in `places` has
    passes its prize down.
    """
    tied = defaultdict(list)
    for player, place in sorted(places.items()):
        tied[place].append(player)
    prizes: dict[int, Decimal] = {}
    for _place, players in sorted(tied.items()):
        pot = sum(amounts[len(prizes) : len(prizes) + len(players)], Decimal(0))
        each, odd = divmod(pot // unit, len(players))
        prizes |= {player: (each + (n < odd)) * unit for n, player in enumerate(players)}
    return prizes
