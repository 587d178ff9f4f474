"""Text becomes an evening: the phone's own, with its notes, or any other .tln file."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from operator import attrgetter
from typing import Any

from engine.events import Line, NewGame, Players, Seats, Tag, renamed
from engine.messages.refusals import Refusal
from engine.notation.decoding import decode, rows
from engine.notation.names import tidy_name
from engine.notation.text import clean
from engine.spelling import folded
from replays.errors import Declined, Refused, in_words
from replays.language import gettext as _
from replays.pocket.evening import AUTHOR, Evening
from replays.pocket.journal import checked, read_events
from replays.pocket.money import balances
from replays.reading.export_tags import DESCRIBING, NO_STAKES, POINTS_CURRENCY, SETTLED, identity_in
from replays.reading.sentences import named
from replays.recording.importing import check_file, tags_of
from replays.recording.table import ANTICLOCKWISE, CLOCKWISE, unnamed_title
from replays.records import Kind, NewEvent
from replays.rotation.styles import MAX_EVERY, Rotation
from replays.store import derived
from replays.store.notes import EVENING, MORE, PHONE, read_note
from replays.store.phone_files import Mark, read_marks
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, read_stored, stored_lines
from replays.transfers import settle

CURRENCY_CODE = re.compile("[A-Z]{3}")
_DAMAGED = (ArithmeticError, Declined, LookupError, RecursionError, Refusal, TypeError, ValueError)


@dataclass
class _Text:
    rows: list[str] = field(default_factory=list)
    """Of the games."""
    notes: list[list[str]] = field(default_factory=list)
    ending: list[str] = field(default_factory=list)
    """The rows below the note `evening`, which belong to no game."""
    is_own: bool = False


def open_evening(source: bytes | str, clock: datetime) -> tuple[Evening, bool]:
    """With whether its notes were whole. If not, the lines are the truth, and each is a tap."""
    with in_words():
        text, _assumed = decode(source)
    split, own = _split(text), {}
    if split.is_own:
        with suppress(*_DAMAGED):
            [ending] = (facts for name, facts in split.notes if name == EVENING)
            own = checked(dict, json.loads(ending))
            if "keys" in own:  # What is shared has only its payments.
                return _with_notes(split, own, clock), True
    try:
        return _from_lines(text, own, clock), False
    except Refused as refused:
        facts = {"line": refused.line or 1, "message": refused.numbered_message}
        raise Declined(refused.code, _("Line %(line)s: %(message)s") % facts) from None


def continued(kept: Evening, lines: list[Line], marks: list[Mark]) -> Evening:
    """With these lines after its own, each as a tap, and with these payments."""
    facts = {name: getattr(kept, name) for name in ("id", "title", "date", "currency", "direction")}
    evening = Evening(**facts, clock=kept.clock)
    _add_names(evening, kept.names)
    own = (line for game in kept.games for line in stored_lines(game.text))
    with in_words():
        _add_games(evening, [*named(own, LogRoster(kept).name), *lines])
    _add_marks(evening, marks)
    evening.rotation, evening.seq = kept.rotation, kept.seq
    evening.add_events(kept.events)
    had = sum(game.text.count("\n") + 1 for game in kept.games)
    _add_taps(evening, _as_taps(evening)[had:])
    return evening


def _split(text: str) -> _Text:
    split = _Text()
    for _number, row in rows(text):
        if not (row.startswith("#:") and (note := read_note(row))):
            if row.strip():
                (split.ending if split.is_own else split.rows).append(row)
        elif note[0] == MORE and split.notes:
            split.notes[-1][1] += note[1]
        else:
            split.notes.append(list(note))
            split.is_own |= note[0] == EVENING
    return split


def _with_notes(split: _Text, own: dict[str, Any], clock: datetime) -> Evening:
    ending = list(map(read_stored, split.ending))
    if not all(map(describes, ending)):
        raise ValueError("Lines were added below the notes.")
    evening = _described(tags_of(ending) | {"direction": own["direction"]}, clock)
    _restore(evening, own)
    _add_marks(evening, read_marks(own))
    _add_games(evening, map(read_stored, split.rows))
    lines = {game.number: game.text.split("\n") for game in evening.games}
    events: list[NewEvent] = []
    for name, text in split.notes:
        if name not in (PHONE, EVENING):
            facts = checked(dict, json.loads(text))
            events += read_events(Kind(name), facts, lines.get(facts["game"], []))
    events.sort(key=attrgetter("seq"))
    _check_events(evening, events, lines)
    for seq, key, request in own["keys"]:
        events[seq - 1].key, events[seq - 1].request = checked(str, key), checked(str, request)
    evening.seq = len(events)
    evening.add_events(events)
    return evening


def _from_lines(text: str, own: dict[str, Any], clock: datetime) -> Evening:
    file = check_file(text.encode(errors="replace"), lambda _done: None)
    lines = named(file.lines, file.roster.name)
    while describes(lines[-1]):
        lines.pop()
    # The phone writes its `Id` last, and there alone, to show that a file is whole.
    lines = [
        ln for ln in lines if not (isinstance(ln.event, Tag) and ln.event.name.lower() == "id")
    ]
    evening = _described(file.tags, clock)
    evening.id = evening.id or file.digest[:32]
    with suppress(*_DAMAGED), evening.lock():
        _restore(evening, own)
    _add_names(evening, file.roster.names.values())
    with in_words():
        _add_games(evening, lines)
    try:
        _add_marks(evening, read_marks(own))
    except ValueError:
        if file.tags.get("money", "").strip().lower() in (SETTLED, NO_STAKES):
            for payment in settle(balances(evening)):
                evening.pay(*payment)
    done = _as_taps(evening)
    if evening.rotation:
        done.append((Kind.ROTATION, len(evening.games), evening.rotation))
    _add_taps(evening, done)
    return evening


def _as_taps(evening: Evening) -> list[tuple[Kind, int, str]]:
    return [(Kind.LINE, g.number, line) for g in evening.games for line in g.text.split("\n")]


def _add_taps(evening: Evening, done: list[tuple[Kind, int, str]]) -> None:
    evening.add_events(
        [
            NewEvent(seq, kind.value, game, seq, line, AUTHOR, "", evening.clock)
            for seq, (kind, game, line) in enumerate(done, evening.seq + 1)
        ]
    )
    evening.seq += len(done)


def describes(line: Line) -> bool:
    return isinstance(line.event, Tag) and line.event.name in DESCRIBING


def _described(tags: Mapping[str, str], clock: datetime) -> Evening:
    day, currency = clock.date(), tags.get("currency", POINTS_CURRENCY).strip().upper()
    with suppress(ValueError):
        day = date.fromisoformat(tags.get("date", "").strip())
    return Evening(
        id=identity_in(tags),
        title=tags.get("event", "").strip() or unnamed_title(),
        date=day,
        currency=currency if CURRENCY_CODE.fullmatch(currency) else "",
        direction=ANTICLOCKWISE if tags.get("direction") == ANTICLOCKWISE else CLOCKWISE,
        clock=clock,
    )


def _restore(evening: Evening, own: dict[str, Any]) -> None:
    _add_names(evening, [tidy_name(checked(str, name)) for name in checked(list, own["players"])])
    evening.rotation = _checked_rotation(checked(str, own["rotation"]), LogRoster(evening))


def _add_marks(evening: Evening, marks: list[Mark]) -> None:
    """Somebody may have paid whose games have since been undone."""
    _add_names(evening, (name for mark in marks for name in (mark.payer, mark.payee)))
    spelt = {folded(name): name for name in evening.names}
    evening.marks = [
        mark._replace(payer=spelt[folded(mark.payer)], payee=spelt[folded(mark.payee)])
        for mark in marks
    ]


def _add_names(evening: Evening, names: Iterable[str]) -> None:
    roster = LogRoster(evening)
    for name in names:
        roster.add(name)
    roster.save(evening)


def _add_games(evening: Evening, lines: Iterable[Line]) -> None:
    roster = LogRoster(evening)
    sheets = list(_sheets(lines, roster))
    if not sheets[-1].table.seats:
        raise ValueError("Nobody is seated.")
    roster.save(evening)
    derived.add_games(evening, sheets, roster)


def _sheets(lines: Iterable[Line], roster: LogRoster) -> Iterator[Sheet]:
    sheet = Sheet()
    labelled: dict[Players, dict[Line, Line]] = {}
    known: dict[Line, Line] = {}
    for line in lines:
        if sheet.is_ended_by(line):
            yield sheet
            sheet = sheet.following()
        if (own := known.get(line)) is None:
            event = line.event and roster.identify(line.event, sheet.table.seats)
            own = known[line] = Line(event, line.comment)
        sheet.fill([own])
        if isinstance(line.event, Seats | NewGame):
            # The same few lines recur, and mean the same while the same players sit.
            known = labelled.setdefault(tuple(sorted(sheet.table.seats)), {})
    yield sheet


def _check_events(evening: Evening, events: list[NewEvent], lines: dict[int, list[str]]) -> None:
    """They must add up to the lines, and hold nothing that a later undo or audit cannot read."""
    roster, games = LogRoster(evening), {event.game for event in events}
    standing = derived.standing_lines((e.game, e.kind, e.line, e.batch) for e in events)
    if (
        [event.seq for event in events] != list(range(1, len(events) + 1))
        or games != set(range(1, len(games) + 1))
        or {number: [each.text for each in own] for number, own in standing.items()} != lines
    ):
        raise ValueError("The notes do not fit the lines.")
    texts = set()
    for event in events:
        if event.kind == Kind.ROTATION:
            _checked_rotation(event.line, roster)
        else:
            texts.update(event.line.split("\n"))
        if event.reason:
            clean(event.reason)
    for text in texts.difference(*lines.values()):
        if said := read_stored(text).event:
            renamed(said, roster.names.__getitem__)


def _checked_rotation(text: str, roster: LogRoster) -> str:
    rotation = Rotation.parse(text)
    players = {*rotation.players, *(change.player for change in rotation.changes)}
    if not (players <= roster.names.keys() and 1 <= rotation.every <= MAX_EVERY):
        raise ValueError(text)
    return text
