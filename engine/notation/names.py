"""Players' names: how they are written, and whom a written name means."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from engine.events import Event, Player, Players, Seats, renamed
from engine.messages.refusals import Fault, Refusal
from engine.notation.limits import MAX_NAME
from engine.notation.text import QUOTED, QUOTES, clean, excerpt, quote, unquote
from engine.spelling import bare, folded, nearest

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

    def name(self, player: Player) -> str:
        return self.names[player]

    def identify(self, event: Event, seated: Players) -> Event:
        """The event with players in place of written names. `Seats` may bring newcomers."""
        if not isinstance(event, Seats):
            return renamed(event, lambda name: self.find(name, seated))
        spellings = [folded(name) for name in event.players]
        for name, spelling in zip(event.players, spellings, strict=True):
            if spellings.count(spelling) > 1:
                raise Refusal(Fault.SEATED_TWICE, text=name)
        return Seats(tuple(map(self.enrol, event.players)))

    def enrol(self, name: str) -> Player:
        if folded(name) not in self._players:
            player = self._players[folded(name)] = self._newcomer(name)
            self.names[player] = name
        return self._players[folded(name)]

    def forget_since(self, count: int) -> None:
        """Drops whoever was enrolled after the first `count`, by a line that was then refused."""
        while len(self.names) > count:
            del self._players[folded(self.names.popitem()[1])]

    def find(self, written: str, seated: Players) -> Player:
        spelling = folded(written)
        if (player := self._players.get(spelling)) and player in seated:
            return player
        if not seated:
            raise Refusal(Fault.NOBODY_SEATED)
        fits = tuple(player for player in seated if bare(self.names[player]) == spelling)
        if len(fits) > 1:
            raise Refusal(Fault.AMBIGUOUS_NAME, text=written, players=fits)
        if not fits:
            suggestion = nearest(written, map(self.name, seated))
            raise Refusal(Fault.NOT_SEATED, text=written, players=seated, suggestion=suggestion)
        return fits[0]

    def _newcomer(self, name: str) -> Player:
        return name
