"""New seats, rules or a new stake for a game of which only the dealer has been recorded."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from engine.events import Deals, Line
from replays.reading.games import last_game
from replays.recording import writing
from replays.recording.last_tap import the_deal
from replays.records import StoredLog
from replays.store.sheets import Sheet


@contextmanager
def before_the_deal(log: StoredLog, author: str) -> Iterator[None]:
    """Takes the deal back for the block. A first dealer who leaves in it is drawn again."""
    sheet = Sheet.of(last_game(log))
    dealer = sheet.table.game and sheet.table.game.deal.dealer
    if sheet.over or sheet.under_way or not dealer:
        yield
        return
    writing.undo(log=log, author=author, choose=the_deal)
    yield
    with writing.writing(log, author=author) as writer:
        seats = writer.sheet.table.seats
        if dealer in seats or sheet.number == 1:
            name = writer.roster.name(dealer if dealer in seats else secrets.choice(seats))
            writer.write(Line(Deals(name)))
