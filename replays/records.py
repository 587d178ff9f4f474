"""What the core asks of a log, wherever it is kept.

The site's models answer from the database, and the phone app's `Evening` from memory. Neither
decides anything: they only find and keep what they are told to.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from engine.events import Player, Players
from engine.notation.limits import STAKE_PLACES
from replays.language import gettext, gettext_noop

MAX_KEY = 200
MAX_AMOUNT = Decimal(2**63 - 1).scaleb(-STAKE_PLACES)
"""The most that one column holds."""
MAX_SUM = Decimal(10**12)
"""The most that is accepted as a payment, or as what a player wins or loses in one log."""
PHONE = "table link "
"""How the author of a table's own events begins. No official's name can hold a space."""


class Kind(StrEnum):
    LINE = "line"
    UNDO = "undo"
    CORRECTION = "correction"
    CLOSE = "close"
    REOPEN = "reopen"
    ROTATION = "rotation"

    @property
    def label(self) -> str:
        return gettext(KIND_NAMES[self])


KIND_NAMES = {
    Kind.LINE: gettext_noop("Recorded"),
    Kind.UNDO: gettext_noop("Undone"),
    Kind.CORRECTION: gettext_noop("Corrected"),
    Kind.CLOSE: gettext_noop("Closed"),
    Kind.REOPEN: gettext_noop("Reopened"),
    Kind.ROTATION: gettext_noop("Rotation chosen"),
}


@dataclass(slots=True)
class NewEvent:
    """The columns of `models.Event`, which says what they mean."""

    seq: int
    kind: str
    game: int
    batch: int
    line: str
    author: str
    reason: str
    at: datetime
    key: str | None = None
    request: str = ""
    hash: str = ""


class DerivedGame(NamedTuple):
    """All that is derived from one game's lines."""

    number: int
    fields: dict[str, Any]
    scores: dict[Player, tuple[int | None, Decimal, bool]]
    """Each player's place and payout, and whether that is in points."""
    findings: set[str]


class StoredEvent(Protocol):
    seq: int
    kind: str
    game: int
    batch: int
    line: str
    author: str
    reason: str
    at: datetime
    key: str | None
    request: str


class StoredGame(Protocol):
    """The columns of `models.Game`, which says what they mean."""

    number: int
    first_line: int
    text: str
    start: Any
    outcome: Any
    end: Any
    over: bool
    seats: str
    has_bomb: bool
    void: bool
    log_id: int

    @property
    def log(self) -> "StoredLog": ...


class StoredLog(Protocol):
    seq: int
    head: str
    closed: bool
    rotation: str
    merged: str

    def players(self) -> Sequence[tuple[Player, str, int]]:
        """The label, name and id of each, in the order that they came."""

    def last_game(self) -> StoredGame: ...

    def game(self, number: int) -> StoredGame | None: ...

    def games_between(self, first: int = 1, last: int | None = None) -> Sequence[StoredGame]: ...

    def results(self, first: int, last: int) -> Sequence[tuple[int, str, str, bool]]:
        """The number, text, outcome as JSON and `has_bomb` of each game that is over."""

    def seats_played(self) -> Mapping[int, Players]:
        """Of each game that is over and not void, oldest first."""

    def totals(
        self,
        *,
        until: int | None = None,
        players: Collection[Player] | None = None,
        only_points: bool = False,
    ) -> dict[Player, Decimal]:
        """The payouts added up, to game `until`."""

    def has_money(self) -> bool:
        """Whether any game that is over was not for points."""

    def find_events(
        self,
        *,
        first_game: int | None = None,
        last_game: int | None = None,
        after: int | None = None,
        until: int | None = None,
        kinds: Collection[str] | None = None,
        batch: int | None = None,
    ) -> Sequence[StoredEvent]:
        """In order. `after` and `until` are `seq`s."""

    def events_of(self, game: int) -> Sequence[StoredEvent]:
        """In order. It is read after every tap, so they may lack `at` and the key."""

    def event_with_key(self, key: str) -> StoredEvent | None: ...

    def now(self) -> datetime: ...

    def lock(self) -> AbstractContextManager["StoredLog"]:
        """The log as it stands, to write in. All that the block writes is kept, or nothing."""

    def add_events(self, events: Sequence[NewEvent]) -> None:
        """Keeps its own `seq`, `head`, `closed` and `rotation` with them."""

    def add_player(self, label: Player, name: str) -> int: ...

    def add_games(self, games: Sequence[DerivedGame], ids: Mapping[Player, int]) -> None: ...

    def replace_game(self, old: Any, new: DerivedGame, ids: Mapping[Player, int]) -> None:
        """`old` is one of its own games."""

    def set_text(self, number: int, text: str) -> None:
        """For lines that change nothing else of the game."""

    def remove_game(self, game: Any) -> None:
        """`game` is its own last one."""
