"""Which lines an undo takes back. An official reaches any line, and a phone only its own."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from engine import events
from engine.events import Line
from engine.messages.refusals import Refusal
from engine.play.secrecy import face_down
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.reasons import MENDED, UNMENDED
from replays.reading.sentences import Change, Told, changes, named
from replays.records import PHONE, Kind, StoredGame
from replays.store import derived
from replays.store.merged import as_merged
from replays.store.sheets import Sheet, is_play, read_stored, stored_lines

_LOOKED_PAST = (events.Tag, events.Seats, events.Penalty, type(None))
_SETS_THE_TABLE = (events.Tag, events.NewGame, events.Seats)
_TELLS_OF_A_HAND = (events.Holds, events.Gives, events.Trades)
_ENDS_A_GAME = (events.Result, events.Scores, events.Void, events.Claims, events.Play, events.Out)
_GIVES_A_RESULT = (events.Result, events.Scores, events.Void)


class LastTap(NamedTuple):
    kept: list[str]
    undone: list[str]
    batch: int | None
    is_mend: bool = False
    """Whether a mend is taken back too, once the `undone` lines have gone."""

    def changes(self, game: StoredGame, name: Callable[[events.Player], str]) -> list[Change]:
        def lines(texts: list[str]) -> list[Line]:
            return named(map(read_stored, texts), name)

        if self.is_mend:
            return changes(lines(game.text.split("\n")), lines(self.kept))
        return [Change("-", Told(line)) for line in lines(self.undone)]


class _Tap(NamedTuple):
    lines: list[str]
    batch: int | None
    """None for a line that a correction left."""
    by_phone: bool
    corrected_by_official: bool
    is_mend: bool = False
    """A mend holds the whole game as it left it."""

    def is_vouched_for(self, accepted: int) -> bool:
        return self.batch <= accepted if self.batch else self.corrected_by_official

    @property
    def is_a_decision(self) -> bool:
        """An official's, and more than noting what was played."""
        if self.by_phone:
            return False
        if self.is_mend or (self.batch is None and self.corrected_by_official):
            return True
        ruled = any(getattr(read_stored(text).event, "ruling", None) for text in self.lines)
        return ruled or self.has(_GIVES_A_RESULT)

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
    if taps[start].is_mend:
        before, undone = _before_the_mend(game), _lines(taps[start + 1 :])
        return LastTap(before[: len(before) - len(undone)], undone, taps[-1].batch, is_mend=True)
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
    kept = _before_the_mend(game) if tap.is_mend else _lines([*taps[: own[-1]], *later])
    if game.over and tap.is_vouched_for(accepted):
        raise _ask_an_official()
    if later and not _can_look_past(game, tap, later, kept):
        raise _ask_an_official()
    if game.over and _had_hidden_cards(game) and not _replayed(game, kept).over:
        raise _revealed()
    return LastTap(kept, [] if tap.is_mend else tap.lines, tap.batch, tap.is_mend)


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


def check_phone_may_mend(game: StoredGame, mended: Sheet) -> None:
    """It mends only what came after an official's last ruling, correction or result."""
    settled = _settled(_in_force(game))
    if mended.text.split("\n")[:settled] != game.text.split("\n")[:settled]:
        message = _("An official has ruled on game %(number)d since that play. Ask a referee.")
        raise Declined("ask_official", message % {"number": game.number})
    if game.over and not mended.over and _had_hidden_cards(game):
        raise _revealed()


def _settled(rows: Sequence[Any]) -> int:
    """How many of the game's lines come up to the last that an official decided."""
    while True:
        taps = _taps_of(rows)
        decided = [n for n, tap in enumerate(taps) if tap.is_a_decision]
        if decided or not taps[0].is_mend:
            return len(_lines(taps[: decided[-1] + 1])) if decided else 0
        # A phone's mend hides who wrote its lines, but has left the settled ones in their places.
        rows = rows[: _last_correction(rows)]


def _events_of(game: StoredGame) -> Sequence[Any]:
    rows: Sequence[Any] = game.log.events_of(game.number)
    if not (merged := game.log.merged):
        return rows
    return [row._replace(line=as_merged(merged, row.kind, row.line)) for row in rows]


def _in_force(game: StoredGame) -> list[Any]:
    """Its events, as if each mend that was undone had never been made."""
    rows: list[Any] = []
    for row in _events_of(game):
        if row.reason and row.kind == Kind.CORRECTION and row.reason.startswith(UNMENDED):
            without = _without_the_mend(rows)
            # Anybody can type that reason.
            if without and [line.text for line in _standing(without)] == row.line.split("\n"):
                rows = without
                continue
        rows.append(row)
    return rows


def _last_correction(rows: Sequence[Any]) -> int:
    return max((n for n, row in enumerate(rows) if row.kind == Kind.CORRECTION), default=0)


def _without_the_mend(rows: list[Any]) -> list[Any]:
    """Empty unless the last correction is a mend."""
    at = _last_correction(rows)
    return [*rows[:at], *rows[at + 1 :]] if at and rows[at].reason == MENDED else []


def _before_the_mend(game: StoredGame) -> list[str]:
    """With any lines that have been added since."""
    return [line.text for line in _standing(_without_the_mend(_in_force(game)))]


def _standing(rows: Sequence[Any]) -> list[derived.Standing]:
    games = derived.standing_lines((e.game, e.kind, e.line, e.batch) for e in rows)
    return next(iter(games.values()), [])


def _taps(game: StoredGame) -> list[_Tap]:
    return _taps_of(_in_force(game))


def _taps_of(rows: Sequence[Any]) -> list[_Tap]:
    phones = {row.batch for row in rows if row.author.startswith(PHONE)}
    officials = [row for row in rows if row.batch not in phones]
    corrected = any(row.kind == Kind.CORRECTION for row in officials)

    def left_by_phone(text: str) -> bool:
        """Whether a line that a correction left is the table's own to undo."""
        theirs = corrected or any(row.line == text for row in officials)
        return not theirs and not isinstance(read_stored(text).event, _SETS_THE_TABLE)

    taps: list[_Tap] = []
    for batch, group in groupby(_standing(rows), lambda line: line.batch):
        texts = [line.text for line in group]
        if batch:
            taps.append(_Tap(texts, batch, batch in phones, corrected))
        elif (mend := rows[_last_correction(rows)]).reason == MENDED:
            taps.append(_Tap(texts, mend.batch, mend.batch in phones, corrected, is_mend=True))
        else:
            taps += [_Tap([text], None, left_by_phone(text), corrected) for text in texts]
    return taps


def _lines(taps: list[_Tap]) -> list[str]:
    return [text for tap in taps for text in tap.lines]


def _can_look_past(game: StoredGame, tap: _Tap, later: list[_Tap], kept: list[str]) -> bool:
    """Only if the official's lines then mean what they did, for this game and the next."""
    if not all(each.only(_LOOKED_PAST) for each in later):
        return False
    # An undo names its line by its text.
    if not tap.is_mend and (tap.has(events.NewGame) or set(tap.lines) & set(_lines(later))):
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


def _revealed() -> Declined:
    message = _("The hands have been revealed, so only a referee can reopen this game.")
    return Declined("revealed", message)


def _nothing_to_undo() -> Declined:
    return Declined("nothing_to_undo", _("There is nothing left to undo."))


def _ask_an_official() -> Declined:
    message = _("This phone cannot undo past an official’s entry. Ask a referee or the organiser.")
    return Declined("ask_official", message)
