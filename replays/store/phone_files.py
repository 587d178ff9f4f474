"""What both homes read from a file that the phone app wrote: that it is whole, and its payments."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

from engine.messages.refusals import Refusal
from engine.messages.wording import plain
from engine.notation.decoding import decode, rows
from engine.notation.limits import STAKE_PLACES
from engine.notation.names import tidy_name
from replays.errors import Declined
from replays.language import gettext as _
from replays.records import MAX_SUM
from replays.store.notes import EVENING, MORE, read_note

_WITHDRAWN = "withdrawn"
_ID_TAG = re.compile(r'\W*\[\s*id\s+["“].+["”]\s*\]', re.IGNORECASE)


class Mark(NamedTuple):
    """A payment that was marked at Settle up. The players are names.

    One that is taken back keeps its place, so that an older copy can be told from a newer one.
    """

    payer: str
    payee: str
    amount: Decimal
    withdrawn: bool = False


def by_identity(marks: Iterable[Mark]) -> dict[tuple[str, str, str, int], Mark]:
    """In every copy, a payment is known by who paid whom what, and for which time."""
    times: Counter[tuple[str, str, str]] = Counter()
    found = {}
    for mark in marks:
        what = mark.payer, mark.payee, plain(mark.amount)
        times[what] += 1
        found[*what, times[what]] = mark
    return found


def write_marks(marks: Iterable[Mark]) -> list[list[str]]:
    return [[m.payer, m.payee, plain(m.amount), *[_WITHDRAWN] * m.withdrawn] for m in marks]


def read_marks(facts: Any) -> list[Mark]:
    """From the note `evening`. Raises `ValueError` if it is damaged."""
    try:
        return [_mark(*written) for written in facts["payments"]]
    except (ArithmeticError, LookupError, Refusal, TypeError) as error:
        raise ValueError(facts) from error


def _mark(payer: str, payee: str, text: str, *state: str) -> Mark:
    if {type(payer), type(payee), type(text)} != {str} or state not in ((), (_WITHDRAWN,)):
        raise TypeError(payer, payee, text, state)
    amount = Decimal(text)
    if not 0 < amount <= MAX_SUM or amount != round(amount, STAKE_PLACES):
        raise ValueError(text)
    return Mark(tidy_name(payer), tidy_name(payee), amount, bool(state))


def marks_in(source: bytes | str) -> list[Mark] | None:
    """None if the file is not the phone's. Raises `ValueError` if their note is lost or damaged."""
    notes: list[list[str]] = []
    for name, text in filter(None, map(read_note, _rows(source))):
        if name == MORE and notes:
            notes[-1].append(text)
        elif name != MORE:
            notes.append([name, text])
    if not notes:
        return None
    [ending] = ("".join(pieces) for name, *pieces in notes if name == EVENING)
    try:
        return read_marks(json.loads(ending))
    except RecursionError as error:
        raise ValueError(EVENING) from error


def check_whole(source: bytes | str) -> None:
    """The phone begins a file with a note, and ends it with the tag `Id`."""
    written = _rows(source)
    names = (note[0] for note in map(read_note, written) if note)
    if any(name != MORE for name in names) and not any(map(_ID_TAG.match, written)):
        message = _(
            "That file is cut short: its end is missing, perhaps with games and payments."
            " Use another copy, or have it sent again."
        )
        raise Declined("file_cut_short", message)


def _rows(source: bytes | str) -> list[str]:
    """Only those that may be notes or tags."""
    try:
        text = decode(source)[0]
    except Refusal:
        # It may have been cut in the middle of a letter.
        text = source if isinstance(source, str) else source.decode(errors="replace")
    if "#:" not in text:
        return []
    return [row for _number, row in rows(text) if row.startswith("#:") or "[" in row]
