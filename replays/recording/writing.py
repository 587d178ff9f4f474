"""What a recorder does: adds a line, takes one back, closes the log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engine.events import Line, Seats
from engine.messages.refusals import Fault, Refusal
from engine.notation.names import tidy_name
from engine.notation.text import clean
from engine.notation.writer import write_line
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.reasons import MENDED, UNMENDED
from replays.recording.last_tap import LastTap, check_phone_may_mend, last_tap
from replays.records import Kind, StoredGame, StoredLog
from replays.rotation.next_game import Choice
from replays.rotation.styles import MAX_WAITING, Rotation
from replays.store import derived, open_games
from replays.store.chain import Chain, Sent, appending
from replays.store.line_length import check_length
from replays.store.open_games import OpenGame
from replays.store.sheets import Sheet, read_stored


class LogWriter:
    """Writes at the end of a locked log. At most the current game is replayed."""

    def __init__(self, chain: Chain) -> None:
        self._chain = chain
        self.log = chain.log
        self.roster = chain.roster
        sheet, self._stored = open_games.take(chain.log)
        self._sheets = [sheet]

    @property
    def sheet(self) -> Sheet:
        return self._sheets[-1]

    def write(self, line: Line, *, imply_passes: bool = False) -> None:
        """Adds a line whose players are names as written."""
        if line == Line(None):
            raise Refusal(Fault.UNREADABLE, text="")
        if self.sheet.is_ended_by(line):
            self._sheets.append(self.sheet.following())
        event = line.event and self.roster.identify(line.event, self.sheet.table.seats)
        line = line._replace(event=event)
        check_length(line, self.roster.name)
        for written in self.sheet.add(line, imply_passes=imply_passes):
            self._chain.add(Kind.LINE, self.sheet.number, write_line(written))

    def mend(self, sheet: Sheet, *, by_official: bool) -> None:
        """Puts `sheet` in the last game's place, as a correction that an undo takes back."""
        if not by_official:
            check_phone_may_mend(self.log.last_game(), sheet)
        self._sheets[-1] = sheet
        self._chain.add(Kind.CORRECTION, sheet.number, sheet.text, MENDED)

    def choose_rotation(self, choice: Choice) -> None:
        """It counts from the game in progress, or else from the next."""
        if choice.waiting and not choice.style.has_queue:
            message = _("Those waiting would never play. Choose “The loser leaves” or a queue.")
            raise Declined("bad_rotation", message)
        if len(choice.waiting) > MAX_WAITING:
            message = _("At most %(limit)d players can wait.") % {"limit": MAX_WAITING}
            raise Declined("too_large", message)
        seated = map(self.roster.name, self.sheet.table.setup.seats)
        everybody = self.roster.identify(Seats((*seated, *map(tidy_name, choice.waiting))), ())
        assert isinstance(everybody, Seats)
        since = self.sheet.number + self.sheet.over
        rotation = Rotation(choice.style, choice.every, since, everybody.players)
        _set_rotation(self._chain, self.sheet.number, str(rotation))

    def end_batch(self) -> None:
        """Ends a batch, so that an undo stops here."""
        self._chain.new_batch()

    def save(self) -> OpenGame:
        log, (first, *later) = self.log, self._sheets
        self.roster.save(log)
        fields = derived.game_fields(first)
        if self._stored is None:
            later.insert(0, first)
        elif fields | {"text": ""} != self._stored | {"text": ""}:
            derived.update_game(log.last_game(), first, self.roster)
        else:
            # Most plays change nothing else.
            log.set_text(first.number, fields["text"])
        if later:
            derived.add_games(log, later, self.roster)
        return OpenGame(self.sheet, derived.game_fields(self.sheet) if later else fields)


@contextmanager
def writing(log: StoredLog, *, author: str, sent: Sent | None = None) -> Iterator[LogWriter]:
    """All the lines written go in, or none. They are on disk when the block ends."""
    with appending(log, author, sent) as chain:
        check_open(chain.log)
        writer = LogWriter(chain)
        yield writer
        game = writer.save()
    open_games.keep(log, game)


def undo(
    *,
    log: StoredLog,
    author: str,
    reason: str = "",
    sent: Sent | None = None,
    choose: Callable[[StoredGame], LastTap] = last_tap,
) -> None:
    """Takes back the tap that `choose` finds. That reopens a closed log."""
    with appending(log, author, sent) as chain:
        game = chain.log.last_game()
        kept, undone, batch, is_mend = choose(game)
        _set_closed(chain, closed=False)
        for text in reversed(undone):
            chain.add(Kind.UNDO, game.number, text, clean(reason))
        if is_mend:
            why = f"{UNMENDED}: {clean(reason)}" if clean(reason) else UNMENDED
            chain.add(Kind.CORRECTION, game.number, "\n".join(kept), why)
        chose = batch and chain.log.find_events(
            first_game=game.number, last_game=game.number, kinds=[Kind.ROTATION], batch=batch
        )
        if batch and chose:
            _set_rotation(chain, game.number, derived.rotation_of(log, until=batch - 1))
        if kept:
            derived.update_game(game, Sheet.before(game).fill(map(read_stored, kept)), chain.roster)
        else:
            chain.log.remove_game(game)


def close_log(*, log: StoredLog, author: str) -> bool:
    """Whether it was open."""
    with appending(log, author) as chain:
        if Sheet.of(chain.log.last_game()).under_way:
            raise Declined("game_unfinished", _("Finish the game in progress, or void it, first."))
        return _set_closed(chain, closed=True)


def reopen_log(*, log: StoredLog, author: str) -> bool:
    """Whether it was closed."""
    with appending(log, author) as chain:
        return _set_closed(chain, closed=False)


def check_open(log: StoredLog) -> None:
    if log.closed:
        raise Declined("closed", _("This session is closed. An organiser can reopen it."))


def _set_rotation(chain: Chain, number: int, rotation: str) -> None:
    if chain.log.rotation != rotation:
        chain.log.rotation = rotation
        chain.add(Kind.ROTATION, number, rotation)


def _set_closed(chain: Chain, *, closed: bool) -> bool:
    if changes := chain.log.closed != closed:
        chain.log.closed = closed
        number = chain.log.last_game().number
        chain.add(Kind.CLOSE if closed else Kind.REOPEN, number)
    return changes
