"""Bringing a log up to a copy of its evening: the copy's new games, and its versions of old ones.

`name` gives the log's name for each of the copy's players.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engine.events import Deals, Line, NewGame, Player, Seats, Tag
from engine.notation.stakes import write_stake
from engine.play.setup import Setup
from replays.reading.games import last_game
from replays.reading.sentences import named
from replays.recording import writing
from replays.recording.corrections import correct_game
from replays.recording.edits import Edit, before_play
from replays.recording.importing import IN_THE_COPY, Played, happened
from replays.recording.last_tap import the_deal
from replays.recording.old_results import as_played
from replays.recording.writing import LogWriter
from replays.records import StoredLog
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet

Name = Callable[[Player], str]


def take_back_deal(log: StoredLog, game: Played | None, name: Name, author: str) -> None:
    """A dealer who is all that the log has of its next game gives way, unless `game` fits them."""
    sheet, roster = Sheet.of(last_game(log)), LogRoster(log)
    dealer = sheet.table.game and sheet.table.game.deal.dealer
    if sheet.over or sheet.under_way or not dealer:
        return
    if game and not any(_settings(_with_names(sheet.table.setup, roster.name), game, name)):
        first = game.actions[0] if game.actions else None
        if not isinstance(first, Deals) or name(first.player) == roster.name(dealer):
            return
    writing.undo(log=log, author=author, choose=the_deal)


def take_version(
    log: StoredLog, number: int, game: Played, name: Name, *, author: str, reason: str
) -> None:
    """Corrects the log's game `number` to `game`."""
    stored, roster = log.game(number), LogRoster(log)
    assert stored
    sheet = Sheet.of(stored)
    assert sheet.outcome
    now = _with_names(sheet.outcome.setup, roster.name)
    head = [line for line in before_play(named(sheet.lines, roster.name)) if line.event]
    lines = [*head, *_settings(now, game, name), *_lines_after(now, game, name)]
    edit = Edit(lines=lines, onward=log.game(number + 1) is None)
    correct_game(log=log, number=number, edit=edit, author=author, reason=reason)


def write_rest(writer: LogWriter, game: Played, name: Name) -> None:
    """Adds what `game` has beyond the log's last game, which is the start of it."""
    written = sum(happened(event) for event, _comment in writer.sheet.lines)
    _write(writer, named(game.lines, name), skip=written)


def write_game(writer: LogWriter, game: Played, name: Name, *, place: int | None = None) -> None:
    """Adds `game` as the log's next. `place` is its place in the copy, if that is now another."""
    if writer.sheet.over or writer.sheet.under_way:
        writer.write(Line(NewGame(writer.sheet.number + 1)))
    if place:
        writer.write(Line(Tag(IN_THE_COPY, str(place))))
    now = _with_names(writer.sheet.table.setup, writer.roster.name)
    for line in _settings(now, game, name):
        writer.write(line)
    # The log may have drawn a dealer whom the copy does not name.
    dealt = any(isinstance(event, Deals) for event, _comment in writer.sheet.lines)
    named_too = any(isinstance(event, Deals) for event in game.actions)
    _write(writer, _lines_after(now, game, name), skip=dealt and named_too)


def _write(writer: LogWriter, lines: Sequence[Line], *, skip: int) -> None:
    for line in lines:
        if skip:
            skip -= happened(line.event)
        else:
            writer.write(line)
            writer.end_batch()


def _settings(now: Setup, game: Played, name: Name) -> Iterator[Line]:
    """The lines that set the table as `game` had it."""
    setup = _with_names(game.setup, name)
    if setup.rules != now.rules:
        yield Line(Tag("Rules", str(setup.rules)))
    if setup.stake != now.stake:
        yield Line(Tag("Stake", write_stake(setup.stake)))
    if setup.previous is None and now.previous is not None:
        yield Line(Tag("Start", "fresh"))
    if setup.seats != now.seats:
        yield Line(Seats(setup.seats))


def _lines_after(now: Setup, game: Played, name: Name) -> list[Line]:
    """Its deal, swaps and lead stand, though the log may have another result before it."""
    setup = _with_names(game.setup, name)
    here = replace(setup, previous=setup.previous and now.previous)
    return list(as_played(named(game.lines, name), setup.played_after, here))


def _with_names(setup: Setup, name: Name) -> Setup:
    previous = setup.previous
    return replace(
        setup,
        seats=tuple(map(name, setup.seats)),
        previous=previous and previous._replace(order=tuple(map(name, previous.order))),
    )
