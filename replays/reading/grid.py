"""The paper sheet's grid: its cells, their marks, and how tightly it is set. Plain values only."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from engine.events import Chops, Deals, Event, Frozen, Player
from engine.scoring.outcome import Outcome

THOUSAND = 1000
_PHONE_PIXELS = 330
"""What a screen of 360 has for the players' columns."""
_DIGIT_PIXELS = {"roomy": 10.5, "tight": 8.4, "packed": 6.8}
"""At each of the sizes of type in static/sheet.css."""


class Mark(StrEnum):
    WINNER = "winner"
    DEALER = "dealer"
    CHOP = "chop"
    CHOPPED = "chopped"
    FROZEN = "frozen"
    CORRECTED = "corrected"
    FINDING = "finding"


class Cell(NamedTuple):
    player: Player
    amount: Decimal
    marks: tuple[Mark, ...]


class Fit(NamedTuple):
    size: str
    """`wide` where even the smallest type needs more than a phone's width."""
    letters: int
    """How many fit across a column."""


def cells(outcome: Outcome, events: Iterable[Event | None]) -> tuple[Cell, ...]:
    """One for each player of a game that is over."""
    marked = {(player, Mark.WINNER) for player, n in (outcome.places or {}).items() if n == 1}
    dealer = outcome.setup.dealer
    for event in events:
        match event:
            case Deals():
                dealer = event.player
            case Chops() if outcome.voided is None:
                marked |= {(event.player, Mark.CHOP), (event.other, Mark.CHOPPED)}
            case Frozen() if outcome.voided is None:
                marked |= {(player, Mark.FROZEN) for player in event.players}
    if dealer:
        marked.add((dealer, Mark.DEALER))
    for payer, payee, _amount, why in outcome.transfers:
        if why.code == "chop":
            marked |= {(payee, Mark.CHOP), (payer, Mark.CHOPPED)}
        elif why.code == "frozen":
            marked.add((payer, Mark.FROZEN))
    return tuple(
        Cell(player, amount, tuple(mark for mark in Mark if (player, mark) in marked))
        for player, amount in (outcome.payouts or {}).items()
    )


def unit_of(amounts: Collection[Decimal]) -> int:
    """Đồng are written in thousands, as `50k`, where that is exact and shorter."""
    large = all(abs(amount) >= THOUSAND and amount % 100 == 0 for amount in amounts if amount)
    return THOUSAND if large and any(amounts) else 1


def fit(columns: int, longest_figure: int) -> Fit:
    """The largest type in which every figure fits its column."""
    width = _PHONE_PIXELS / max(columns, 1)
    for size, digit in _DIGIT_PIXELS.items():
        if (letters := int(width / digit)) >= max(longest_figure, 6):
            return Fit(size, letters)
    return Fit("wide", max(longest_figure, 8))


def running_totals(
    start: Sequence[Decimal], players: Sequence[Player], games: Iterable[Iterable[Cell]]
) -> list[list[Decimal]]:
    """For each player, the total at the start and after every game."""
    lines = {player: [total] for player, total in zip(players, start, strict=True)}
    for game in games:
        amounts = {cell.player: cell.amount for cell in game}
        for player, line in lines.items():
            line.append(line[-1] + amounts.get(player, 0))
    return list(lines.values())
