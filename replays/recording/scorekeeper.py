"""Whoever records in a log, as the steps of a tap or a change of seats need them."""

from contextlib import AbstractContextManager

from replays.recording import writing
from replays.recording.last_tap import LastTap, last_tap
from replays.records import StoredGame, StoredLog
from replays.store.chain import Sent


class Scorekeeper:
    """As it stands, the owner of a phone, who may do anything. The site adds its club's checks."""

    by_official = True
    may_seat = True

    def __init__(self, log: StoredLog, author: str, currency: str) -> None:
        self.log = log
        self.author = author
        self.currency = currency

    def changing(self) -> AbstractContextManager[object]:
        """For a change of several steps, of which all are kept or none."""
        return self.log.lock()

    def locked(self) -> AbstractContextManager[object]:
        """Like `changing`, with `log` as it stands, and nobody else able to write in it."""
        return self.changing()

    def going_back(self) -> AbstractContextManager[object]:
        """Like `changing`, for an undo."""
        return self.changing()

    def writing(
        self, sent: Sent | None = None, *, by_official: bool = True
    ) -> AbstractContextManager[writing.LogWriter]:
        return writing.writing(self.log, author=self.author, sent=sent)

    def undoable(self, game: StoredGame) -> LastTap:
        return last_tap(game)

    def catch_up(self) -> None:
        """Reads `log` again, since others may have written in it."""

    def check_may_change(self, *, rules: bool, seats: bool) -> None:
        """Raises `Declined` if they may not."""

    def undid(self) -> None:
        """Called within the undo."""

    def changed_queue(self) -> None:
        """Called within the change."""

    def changed_table(self, *, wrote: bool, names_before: int) -> None:
        """Called within the change, which may have come to nothing."""
