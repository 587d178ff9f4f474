"""What a row of numbers on a paper score sheet means: places, cards left, scores or a play."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, TypeAlias

from django.utils.translation import gettext as _

from engine.combinations import classify
from engine.events import Players, Result, Scores
from engine.messages.refusals import Refusal
from engine.notation.stakes import read_amount
from engine.rules.rule_set import Rules
from replays.errors import Declined
from replays.recorder.shorthand import read_ranks

Reading: TypeAlias = Literal["", "result", "scores"]
"""A result is places or cards left, as the rules have it."""
READINGS = ("result", "scores")

_ONLY_NUMBERS = re.compile(r"(?:[0-9][kK]|[0-9\s,;./+\-−–])+")
_SIGN = re.compile(r"(?:^|[\s,;/])[+\-−–][.,]?[0-9]")
_PARTING_COMMA = re.compile(r"(?<![0-9]),|,(?![0-9])")


class Unclear(Declined):
    """The row could be scores, but need not be. Each reading is what it would then record."""

    def __init__(self, message: str, readings: dict[Reading, Result | Scores]) -> None:
        super().__init__("ambiguous", message)
        self.readings = readings


def is_numbers(row: str) -> bool:
    return bool(_ONLY_NUMBERS.fullmatch(row))


def is_a_play(row: str, seats: Players, rules: Rules, *, under_way: bool) -> bool:
    """Whether a row of numbers is ranks, like `99`, or the dash for a pass.

    One that could also end a game, like `8910` for the cards left, is ranks only if it is run
    together and a game is under way.
    """
    if row in ("-", "–"):
        return True
    if not (cards := read_ranks(row)):
        return False
    shape = classify(cards).shape
    if shape not in rules.shapes:
        # A slip in either. Its refusal should speak of what was meant.
        return under_way and row.isalnum() and not _ends_a_game(row, seats, rules)
    return (under_way and row.isalnum()) or not _ends_a_game(row, seats, rules)


def _ends_a_game(row: str, seats: Players, rules: Rules) -> bool:
    try:
        read_row(row, seats, rules)
    except (Declined, Refusal) as refused:
        return isinstance(refused, Unclear)
    return True


def read_row(row: str, seats: Players, rules: Rules, unclear_as: Reading = "") -> Result | Scores:
    """The numbers are in the order of `seats`. A last score that is left out makes the sum zero."""
    row = row.strip()
    if "+" in row or "k" in row.lower():
        return _scores(row, seats, rules)
    signed = bool(_SIGN.search(row))
    try:
        scores = _scores(row, seats, rules)
    except (Declined, Refusal):
        if signed:
            raise
        return _result(row, seats, rules)
    adds_up = rules.in_points or not sum(scores.amounts)
    if not adds_up:
        # The engine will name the difference, where a minus shows that scores were meant.
        return scores if signed else _result(row, seats, rules)
    readings: dict[Reading, Result | Scores] = {"scores": scores}
    try:
        readings["result"] = _result(row, seats, rules)
    except Declined:
        # With no sign, a row that is one short is as likely a slip of the finger.
        if signed or len(_words(row)) == len(seats):
            return scores
        if unclear_as == "result":
            raise
    if unclear_as:
        return readings[unclear_as]
    raise Unclear(_question(readings, rules), readings)


def _question(readings: dict[Reading, Result | Scores], rules: Rules) -> str:
    if "result" not in readings:
        question = _("One number is missing. Are these scores, with the last left out?")
    elif rules.ending == "first_out":
        question = _("Are these scores, or cards left?")
    else:
        question = _("Are these scores, or places?")
    return question + " " + _("A row with a + in it is always scores.")


def _words(row: str) -> list[str]:
    """A comma between digits is a decimal mark, unless commas are what parts the numbers."""
    commas_part = _PARTING_COMMA.search(row) or not re.search(r"[\s;/]", row)
    return re.findall(r"[^\s;/,]+" if commas_part else r"[^\s;/]+", row)


def _scores(row: str, seats: Players, rules: Rules) -> Scores:
    amounts = list(map(read_amount, _words(row)))
    # One bare number is places run together, like 21.
    may_fill_in = not rules.in_points and (len(amounts) > 1 or _SIGN.search(row))
    if may_fill_in and len(amounts) == len(seats) - 1:
        amounts.append(-sum(amounts, Decimal(0)))
    _check_count(amounts, seats)
    return Scores(seats, tuple(amounts))


def _result(row: str, seats: Players, rules: Rules) -> Result:
    figures = re.findall("[0-9]+", row)
    numbers = [int(n[:9]) for n in (figures[0] if len(figures) == 1 else figures)]
    _check_count(numbers, seats)
    ranked = sorted(zip(numbers, seats, strict=True), key=lambda seat: seat[0])
    players = tuple(player for _number, player in ranked)
    if rules.ending == "first_out":
        if numbers.count(0) != 1:
            raise Declined("bad_result", _("Give each seat’s cards left, with 0 for the winner."))
        return Result(players, tuple(left or None for left, _player in ranked))
    if sorted(numbers) != list(range(1, len(seats) + 1)):
        message = _("Use each place from 1 to %(count)d once.") % {"count": len(seats)}
        raise Declined("bad_result", message)
    return Result(players, (None,) * len(seats))


def _check_count(numbers: Sequence[object], seats: Players) -> None:
    if len(numbers) != len(seats):
        message = _("Give one number for each of the %(count)d seats: %(players)s.")
        raise Declined("bad_result", message % {"count": len(seats), "players": ", ".join(seats)})
