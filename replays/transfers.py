"""The fewest transfers that clear a set of balances."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

Party = TypeVar("Party", bound=Hashable)

MOST_SEARCHED = 15
"""Up to this many open balances, no plan is shorter than the one proposed."""


class Transfer(NamedTuple, Generic[Party]):
    payer: Party
    payee: Party
    amount: Decimal


def settle(balances: Mapping[Party, Decimal]) -> list[Transfer[Party]]:
    """A positive balance is owed to its party. Nobody both pays and is paid.

    A group of k parties whose balances cancel needs k − 1 transfers, so the shortest plan is the
    one with the most such groups.
    """
    if sum(balances.values()):
        raise ValueError("The balances do not add up to zero.")
    pairs, rest = _opposites({party: amount for party, amount in balances.items() if amount})
    groups = _most_groups(rest, balances) if len(rest) <= MOST_SEARCHED else [rest]
    return [transfer for group in (*pairs, *groups) for transfer in _clear(group, balances)]


def _opposites(balances: Mapping[Party, Decimal]) -> tuple[list[list[Party]], list[Party]]:
    """The pairs that cancel, and everybody else. Some shortest plan has all these pairs."""
    waiting: dict[Decimal, list[Party]] = defaultdict(list)
    pairs = []
    for party, amount in balances.items():
        if waiting[-amount]:
            pairs.append([waiting[-amount].pop(0), party])
        else:
            waiting[amount].append(party)
    return pairs, [party for party, amount in balances.items() if party in waiting[amount]]


def _most_groups(parties: Sequence[Party], balances: Mapping[Party, Decimal]) -> list[list[Party]]:
    """A set of parties is a bit mask, and `most` is how many cancelling groups fit in each."""
    bits = {1 << n: party for n, party in enumerate(parties)}
    sums = [Decimal(0)]
    for party in parties:
        sums += [total + balances[party] for total in sums]
    most = [0] * len(sums)
    for chosen in range(1, len(sums)):
        most[chosen] = max([most[chosen ^ bit] for bit in bits if chosen & bit]) + (
            not sums[chosen]
        )

    groups: list[list[Party]] = []
    left = len(sums) - 1
    while left:
        if not sums[left]:
            groups.append([])
        _, bit = max((most[left ^ bit], -bit) for bit in bits if left & bit)
        groups[-1].append(bits[-bit])
        left ^= -bit
    return groups


def _clear(group: Sequence[Party], balances: Mapping[Party, Decimal]) -> Iterator[Transfer[Party]]:
    """In the order given and not by size, so that making one transfer leaves the rest alone."""
    owed = {party: balances[party] for party in group if balances[party] > 0}
    for payer in group:
        debt = -balances[payer]
        while debt > 0:
            payee = next(iter(owed))
            amount = min(debt, owed[payee])
            yield Transfer(payer, payee, amount)
            debt -= amount
            owed[payee] -= amount
            if not owed[payee]:
                del owed[payee]
