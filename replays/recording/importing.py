"""A .tln file becomes a log: checked whole first, then stored a few games at a time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.events import Line, Tag
from engine.messages.refusals import Fault, Refusal
from engine.messages.remarks import Remark
from engine.notation.reader import Reader
from engine.notation.writer import write_line
from engine.spelling import folded
from replays.errors import in_words
from replays.models import Event, Log
from replays.store import derived
from replays.store.chain import appending
from replays.store.decimals import check_decimals
from replays.store.line_length import check_length
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, stored_lines

Progress = Callable[[float], None]
"""Told how much is done, from 0 to 1."""

_GAMES_PER_TRANSACTION = 10
"""Few, so that a table being recorded never waits long for the database."""
_REMEMBERED = 5_000


class CheckedFile(NamedTuple):
    lines: list[Line]
    roster: LogRoster
    games: int
    tags: dict[str, str]
    """The first value of each, by its name in lower case."""
    warnings: list[Remark]
    digest: str


def check_file(data: bytes, progress: Progress) -> CheckedFile:
    roster = LogRoster()
    reader, lines = Reader(roster), []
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
            lines.append(line)
            if len(lines) % 10_000 == 0:
                progress(min(reader.line / length, 1))
        if not reader.table.game or not roster.names:
            raise Refusal(Fault.NO_GAME).at(reader.line)
    tags = {e.name.lower(): e.value for e, _ in reversed(lines) if isinstance(e, Tag)}
    games = len(reader.table.games)
    return CheckedFile(lines, roster, games, tags, reader.warnings, digest_of(lines, roster))


def store_file(*, log: Log, file: CheckedFile, author: str, progress: Progress) -> None:
    """Fills an empty log. Until this returns, the caller must show that log to nobody."""
    file.roster.save(log)
    sheets = _sheets(file.lines)
    while chunk := list(islice(sheets, _GAMES_PER_TRANSACTION)):
        texts = [(sheet.number, text) for sheet in chunk for text in sheet.text.split("\n")]
        with appending(log, author) as chain:
            for number, text in texts:
                chain.add(Event.Kind.LINE, number, text)
                chain.new_batch()
            derived.add_games(log, chunk, chain.roster)
        progress(chunk[-1].number / file.games)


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


def digest_of_log(log: Log) -> str:
    texts = log.games.order_by("number").values_list("text", flat=True).iterator()
    return digest_of((line for text in texts for line in stored_lines(text)), LogRoster(log))


def _sheets(lines: Iterable[Line]) -> Iterator[Sheet]:
    sheet = Sheet()
    for line in lines:
        if sheet.is_ended_by(line):
            yield sheet
            sheet = sheet.following()
        sheet.add(line)
    yield sheet
