"""What each line that is keyed in stands for, and naming the line that is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.utils.translation import gettext as _

from engine.events import Line
from engine.notation.decoding import rows
from engine.notation.text import excerpt
from engine.notation.writer import write_line
from engine.play.setup import Setup
from replays.amounts import read_notation
from replays.errors import Declined, in_words
from replays.recorder.taps import Tap
from replays.store.roster import LogRoster
from tournaments.rounds.sheet_rows import Reading, Unclear, is_a_play, is_numbers, read_row


class BadLine(Declined):
    def __init__(self, cause: Declined, line: int, message: str) -> None:
        super().__init__(cause.code, message)
        self.line = line
        self.readings = cause.readings if isinstance(cause, Unclear) else {}


def typed_lines(text: str) -> list[tuple[int, str]]:
    """Numbered as in the box, where the empty ones count too."""
    return [(number, row.strip()) for number, row in rows(text) if row.strip()]


def tap_for(
    row: str,
    setup: Setup,
    roster: LogRoster,
    *,
    under_way: bool,
    currency: str,
    unclear_as: Reading = "",
) -> Tap:
    """A row of numbers is a game's result. Any other is read as the recorder reads it."""
    names = tuple(map(roster.name, setup.seats))
    if is_numbers(row) and not is_a_play(row, names, setup.rules, under_way=under_way):
        read = partial(read_row, seats=names, rules=setup.rules, unclear_as=unclear_as)
        return Tap(write_line(Line(read_notation(read, row, currency))))
    if Tap(row).is_undo:
        raise Declined("syntax", _("To take a game back, use Undo on the table’s session."))
    return Tap(row)


@contextmanager
def naming_line(line: int, row: str, game: int, roster: LogRoster) -> Iterator[None]:
    try:
        with in_words(roster.wording):
            yield
    except Declined as declined:
        facts = {"line": line, "game": game, "text": excerpt(row), "why": declined.message}
        message = _("Line %(line)d, game %(game)d, “%(text)s”: %(why)s") % facts
        raise BadLine(declined, line, message) from None
