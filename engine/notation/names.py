"""Players' names: how they are written, and whom a written name means."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final

from engine.events import Event, Player, Players, Seats, renamed
from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME
from engine.notation.text import QUOTED, QUOTES, clean, excerpt, quote, unquote
from engine.spelling import bare, folded, nearest, tone_folded

_PLAIN: Final = re.compile(rf"[^,;:#\[\](){QUOTES}]*")
_KEYWORD: Final = re.compile(r"(game|seats|result|scores|frozen|void|as played)\b", re.IGNORECASE)


def tidy_name(name: str) -> str:
    name = " ".join(clean(name).split())
    if not name:
        raise Refusal(Fault.EMPTY_NAME)
    if len(name) > MAX_NAME:
        raise Refusal(Fault.NAME_TOO_LONG, limit=MAX_NAME)
    return name


@lru_cache(maxsize=1024)
def read_name(text: str) -> str:
    text = text.strip()
    if re.fullmatch(QUOTED, text):
        return tidy_name(unquote(text))
    if not _PLAIN.fullmatch(text):
        raise Refusal(Fault.BAD_NAME, text=excerpt(text))
    return tidy_name(text)


def write_name(name: str) -> str:
    return name if _PLAIN.fullmatch(name) and not _KEYWORD.match(name) else quote(name)


class Roster:
    """Everyone who has been seated in a log. In a file, a player is known by their name."""

    def __init__(self, names: Mapping[Player, str] | None = None) -> None:
        self.names = dict(names or {})
        self._players = {folded(name): player for player, name in self.names.items()}
        self._by_tones = self._first_of_each_name()
        self._tables: Iterable[Players] = ()
        self._seated_apart: set[str] = set()

    def name(self, player: Player) -> str:
        return self.names[player]

    def expect(self, tables: Iterable[Players]) -> None:
        """A file that seats Hòa beside Hoà, in any of its games, means two players throughout.

        `tables` has the names of its `Seats` lines, and is read only if both spellings turn up.
        """
        self._tables = iter(tables)

    def identify(self, event: Event, seated: Players) -> Event:
        """The event with players in place of written names. `Seats` may bring newcomers."""
        if not isinstance(event, Seats):
            return renamed(event, lambda name: self.find(name, seated))
        enrolled, players = len(self.names), tuple(map(self.enrol, event.players))
        for name, player in zip(event.players, players, strict=True):
            if players.count(player) > 1:
                self.forget_since(enrolled)
                raise Refusal(Fault.SEATED_TWICE, text=name)
        return Seats(players)

    def enrol(self, name: str) -> Player:
        if (player := self.known(name)) is None:
            player = self._players[folded(name)] = self._newcomer(name)
            self.names[player] = name
            self._by_tones.setdefault(tone_folded(name), player)
        return player

    def known(self, name: str) -> Player | None:
        """Whoever has this name, wherever its tone marks stand."""
        if player := self._players.get(folded(name)):
            return player
        twin = self._by_tones.get(tone_folded(name))
        return None if twin is None or self._are_two(name, self.names[twin]) else twin

    def forget_since(self, count: int) -> None:
        """Drops whoever was enrolled after the first `count`, by a line that was then refused."""
        while len(self.names) > count:
            del self._players[folded(self.names.popitem()[1])]
            self._by_tones = self._first_of_each_name()

    def find(self, written: str, seated: Players) -> Player:
        if (player := self.known(written)) and player in seated:
            return player
        if not seated:
            raise Refusal(Fault.NOBODY_SEATED)
        fits = tuple(player for player in seated if bare(self.names[player]) == folded(written))
        if len(fits) > 1:
            raise Refusal(Fault.AMBIGUOUS_NAME, text=written, players=fits)
        if not fits:
            suggestion = nearest(written, map(self.name, seated))
            raise Refusal(Fault.NOT_SEATED, text=written, players=seated, suggestion=suggestion)
        return fits[0]

    def _newcomer(self, name: str) -> Player:
        return name

    def _first_of_each_name(self) -> dict[str, Player]:
        return {tone_folded(name): player for player, name in reversed(self.names.items())}

    def _are_two(self, name: str, twin: str) -> bool:
        """Whether two spellings of one name are known to be two people."""
        for table in self._tables:
            names = set(map(folded, table))
            alike = list(map(tone_folded, names))
            self._seated_apart.update(n for n in names if alike.count(tone_folded(n)) > 1)
        return {folded(name), folded(twin)} <= self._seated_apart
