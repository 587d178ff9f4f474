"""Fees, prizes and balances. A party is a player's id, or None for the club."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from tests.club_machine.model.cups import EXPECTED, PRESENT
from tests.club_machine.model.standings import only, overall

UNITS = {"": Fraction(1, 100), "VND": Fraction(1)}


@dataclass
class Night:
    """A session for stakes, outside any tournament."""

    session: int
    currency: str
    seats: list
    games: list = field(default_factory=list)
    gone: int = 0
    """How many have gone home, from the last seat."""


@dataclass
class Payment:
    id: int
    currency: str
    payer: int | None
    payee: int | None
    amount: Fraction
    withdrawn: bool = False


def fees(cup):
    owing = cup.have_played.union(() if cup.finished else cup.having(PRESENT))
    fee = Fraction(cup.settings["entry_fee"])
    return {entry: fee for entry in owing if cup.entrants[entry].pays_fee}


def prizes(cup):
    if not cup.finished:
        return {}
    pool, unit = sum(fees(cup).values()), UNITS[cup.settings["currency"]]
    amounts = [
        pool * Fraction(prize[:-1]) / 100 if prize.endswith("%") else Fraction(prize)
        for prize in cup.settings["prizes"]
    ]
    anybody = cup.settings["withdrawn_take_prizes"]
    won = {}
    for group in only(overall(cup), cup.entrants if anybody else cup.having(PRESENT, EXPECTED)):
        each, spare = divmod(sum(amounts[len(won) :][: len(group)]) / unit, len(group))
        won |= {entry: (each + (n < spare)) * unit for n, entry in enumerate(sorted(group))}
    return won


def balances(currency, cups, nights, payments):
    owed = Counter()
    for cup in (cup for cup in cups if cup.settings["currency"] == currency):
        from_club = Counter(prizes(cup))
        from_club.subtract(fees(cup))
        for entry, amount in from_club.items():
            owed[cup.entrants[entry].player] += amount
            owed[None] -= amount
        for game in (g for each in cup.rounds for g in each.games if cup.settings["for_stakes"]):
            for entry in game.seats:
                owed[cup.entrants[entry].player] += game.payout(entry)
    for night in (night for night in nights if night.currency == currency):
        for game in night.games:
            for seat in game.seats:
                owed[night.seats[seat]] += game.payout(seat)
    for payment in payments:
        if payment.currency == currency and not payment.withdrawn:
            owed[payment.payer] += payment.amount
            owed[payment.payee] -= payment.amount
    return {party: amount for party, amount in owed.items() if amount}
