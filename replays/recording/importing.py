"""A .tln file becomes a log: checked whole first, then stored a few games at a time."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

from engine.events import (
    Action,
    AsPlayed,
    Line,
    NewGame,
    PlayedAfter,
    Player,
    Seats,
    Tag,
)
from engine.events import Event as Happening
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark
from engine.notation.lines import read_line
from engine.notation.reader import Reader
from engine.notation.writer import write_line
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from engine.spelling import folded
from replays.errors import in_words
from replays.reading.games import outcome_of
from replays.records import Kind, StoredLog
from replays.store import derived
from replays.store.chain import appending
from replays.store.decimals import check_decimals
from replays.store.line_length import check_length
from replays.store.notes import is_note
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, is_play, portable_lines, stored_lines
from replays.store.totals import check_total

Progress = Callable[[float], None]
"""Told how much is done, from 0 to 1."""

_GAMES_PER_TRANSACTION = 10
"""Few, so that a table being recorded never waits long for the database."""
_GAMES_PER_QUERY = 2_000
_REMEMBERED = 5_000
IN_THE_COPY = "FileGame"
"""The tag by which a game that an import put after the log's own says which of its file it is."""


class Played(NamedTuple):
    """A game of which more is known than its seats and its dealer."""

    number: int
    setup: Setup
    lines: list[Line]
    """Its actions and comments."""
    payouts: dict[Player, Decimal] | None
    void: bool
    in_the_copy: int | None

    @classmethod
    def of(cls, number: int, outcome: Outcome, lines: Sequence[Line]) -> "Played":
        own = [line for line in lines if not isinstance(line.event, Tag | NewGame | Seats)]
        place, void = tags_of(lines).get(IN_THE_COPY.lower(), ""), outcome.voided is not None
        in_the_copy = int(place) if re.fullmatch("[1-9][0-9]{0,8}", place) else None
        return cls(number, outcome.setup, own, outcome.payouts, void, in_the_copy)

    @property
    def over(self) -> bool:
        return self.payouts is not None

    @property
    def actions(self) -> list[Happening]:
        return [event for event, _comment in self.lines if event and happened(event)]

    @property
    def is_on_a_grid(self) -> bool:
        """Whether it is over, and counts or cost somebody a penalty."""
        return self.payouts is not None and (not self.void or any(self.payouts.values()))


class CheckedFile(NamedTuple):
    lines: list[Line]
    roster: LogRoster
    played: list[Played]
    tags: dict[str, str]
    warnings: list[Remark]
    digest: str


def happened(event: Happening | None) -> bool:
    """Whether it was done at the table. Correcting the game before writes `As played` lines."""
    return isinstance(event, Action) and not isinstance(event, AsPlayed | PlayedAfter)


def check_file(
    data: bytes, progress: Progress, read: Callable[[str], Line] = read_line
) -> CheckedFile:
    roster = LogRoster()
    reader, lines = Reader(roster, read=read), []
    # The same few lines recur.
    check = lru_cache(_REMEMBERED)(lambda line: check_length(line, roster.name))
    length = max(data.count(b"\n"), data.count(b"\r"), 1)
    with in_words(roster.wording.citing_lines()):
        for line in reader.read(data):
            try:
                check(line)
                check_decimals(line.event, reader.table)
            except Refusal as refusal:
                raise refusal.at(reader.line) from None
            if not is_note(line):
                lines.append(line)
            if len(lines) % 10_000 == 0:
                progress(min(reader.line / length, 1))
        if not reader.table.game or not roster.names:
            raise Refusal(Fault.NO_GAME).at(reader.line)
    games, digest = _by_game(lines), digest_of(lines, roster)
    numbered = enumerate(zip(reader.table.games, games, strict=True), 1)
    played = [
        Played.of(n, outcome, own) for n, (outcome, own) in numbered if any(map(is_play, own))
    ]
    _check_totals(played, roster)
    if len(games) > 1 and not any(isinstance(line.event, Action) for line in games[-1]):
        # A trailing `Game` line is not a game.
        lines[-len(games[-1]) :] = [ln for ln in games[-1] if not isinstance(ln.event, NewGame)]
    return CheckedFile(lines, roster, played, tags_of(lines), reader.warnings, digest)


def tags_of(lines: Sequence[Line]) -> dict[str, str]:
    """The first value of each, by its name in lower case."""
    return {e.name.lower(): e.value for e, _ in reversed(lines) if isinstance(e, Tag)}


def _by_game(lines: Iterable[Line]) -> list[list[Line]]:
    games: list[list[Line]] = [[]]
    begun = False
    for line in lines:
        if begun and isinstance(line.event, NewGame):
            games.append([])
        begun = begun or isinstance(line.event, NewGame | Action)
        games[-1].append(line)
    return games


def _check_totals(games: Iterable[Played], roster: LogRoster) -> None:
    totals: dict[Player, Decimal] = defaultdict(Decimal)
    for game in games:
        for player, payout in (game.payouts or {}).items():
            totals[player] += payout
            check_total(totals[player], (), game.number, roster.name(player))


def played_in(log: StoredLog) -> Iterator[Played]:
    for first in count(1, _GAMES_PER_QUERY):
        games = log.games_between(first, first + _GAMES_PER_QUERY - 1)
        for game in games:
            lines = portable_lines(game)
            if any(map(is_play, lines)) and (outcome := outcome_of(game, hide_cards=False)):
                yield Played.of(game.number, outcome, lines)
        if len(games) < _GAMES_PER_QUERY:
            return


def played_at(log: StoredLog, seq: int, last_game: int) -> Iterator[Played]:
    """The games up to that one, as they stood after event `seq`."""
    sheet = None
    events = derived.events_in_order(log, last_game=last_game, until=seq)
    for lines in derived.standing_lines(events).values():
        sheet = sheet.following() if sheet else Sheet()
        sheet.fill(stored_lines("\n".join(line.text for line in lines)))
        if sheet.outcome:
            yield Played.of(sheet.number, sheet.outcome, sheet.portable_lines)


def store_file(*, log: StoredLog, file: CheckedFile, author: str, progress: Progress) -> None:
    """Fills an empty log. Until this returns, the caller must show that log to nobody."""
    file.roster.save(log)
    sheets = _sheets(file.lines)
    while chunk := list(islice(sheets, _GAMES_PER_TRANSACTION)):
        texts = [(sheet.number, text) for sheet in chunk for text in sheet.text.split("\n")]
        with appending(log, author, roster=file.roster) as chain:
            for number, text in texts:
                chain.add(Kind.LINE, number, text)
                chain.new_batch()
            derived.store_games(log, chunk, chain.roster)
        progress(chunk[-1].number / (len(file.played) + 1))


def digest_of(lines: Iterable[Line], roster: LogRoster) -> str:
    """The same for two files that say the same, however they were saved or commented."""
    # Names, because labels depend on who was ever seated, even by a line since undone.
    names = {player: folded(name) for player, name in roster.names.items()}
    digest = hashlib.sha256()
    write = lru_cache(_REMEMBERED)(lambda event: write_line(Line(event), names.__getitem__))
    for event, _comment in lines:
        if event:
            digest.update(write(event).encode() + b"\n")
    return digest.hexdigest()


def _sheets(lines: Iterable[Line]) -> Iterator[Sheet]:
    sheet = Sheet()
    for line in lines:
        if sheet.is_ended_by(line):
            yield sheet
            sheet = sheet.following()
        sheet.add(line)
    yield sheet
