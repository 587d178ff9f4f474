from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replays.transfers import MOST_SEARCHED, settle

quick = settings(derandomize=True, max_examples=120, deadline=None)


def balances(most, size):
    """Small amounts, so that groups which cancel are common."""
    quarters = st.lists(st.integers(-size, size), max_size=most - 1)
    return quarters.map(lambda q: {n: Decimal(x) / 4 for n, x in enumerate([*q, -sum(q)])})


def fewest(amounts):
    """Tries handing the first open balance, whole, to each of the others."""
    amounts = [amount for amount in amounts if amount]
    if not amounts:
        return 0
    first, *rest = amounts
    others = (n for n, other in enumerate(rest) if other * first < 0)
    return 1 + min(fewest([*rest[:n], rest[n] + first, *rest[n + 1 :]]) for n in others)


def after(owed, transfers):
    left = dict(owed)
    for payer, payee, amount in transfers:
        left[payer] += amount
        left[payee] -= amount
    return left


@quick
@given(balances(9, 12))
def test_no_plan_is_shorter(owed):
    assert len(settle(owed)) == fewest(owed.values())


@settings(quick, max_examples=40)
@given(balances(60, 400))
def test_a_plan_clears_everybody_in_fewer_transfers_than_there_are_open_balances(owed):
    transfers = settle(owed)
    assert not any(after(owed, transfers).values())
    assert len(transfers) <= max(sum(map(bool, owed.values())) - 1, 0)
    assert all(amount > 0 and owed[payer] < 0 < owed[payee] for payer, payee, amount in transfers)


@quick
@given(balances(9, 12))
def test_making_any_transfer_leaves_one_fewer(owed):
    transfers = settle(owed)
    for made in transfers:
        assert len(settle(after(owed, [made]))) == len(transfers) - 1


def test_fifteen_balances_are_searched_in_full():
    trios = [(3 * 10**n, 4 * 10**n, -7 * 10**n) for n in range(5)]
    mixed = [trios[(n + 2 * seat) % 5][seat] for n in range(5) for seat in range(3)]
    assert len(mixed) == MOST_SEARCHED
    assert len(settle(dict(enumerate(map(Decimal, mixed))))) == 10


def test_balances_that_do_not_cancel_are_refused():
    with pytest.raises(ValueError, match="add up to zero"):
        settle({"An": Decimal(1)})
