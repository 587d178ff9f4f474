"""Who sits where in a session's next game. Plain values only: no Django."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from operator import eq
from typing import NamedTuple, TypeAlias

from engine.events import Player, Players

MAX_EVERY = 50
MAX_WAITING = 20

Played: TypeAlias = Mapping[int, Players]
"""The seats of each finished game that is not void, by its number, oldest first."""


class Style(StrEnum):
    FIXED = "fixed"
    ORDERS = "orders"
    LOSER_LEAVES = "loser_leaves"
    QUEUE = "queue"

    @property
    def has_queue(self) -> bool:
        return self in (Style.LOSER_LEAVES, Style.QUEUE)


class QueueChange(NamedTuple):
    player: Player
    joins: bool
    after_game: int

    def __str__(self) -> str:
        return f"{self.player}{'+' if self.joins else '-'}{self.after_game}"


_QUEUE_CHANGE = re.compile(r"(\w+)([+-])(\d+)")


@dataclass(frozen=True)
class Rotation:
    style: Style = Style.FIXED
    every: int = 1
    """Games between two changes. A loser leaves after each game, whatever this says."""
    since: int = 1
    """The first game that counts."""
    players: Players = ()
    """Those seated when it was chosen, and then those waiting, first in line first."""
    changes: tuple[QueueChange, ...] = ()
    """Who has joined or left the queue since, oldest first."""

    @classmethod
    def parse(cls, text: str) -> "Rotation":
        if not text:
            return cls()
        style, every, since, *words = text.split()
        found = [_QUEUE_CHANGE.fullmatch(word) for word in words]
        changes = tuple(QueueChange(m[1], m[2] == "+", int(m[3])) for m in found if m)
        players = tuple(words[: len(words) - len(changes)])
        return cls(Style(style), int(every), int(since), players, changes)

    def __str__(self) -> str:
        if self.style is Style.FIXED:
            return ""
        return " ".join(
            map(str, [self.style, self.every, self.since, *self.players, *self.changes])
        )

    def changed(self, *changes: QueueChange) -> "Rotation":
        """The count of games runs on, and a move that is due stays due."""
        players = {change.player for change in changes}
        earlier = (change for change in self.changes if change.player not in players)
        return replace(self, changes=(*earlier, *changes))

    @property
    def present(self) -> Players:
        """Seated or waiting."""
        there = dict.fromkeys(self.players, True) | {c.player: c.joins for c in self.changes}
        return tuple(player for player in there if there[player])

    def next_seats(self, seats: Players, played: Played, loser: Player) -> Players:
        """`loser` came last in the last game played."""
        due = 1 if self.style is Style.LOSER_LEAVES else self.every
        if self.style is Style.FIXED or self._counted(played)[-due:] != [seats] * due:
            return seats
        if self.style is Style.ORDERS:
            return self._next_order(seats)
        if not (waiting := self.waiting(seats, played)):
            return seats
        leaver = loser if self.style is Style.LOSER_LEAVES else _longest_seated(seats, played)
        return tuple(waiting[0] if player == leaver else player for player in seats)

    def waiting(self, seats: Players, played: Played) -> Players:
        """Whoever has waited longest comes first."""
        if not self.style.has_queue:
            return ()
        # Each has waited since a game, and those who joined after it stand behind its players.
        since = dict.fromkeys(self.players, (0, 0))
        for number, seated in played.items():
            if number >= self.since:
                since.update(dict.fromkeys(seated, (number, 0)))
        for turn, (player, joins, after_game) in enumerate(self.changes, 1):
            if since.get(player, (0, 0)) > (after_game, 0):
                continue
            since.pop(player, None)
            if joins:
                since[player] = (after_game, turn)
        return tuple(p for p in sorted(since, key=since.__getitem__) if p not in seats)

    def _counted(self, played: Played) -> list[Players]:
        return [seats for number, seats in played.items() if number >= self.since]

    def _next_order(self, seats: Players) -> Players:
        cycle = orders(self.players if set(self.players) == set(seats) else tuple(sorted(seats)))
        now = next((n for n, order in enumerate(cycle) if seats in _turnings(order)), -1)
        # Only who follows whom matters, so as many as can keep their chairs.
        choices = _turnings(cycle[(now + 1) % len(cycle)])
        return max(choices, key=lambda order: sum(map(eq, order, seats)))


def queue_changes(before: Players, after: Players, after_game: int) -> list[QueueChange]:
    """Whoever `after` has out of their old order joins at the back."""
    in_line: Iterable[Player] = iter(before)
    kept = len(list(takewhile(lambda player: player in in_line, after)))
    gone = [QueueChange(player, False, after_game) for player in before if player not in after]
    return gone + [QueueChange(player, True, after_game) for player in after[kept:]]


def orders(players: Players) -> list[Players]:
    """Orders of play, from this one on, in which everybody follows everybody equally often.

    This is Walecki's construction: one player stays put, and a zigzag through the others is
    turned a step at a time. An even table needs each order backwards as well.
    """
    hub, *others = players
    size = len(others)
    zigzag = [(n + 1) // 2 * (1 if n % 2 else -1) % size for n in range(size)]
    at = dict(zip(zigzag, others, strict=True))
    cycle: list[Players] = []
    for turn in range(size):
        order = [at[(place + turn) % size] for place in zigzag]
        cycle += [(hub, *order), (hub, *reversed(order))]
    return list(dict.fromkeys(cycle))


def _longest_seated(seats: Players, played: Played) -> Player:
    def games_in_a_row(player: Player) -> int:
        return len(list(takewhile(lambda seated: player in seated, latest_first)))

    latest_first = list(played.values())[::-1]
    return max(seats, key=games_in_a_row)


def _turnings(order: Players) -> list[Players]:
    return [order[start:] + order[:start] for start in range(len(order))]
