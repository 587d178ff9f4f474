"""What an evening's players have won, and still owe. Points are owed by nobody."""

from collections import defaultdict
from decimal import Decimal

from replays.pocket.evening import Evening
from replays.store.totals import totals_after


def winnings(evening: Evening) -> dict[str, Decimal]:
    """By name, in money alone."""
    totals, points = totals_after(evening.last_game()), evening.totals(only_points=True)
    return {
        name: totals[player] - points.get(player, 0)
        for player, name, _id in evening.players()
        if player in totals
    }


def balances(evening: Evening) -> dict[str, Decimal]:
    """By name, after the payments. A positive one is owed to its player."""
    owed = defaultdict(Decimal, winnings(evening))
    for payer, payee, amount in evening.payments:
        owed[payer] += amount
        owed[payee] -= amount
    return dict(owed)


def is_settled(evening: Evening) -> bool:
    return bool(evening.payments) and not any(balances(evening).values())
