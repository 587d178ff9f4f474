"""One table's log, held in memory. `records.StoredLog` says what its methods do."""

import json
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime
from decimal import Decimal
from functools import cached_property
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple

from engine.events import Player, Players
from replays.reading.places import is_last
from replays.recording.scorekeeper import Scorekeeper
from replays.records import DerivedGame, Kind, NewEvent
from replays.store.phone_files import Mark

AUTHOR = "scorekeeper"
_log_ids = count(-1, -1)
"""Below the site's, in a process that has both."""


class Payment(NamedTuple):
    """Made at Settle up. The players are names."""

    payer: str
    payee: str
    amount: Decimal


@dataclass
class KeptGame:
    """Never changed, so that a write is taken back by putting the old one back."""

    log: "Evening"
    log_id: int
    number: int
    scores: Mapping[Player, tuple[int | None, Decimal, bool]]
    first_line: int
    text: str
    start: Any
    outcome: Any
    end: Any
    over: bool
    seats: str
    preset: str
    has_bomb: bool
    instant_win: bool
    void: bool

    @cached_property
    def result(self) -> tuple[int, str, str, bool]:
        return self.number, self.text, json.dumps(self.outcome), self.has_bomb

    @cached_property
    def order(self) -> Players:
        return tuple(self.seats.split())

    @cached_property
    def in_points(self) -> bool:
        return any(in_points for _place, _payout, in_points in self.scores.values())

    @cached_property
    def tallies(self) -> list[tuple[Player, str]]:
        """What it adds one to, for each player."""
        places = {player: place for player, (place, *_paid) in self.scores.items() if place}
        worst = max(places.values(), default=None)
        return [
            *((player, "games") for player in places),
            *((player, "firsts") for player, place in places.items() if place == 1),
            *((player, "lasts") for player, place in places.items() if is_last(place, worst)),
        ]


class Evening:
    closed = False
    merged = ""

    def __init__(
        self, *, id: str, title: str, date: date, currency: str, direction: str, clock: datetime
    ) -> None:
        self.id = id
        self.title = title
        self.date = date
        self.currency = currency
        self.direction = direction
        self.clock = clock
        """The phone's time, as of the request in hand."""
        self.key = id
        """What the app files it under. A shared copy has its own, and so hides no other."""
        self.read_only = False
        self.seq = 0
        self.head = secrets.token_hex(16)
        """Its hashes are not kept. They only name the game in hand, in `open_games`."""
        self.rotation = ""
        self.names: list[str] = []
        """Of P1, P2 and so on."""
        self.games: list[KeptGame] = []
        self.marks: list[Mark] = []
        self._log_id = next(_log_ids)
        self._played: dict[int, Players] | None = None
        self._set_events([])

    @property
    def address(self) -> str:
        return f"/sessions/{self.key}/"

    @property
    def keeper(self) -> Scorekeeper:
        return Scorekeeper(self, AUTHOR, self.currency)

    @property
    def payments(self) -> list[Payment]:
        """Those that stand."""
        return [Payment(*mark[:3]) for mark in self.marks if not mark.withdrawn]

    def pay(self, payer: str, payee: str, amount: Decimal) -> None:
        self.marks = [*self.marks, Mark(payer, payee, amount)]

    def withdraw(self, index: int) -> None:
        """`index` is its place among `payments`."""
        marks = self.marks[:]
        place = [n for n, mark in enumerate(marks) if not mark.withdrawn][index]
        marks[place] = marks[place]._replace(withdrawn=True)
        self.marks = marks

    def players(self) -> list[tuple[Player, str, int]]:
        return [(f"P{n}", name, n) for n, name in enumerate(self.names, 1)]

    def last_game(self) -> KeptGame:
        return self.games[-1]

    def game(self, number: int) -> KeptGame | None:
        return self.games[number - 1] if 1 <= number <= len(self.games) else None

    def games_between(self, first: int = 1, last: int | None = None) -> list[KeptGame]:
        return self.games[max(first - 1, 0) : last]

    def results(self, first: int, last: int) -> list[tuple[int, str, str, bool]]:
        return [game.result for game in self.games_between(first, last) if game.over]

    def seats_played(self) -> dict[int, Players]:
        if self._played is None:
            counted = (game for game in self.games if game.over and not game.void)
            self._played = {game.number: game.order for game in counted}
        return self._played

    def totals(
        self,
        *,
        until: int | None = None,
        players: Collection[Player] | None = None,
        only_points: bool = False,
    ) -> dict[Player, Decimal]:
        sums: dict[Player, Decimal] = defaultdict(Decimal)
        for game in self.games[:until]:
            if game.in_points or not only_points:
                for player, (_place, payout, _points) in game.scores.items():
                    sums[player] += payout
        return {player: sums[player] for player in sums if players is None or player in players}

    def has_money(self) -> bool:
        return any(game.scores and not game.in_points for game in self.games)

    def find_events(
        self,
        *,
        first_game: int | None = None,
        last_game: int | None = None,
        after: int | None = None,
        until: int | None = None,
        kinds: Collection[str] | None = None,
        batch: int | None = None,
    ) -> list[NewEvent]:
        games = range(first_game or 1, (len(self._by_game) if last_game is None else last_game) + 1)
        if kinds is not None and Kind.LINE not in kinds:
            candidates = self.amendments
        elif first_game is None:
            candidates = self.events[after:until]
        else:
            own = (event for number in games for event in self.events_of(number))
            candidates = sorted(own, key=attrgetter("seq"))
        return [
            event
            for event in candidates
            if event.game in games
            and (after or 0) < event.seq <= (self.seq if until is None else until)
            and (kinds is None or event.kind in kinds)
            and batch in (None, event.batch)
        ]

    def events_of(self, game: int) -> Sequence[NewEvent]:
        return self._by_game.get(game, ())

    def event_with_key(self, key: str) -> NewEvent | None:
        return self.keys.get(key)

    def now(self) -> datetime:
        return self.clock

    @contextmanager
    def lock(self) -> Iterator["Evening"]:
        before = self.seq, self.head, self.rotation, self.names[:], self.games[:], self.marks
        try:
            yield self
        except BaseException:
            self.seq, self.head, self.rotation, self.names, self.games, self.marks = before
            self._played = None
            if len(self.events) > self.seq:
                self._set_events(self.events[: self.seq])
            raise

    def add_events(self, events: Sequence[NewEvent]) -> None:
        self.events += events
        for event in events:
            self._by_game.setdefault(event.game, []).append(event)
            if event.kind != Kind.LINE:
                self.amendments.append(event)
            if event.key is not None:
                self.keys[event.key] = event

    def add_player(self, label: Player, name: str) -> int:
        self.names.append(name)
        return len(self.names)

    def add_games(self, games: Sequence[DerivedGame], ids: Mapping[Player, int]) -> None:
        self.games += map(self._kept, games)
        self._played = None

    def replace_game(self, old: KeptGame, new: DerivedGame, ids: Mapping[Player, int]) -> None:
        self.games[old.number - 1] = self._kept(new)
        self._played = None

    def set_text(self, number: int, text: str) -> None:
        self.games[number - 1] = replace(self.games[number - 1], text=text)

    def remove_game(self, game: KeptGame) -> None:
        self.games.pop()
        self._played = None

    def _kept(self, game: DerivedGame) -> KeptGame:
        return KeptGame(self, self._log_id, game.number, game.scores, **game.fields)

    def _set_events(self, events: list[NewEvent]) -> None:
        self.events: list[NewEvent] = []
        self.amendments: list[NewEvent] = []
        """The events that are not lines, which are few."""
        self.keys: dict[str, NewEvent] = {}
        self._by_game: dict[int, list[NewEvent]] = {}
        self.add_events(events)
