"""Who changed what, when and why."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby, takewhile
from typing import NamedTuple

from engine.events import Deals, Line
from engine.play.secrecy import face_down, taken_back
from replays.language import gettext as _
from replays.reading.games import last_game
from replays.reading.reasons import in_own_language, is_offered
from replays.reading.sentences import Change, Told, changes, named, sentence
from replays.records import Kind, StoredEvent, StoredLog
from replays.rotation.next_game import news_of
from replays.store.derived import events_in_order, standing_lines
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, read_stored, stored_lines
from replays.store.snapshots import load_carry

_MOST_NEWS = 6
_LONGEST_CHANGE = 5
"""Rules, stake, seats and rotation, and then the deal."""


class Entry(NamedTuple):
    seq: int
    kind: Kind
    game: int
    author: str
    at: datetime
    reason: str
    changes: list[Change]
    rotation: str
    """The one that was chosen, in words."""


class _Screen:
    """What a reader may see of a log's stored lines."""

    def __init__(self, log: StoredLog, *, hide_cards: bool) -> None:
        self._log, self._last, self._hide_cards = log, last_game(log), hide_cards
        self._standing = set(stored_lines(self._last.text))

    def hides(self, game: int) -> bool:
        """The game in progress, and any after it, which have been undone and may be played on."""
        return self._hide_cards and game >= self._last.number + self._last.over

    def lines(self, game: int, text: str) -> list[Line]:
        lines = stored_lines(text)
        if not self.hides(game):
            return lines
        standing = self._standing if game == self._last.number else set()
        extras = load_carry(self._last.end).setup.rules.extras
        return [(face_down if line in standing else taken_back)(line, extras) for line in lines]

    def reason(self, event: StoredEvent) -> str:
        """One correction may reach several games, and has the same reason in each."""
        if not (self._hide_cards and event.reason) or is_offered(event.reason):
            return in_own_language(event.reason)
        later = self._log.find_events(after=event.seq - 1, batch=event.batch)
        return "" if any(self.hides(each.game) for each in later) else event.reason


def history(log: StoredLog, events: Iterable[StoredEvent], *, hide_cards: bool) -> list[Entry]:
    """One entry for each thing that somebody did."""
    roster, screen = LogRoster(log), _Screen(log, hide_cards=hide_cards)

    def shown(game: int, text: str) -> list[Line]:
        return named(screen.lines(game, text), roster.name)

    entries = []
    for event, text in _batches(_without_kept_deals(log, events)):
        kind, changed, rotation = Kind(event.kind), [], ""
        if kind == Kind.ROTATION:
            rotation = news_of(event.line, roster.wording)
        elif kind == Kind.CORRECTION:
            changed = changes(shown(event.game, _text_before(log, event)), shown(event.game, text))
        else:
            sign = "-" if kind == Kind.UNDO else "+"
            changed = [Change(sign, Told(line)) for line in shown(event.game, text)]
        by = event.author, event.at, screen.reason(event)
        entries.append(Entry(event.seq, kind, event.game, *by, changed, rotation))
    return entries


def _without_kept_deals(log: StoredLog, events: Iterable[StoredEvent]) -> list[StoredEvent]:
    """To change the table, its deal is taken back and written again. Nobody did either."""
    events, kept = list(events), set()
    for undo in events:
        if undo.kind == Kind.UNDO and (again := _dealt_again(log, undo)):
            kept |= {undo.seq, again.seq}
    return [event for event in events if event.seq not in kept]


def _dealt_again(log: StoredLog, undo: StoredEvent) -> StoredEvent | None:
    if not isinstance(read_stored(undo.line).event, Deals):
        return None
    later = log.find_events(first_game=undo.game, last_game=undo.game, after=undo.seq)
    change = takewhile(
        lambda event: event.author == undo.author and event.kind != Kind.UNDO,
        later[:_LONGEST_CHANGE],
    )
    return next((event for event in list(change)[1:] if event.line == undo.line), None)


def _batches(events: Iterable[StoredEvent]) -> Iterator[tuple[StoredEvent, str]]:
    """The last event of each, and the lines of them all."""
    for _batch, group in groupby(events, lambda event: (event.batch, event.kind, event.game)):
        batch = sorted(group, key=lambda event: event.seq)
        yield batch[-1], "\n".join(each.line for each in batch)


def _text_before(log: StoredLog, correction: StoredEvent) -> str:
    number = correction.game
    events = events_in_order(log, first_game=number, last_game=number, until=correction.seq - 1)
    return "\n".join(line.text for line in standing_lines(events)[number])


def recorded_since(log: StoredLog, seq: int) -> list[str]:
    """The last few things that happened after `seq`, for a phone that has fallen behind."""
    events = log.find_events(after=max(seq, log.seq - _MOST_NEWS))[-_MOST_NEWS:]
    news = []
    for entry in history(log, events, hide_cards=True):
        label, changed = entry.kind.label, entry.changes
        if entry.kind == Kind.CORRECTION:
            label = _("Game %(number)d was corrected") % {"number": entry.game}
            changed = [change for change in changed if change.sign == "+"]
        said = [sentence(*told) for _sign, told in changed if told.line.event]
        if entry.kind == Kind.LINE:
            news += said
        else:
            news.append(entry.rotation or (f"{label}: {' '.join(said[:2])}" if said else label))
    return news


def changes_since(log: StoredLog, number: int, seq: int) -> list[StoredEvent]:
    """What can have changed a game after `seq`. An earlier one may hand it its rules and stake."""
    kinds = [Kind.LINE, Kind.UNDO, Kind.CORRECTION]
    events = log.find_events(last_game=number, after=seq, kinds=kinds)
    return [event for event in events if event.game == number or event.kind == Kind.CORRECTION]


def sheet_at(log: StoredLog, number: int, seq: int) -> Sheet | None:
    """A game as it stood after event `seq`, if it had begun."""
    games = standing_lines(events_in_order(log, last_game=number, until=seq))
    if number not in games:
        return None
    sheet = None
    for lines in games.values():
        sheet = sheet.following() if sheet else Sheet()
        sheet.fill(stored_lines("\n".join(line.text for line in lines)))
    return sheet
