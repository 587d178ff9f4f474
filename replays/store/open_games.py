"""The last game of each busy log, kept replayed between requests.

Neither kind can be stale. A writer's is filed under the log's last hash and its merges, which stand
for all so far: after a write by another process, an undo or a rollback, it is just not found.
A watcher's is used only if the stored game begins with exactly what it has been through.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache

from replays.records import StoredGame, StoredLog
from replays.store.derived import game_fields
from replays.store.sheets import Sheet, stored_lines


class OpenGame(NamedTuple):
    sheet: Sheet
    stored: dict[str, Any] | None
    """The fields of its row, if it has one."""


class _Watched(NamedTuple):
    sheet: Sheet
    origin: tuple[object, ...]
    text: str


# A game is taken out while it is in use, since a sheet is changed in place.
_written: LRUCache[str, OpenGame] = LRUCache(300)
_watched: LRUCache[int, _Watched] = LRUCache(300)
_lock = Lock()


def take(log: StoredLog) -> OpenGame:
    with _lock:
        kept = _written.pop(log.head + log.merged, None)
    if kept:
        kept.sheet.next_seats = None
        return kept
    if log.seq:
        game = log.last_game()
        sheet = Sheet.of(game)
        return OpenGame(sheet, {field: getattr(game, field) for field in game_fields(sheet)})
    return OpenGame(Sheet(), None)


def keep(log: StoredLog, game: OpenGame) -> None:
    with _lock:
        _written[log.head + log.merged] = game


@contextmanager
def watching(game: StoredGame) -> Iterator[Sheet]:
    """Face down while it is in progress. The sheet is only lent, and nothing may be added to it."""
    origin = (game.number, game.first_line, game.start, game.over)
    with _lock:
        kept = _watched.pop(game.log_id, None)
    if kept and kept.origin == origin and f"{game.text}\n".startswith(f"{kept.text}\n"):
        news = stored_lines(game.text.removeprefix(kept.text))
        sheet = kept.sheet.fill(news) if game.over else kept.sheet.fill_face_down(news)
    else:
        sheet = Sheet.of(game, hide_cards=True)
    yield sheet
    with _lock:
        _watched[game.log_id] = _Watched(sheet, origin, game.text)
