"""What a table's phone may not correct: an official's ruling, the stake, or a game in progress."""

from collections import Counter
from collections.abc import Iterable

from engine import events
from engine.events import Line
from replays.errors import Declined
from replays.language import gettext as _
from replays.reading.sentences import in_context
from replays.recording.writing import check_open
from replays.records import PHONE, Kind, StoredGame
from replays.store.sheets import Sheet, read_stored


def check_phone_may_open(game: StoredGame) -> None:
    """Its lines are shown to whoever corrects a game, and are public only once it is over."""
    check_open(game.log)
    if not game.over:
        message = _("Game %(number)d is not over. Use Undo on the recorder, or ask a referee.")
        raise Declined("ask_official", message % {"number": game.number})
    if _ruled_on(game):
        raise _official_has_ruled(game)


def check_phone_may_write(lines: list[Line], recorded: list[Line]) -> None:
    excuses = (
        line for line in lines if isinstance(line.event, events.AsPlayed | events.PlayedAfter)
    )
    if any(line not in recorded for line in excuses):
        raise Declined("forbidden", _("Only a referee can let a game stand as played."))


def check_phone_may_change(revised: list[tuple[StoredGame, Sheet]], *, own_rules: bool) -> None:
    """`revised` is the corrected game and all those after it, each with its new sheet."""
    (game, sheet), *later = revised
    if not sheet.over:
        message = _("Only a referee can reopen game %(number)d. Give its result.")
        raise Declined("ask_official", message % {"number": game.number})
    if not own_rules and _tags(sheet.lines) != _tags(Sheet.of(game).lines):
        raise Declined("ask_official", _("Only an official can correct the rules or the stake."))
    for game, sheet in later:
        if _decided(sheet) != _decided(Sheet.of(game)) and _ruled_on(game):
            raise _official_has_ruled(game)


def _ruled_on(game: StoredGame) -> bool:
    """Whether an official has corrected it, or made a ruling in it that has not been undone."""
    rulings: Counter[str] = Counter()
    rows = game.log.events_of(game.number)
    for kind, text in ((e.kind, e.line) for e in rows if not e.author.startswith(PHONE)):
        if kind == Kind.CORRECTION:
            return True
        if kind == Kind.LINE and _is_ruling(read_stored(text)):
            rulings[text] += 1
        elif kind == Kind.UNDO and rulings[text]:
            rulings[text] -= 1
    return rulings.total() > 0


def _is_ruling(line: Line) -> bool:
    if isinstance(line.event, events.Play | events.Pass | events.Chops | events.Stuck):
        return line.event.ruling is not None
    return isinstance(line.event, events.Void | events.Penalty | events.AsPlayed)


def _decided(sheet: Sheet) -> tuple[object, ...]:
    payouts = sheet.outcome and sheet.outcome.payouts
    setup = sheet.outcome and (sheet.outcome.setup.rules, sheet.outcome.setup.stake)
    return sheet.table.seats, setup, payouts, list(filter(_is_ruling, sheet.lines))


def _tags(lines: Iterable[Line]) -> list[tuple[events.Event, bool]]:
    told = in_context(lines)
    return [(event, later) for (event, _comment), later in told if isinstance(event, events.Tag)]


def _official_has_ruled(game: StoredGame) -> Declined:
    message = _("An official has ruled on game %(number)d, so only an official can change it.")
    return Declined("ask_official", message % {"number": game.number})
