"""The paper sheet's grid: its cells, their marks, and how tightly it is set. Plain values only."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from engine.events import Chops, Deals, Event, Frozen, Player
from engine.scoring.outcome import Outcome
from engine.scoring.payouts import net

THOUSAND = 1000
_PHONE_PIXELS = 326
"""What a screen of 360 has for the players' columns, less their rules."""
_TYPE_PIXELS = {"roomy": 16, "tight": 12.5, "packed": 11}
"""The sizes of type in static/sheet.css, on that screen."""
_SMALL_NAME_PIXELS = 10.5
_LETTER_EMS = 0.68
"""The width of a digit, or of a letter on average, in a broad typeface."""
_SMALL = 0.7
"""How much of that a character takes in a figure's tail, which is set smaller."""
_FEWEST_LETTERS = 4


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


class Figure(NamedTuple):
    """An amount as it is written: `−`, `12` and `.75`, or `+`, `150` and `k`."""

    sign: str
    whole: str
    tail: str

    def __str__(self) -> str:
        return "".join(self)


class Fit(NamedTuple):
    size: str
    """`wide` where even the smallest type needs more than a phone's width."""
    letters: int
    """How many fit across a column."""


def cells(outcome: Outcome, events: Iterable[Event | None]) -> tuple[Cell, ...]:
    """One for each player of a game that is over. Before that, for those who have paid or got."""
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
    so_far = {p: n for p, n in net(outcome.setup.seats, outcome.transfers).items() if n}
    return tuple(
        Cell(player, amount, tuple(mark for mark in Mark if (player, mark) in marked))
        for player, amount in (outcome.payouts or so_far).items()
    )


def unit_of(amounts: Collection[Decimal]) -> int:
    """Đồng are written in thousands, as `50k`, where that is exact and shorter."""
    large = all(abs(amount) >= THOUSAND and amount % 100 == 0 for amount in amounts if amount)
    return THOUSAND if large and any(amounts) else 1


def fit(columns: int, figures: Iterable[Figure]) -> Fit:
    """The largest type in which every figure fits its column. Only `roomy` has a plus sign."""
    longest = max(
        (
            sum(1 if each.isdigit() else 0.5 for each in whole)
            + _SMALL * (len(tail) + (sign == "−"))
            for sign, whole, tail in figures
        ),
        default=1,
    )
    width = _PHONE_PIXELS / max(columns, 1)
    for size, pixels in _TYPE_PIXELS.items():
        letters = width / (pixels * _LETTER_EMS)
        if letters >= max(longest, _FEWEST_LETTERS) + 1.5 * (size == "roomy"):
            return Fit(size, int(letters))
    return Fit("wide", 6)


def small_letters(columns: int) -> int:
    """How many fit across a column, in the small type of a long name."""
    return int(_PHONE_PIXELS / max(columns, 1) / (_SMALL_NAME_PIXELS * _LETTER_EMS))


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
