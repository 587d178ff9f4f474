"""A look ahead at whom a file seats together."""

from collections.abc import Iterator
from contextlib import suppress

from engine.events import Players, Seats
from engine.messages.refusals import Refusal
from engine.notation.decoding import rows
from engine.notation.lines import read_line


def tables_in(text: str) -> Iterator[Players]:
    """The names of each `Seats` line. A bad line is left for the reader to refuse in its turn."""
    with suppress(Refusal):
        for row in {row for _number, row in rows(text) if "seats" in row.lower()}:
            with suppress(Refusal):
                if isinstance(event := read_line(row).event, Seats):
                    yield event.players
