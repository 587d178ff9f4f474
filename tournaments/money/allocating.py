"""Which evenings' debts a payment clears, when it was made for no one evening.

Each function changes the evenings that it is given, oldest first, and leaves each adding up to
zero. A positive amount is owed to its party.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias

Party: TypeAlias = int | None
Amounts: TypeAlias = dict[Party, Decimal]

ZERO = Decimal(0)


def within(amount: Decimal, limit: Decimal) -> Decimal:
    """As much of `amount` as lies between zero and `limit`."""
    return sorted((ZERO, amount, limit))[1]


def pay_off(evenings: Iterable[Amounts], paid: Mapping[Party, Decimal]) -> None:
    """Clears what those who have paid (+) owe to those who have been paid (−), oldest first."""
    left = defaultdict(Decimal, paid)
    for evening in evenings:
        changes = {party: within(-amount, left[party]) for party, amount in evening.items()}
        _even_out(changes, dict.fromkeys(changes, ZERO))
        for party, change in changes.items():
            evening[party] += change
            left[party] -= change


def net(evenings: Sequence[Amounts], balances: Mapping[Party, Decimal], held: set[Party]) -> None:
    """Leaves the parties `held` no more in the evenings than their balances, newest kept first.

    What is taken off one side of an evening comes off the other too, and that party is then held
    as well. So when A pays C for a debt that ran through B, it is cleared all the way.
    """
    while True:
        room, changed = defaultdict(Decimal, balances), set()
        for evening in reversed(evenings):
            fits = {party: within(amount, room[party]) for party, amount in evening.items()}
            kept = evening | {party: fits[party] for party in held.intersection(evening)}
            _even_out(kept, fits)
            _even_out(kept, dict.fromkeys(kept, ZERO))
            for party, amount in kept.items():
                room[party] -= within(amount, room[party])
                if amount != evening[party]:
                    changed.add(party)
            evening.update(kept)
        if changed <= held:
            return
        held = held | changed


def _even_out(amounts: Amounts, floors: Amounts) -> None:
    """Brings the larger side down to the smaller, as far as `floors` allow."""
    excess = sum(amounts.values(), ZERO)
    for party in amounts if excess else ():
        cut = within(amounts[party] - floors[party], excess)
        amounts[party] -= cut
        excess -= cut
