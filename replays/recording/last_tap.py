"""Which lines an undo takes back. An official reaches any line, and a phone only its own."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine import events
from engine.events import Line
from engine.messages.refusals import Refusal
from engine.play.secrecy import face_down
from replays.errors import Declined
from replays.language import gettext as _
from replays.records import PHONE, Kind, StoredGame
from replays.store import derived
from replays.store.merged import as_merged
from replays.store.sheets import Sheet, is_play, read_stored, stored_lines

_LOOKED_PAST = (events.Tag, events.Seats, events.Penalty, type(None))
_SETS_THE_TABLE = (events.Tag, events.NewGame, events.Seats)
_TELLS_OF_A_HAND = (events.Holds, events.Gives, events.Trades)
_ENDS_A_GAME = (events.Result, events.Scores, events.Void, events.Claims, events.Play)


class LastTap(NamedTuple):
    kept: list[str]
    undone: list[str]
    batch: int | None


class _Tap(NamedTuple):
    lines: list[str]
    batch: int | None
    """None for a line that a correction left."""
    by_phone: bool
    corrected_by_official: bool

    def is_vouched_for(self, accepted: int) -> bool:
        return self.batch <= accepted if self.batch else self.corrected_by_official

    def has(self, kinds: type | tuple[type, ...]) -> bool:
        return any(isinstance(read_stored(text).event, kinds) for text in self.lines)

    def only(self, kinds: type | tuple[type, ...]) -> bool:
        return all(isinstance(read_stored(text).event, kinds) for text in self.lines)


def last_tap(game: StoredGame, *, past_seats: bool = False) -> LastTap:
    """With `past_seats`, a change of seats goes together with the tap before it."""
    taps = _taps(game)
    start = len(taps) - 1
    while past_seats and start and taps[start].only(events.Seats):
        start -= 1
    # A log never loses its first seats: there would be no table left to record at.
    if game.number == 1 and not any(tap.has(events.Seats) for tap in taps[:start]):
        raise _nothing_to_undo()
    return LastTap(_lines(taps[:start]), _lines(taps[start:]), taps[-1].batch)


def phones_last_tap(game: StoredGame, *, accepted: int = 0) -> LastTap:
    """`accepted` is the last event that an official has vouched for."""
    taps = _taps(game)
    # The dealer that the site drew is only a proposal.
    own = [
        n for n, tap in enumerate(taps) if tap.by_phone or (tap.batch and tap.only(events.Deals))
    ]
    if not own:
        only_set_up = game.number == 1 and len(taps) == 1
        raise _nothing_to_undo() if only_set_up else _ask_an_official()
    tap, later = taps[own[-1]], taps[own[-1] + 1 :]
    kept = _lines([*taps[: own[-1]], *later])
    if game.over and tap.is_vouched_for(accepted):
        raise _ask_an_official()
    if later and not _can_look_past(game, tap, later, kept):
        raise _ask_an_official()
    if game.over and _had_hidden_cards(game) and not _replayed(game, kept).over:
        message = _("The hands have been revealed, so only a referee can reopen this game.")
        raise Declined("revealed", message)
    return LastTap(kept, tap.lines, tap.batch)


def reopens(game: StoredGame, tap: LastTap) -> bool:
    """Whether a finished game would be unfinished without the tap."""
    return not _replayed(game, tap.kept).over


def the_deal(game: StoredGame) -> LastTap:
    lines = _lines(_taps(game))
    undone = [text for text in lines if isinstance(read_stored(text).event, events.Deals)]
    return LastTap([text for text in lines if text not in undone], undone, None)


def check_phone_may_add(game: StoredGame, *, accepted: int = 0, only_own: bool) -> None:
    """A finished game that an official has corrected or accepted takes nothing more from a phone.

    With `only_own`, nor does one whose end an official entered.
    """
    *_earlier, ending = (tap for tap in _taps(game) if tap.has(_ENDS_A_GAME))
    if ending.is_vouched_for(accepted) or (only_own and not ending.by_phone):
        message = _("An official has entered or approved game %(number)d. Ask a referee.")
        raise Declined("ask_official", message % {"number": game.number})


def _events_of(game: StoredGame) -> Sequence[Any]:
    rows: Sequence[Any] = game.log.events_of(game.number)
    if not (merged := game.log.merged):
        return rows
    return [row._replace(line=as_merged(merged, row.kind, row.line)) for row in rows]


def _taps(game: StoredGame) -> list[_Tap]:
    rows = _events_of(game)
    lines = derived.standing_lines((e.game, e.kind, e.line, e.batch) for e in rows)[game.number]
    phones = {row.batch for row in rows if row.author.startswith(PHONE)}
    officials = [row for row in rows if row.batch not in phones]
    corrected = any(row.kind == Kind.CORRECTION for row in officials)

    def left_by_phone(text: str) -> bool:
        """Whether a line that a correction left is the table's own to undo."""
        theirs = corrected or any(row.line == text for row in officials)
        return not theirs and not isinstance(read_stored(text).event, _SETS_THE_TABLE)

    taps: list[_Tap] = []
    for batch, group in groupby(lines, lambda line: line.batch):
        texts = [line.text for line in group]
        if batch:
            taps.append(_Tap(texts, batch, batch in phones, corrected))
        else:
            taps += [_Tap([text], None, left_by_phone(text), corrected) for text in texts]
    return taps


def _lines(taps: list[_Tap]) -> list[str]:
    return [text for tap in taps for text in tap.lines]


def _can_look_past(game: StoredGame, tap: _Tap, later: list[_Tap], kept: list[str]) -> bool:
    """Only if the official's lines then mean what they did, for this game and the next."""
    if tap.has(events.NewGame) or not all(each.only(_LOOKED_PAST) for each in later):
        return False
    # An undo names its line by its text.
    if set(tap.lines) & set(_lines(later)):
        return False
    if game.over and any(is_play(read_stored(text)) for text in _lines(later)):
        return False
    try:
        before, after = Sheet.of(game).table.game, _replayed(game, kept).table.game
    except Refusal:
        return False
    return bool(before and after and before.setup == after.setup)


def _had_hidden_cards(game: StoredGame) -> bool:
    """In any version, since the history of a finished game shows them all."""
    texts = (row.line for row in _events_of(game) if row.kind != Kind.ROTATION)
    lines = (Line(line.event) for text in texts for line in stored_lines(text))
    return any(
        isinstance(line.event, _TELLS_OF_A_HAND) and face_down(line) != line for line in lines
    )


def _replayed(game: StoredGame, lines: list[str]) -> Sheet:
    return Sheet.before(game).fill(map(read_stored, lines))


def _nothing_to_undo() -> Declined:
    return Declined("nothing_to_undo", _("There is nothing left to undo."))


def _ask_an_official() -> Declined:
    message = _("This phone cannot undo past an official’s entry. Ask a referee or the organiser.")
    return Declined("ask_official", message)
