"""What can happen at a table. Each event is one line of the notation."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from engine.cards import Cards
from engine.rules.valuables import Valuables

Player: TypeAlias = str
Players: TypeAlias = tuple[Player, ...]

ABSENT: Final[Player] = ""
"""In a result of the game before, somebody who is not seated in this one."""


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    value: str


@dataclass(frozen=True, slots=True)
class NewGame:
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Seats:
    players: Players


@dataclass(frozen=True, slots=True)
class Deals:
    player: Player


@dataclass(frozen=True, slots=True)
class Holds:
    player: Player
    cards: Cards


@dataclass(frozen=True, slots=True)
class Gives:
    player: Player
    cards: Cards
    other: Player


@dataclass(frozen=True, slots=True)
class Trades:
    player: Player
    cards: Cards
    taken: Cards
    other: Player


@dataclass(frozen=True, slots=True)
class Claims:
    player: Player
    cards: Cards
    """Empty when the win was noted without its cards."""


@dataclass(frozen=True, slots=True)
class Play:
    player: Player
    cards: Cards
    mark: Literal["stacks", "bombs"] | None = None
    ruling: str | None = None
    """The reason that this play stands although it broke a rule."""


@dataclass(frozen=True, slots=True)
class Pass:
    player: Player
    ruling: str | None = None


@dataclass(frozen=True, slots=True)
class Out:
    """The player has gone out, although the record still gives them cards."""

    player: Player


@dataclass(frozen=True, slots=True)
class Left:
    player: Player
    cards: Cards


@dataclass(frozen=True, slots=True)
class Result:
    players: Players
    cards_left: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Scores:
    """Closes a game by its amounts, in stakes."""

    players: Players
    amounts: tuple[Decimal, ...]


@dataclass(frozen=True, slots=True)
class Pays:
    """A side payment, for a house rule that the engine does not know."""

    player: Player
    other: Player
    stakes: Decimal
    reason: str


@dataclass(frozen=True, slots=True)
class Chops:
    player: Player
    other: Player
    valuables: Valuables
    ruling: str | None = None
    """The reason that it stands although the pack has too few cards for it."""


@dataclass(frozen=True, slots=True)
class Stuck:
    player: Player
    valuables: Valuables
    ruling: str | None = None


@dataclass(frozen=True, slots=True)
class Frozen:
    players: Players


@dataclass(frozen=True, slots=True)
class Penalty:
    player: Player
    stakes: int
    reason: str


@dataclass(frozen=True, slots=True)
class Void:
    reason: str


@dataclass(frozen=True, slots=True)
class AsPlayed:
    """The game's lead and swaps stand, on whatever result they were played."""

    reason: str


@dataclass(frozen=True, slots=True)
class PlayedAfter:
    """The result of the game before as the table knew it, which judges the lines that follow."""

    players: Players
    """Best to worst. Empty if this was a first game."""
    instant_win: bool = False
    rules: str | None = None
    """The rules that the deal went by, if the game's own have been corrected since."""


Extra: TypeAlias = Chops | Stuck | Frozen
Action: TypeAlias = (
    Deals
    | Holds
    | Gives
    | Trades
    | Claims
    | Play
    | Pass
    | Out
    | Left
    | Result
    | Scores
    | Pays
    | Extra
    | Penalty
    | Void
    | AsPlayed
    | PlayedAfter
)
Event: TypeAlias = Tag | NewGame | Seats | Action


class Line(NamedTuple):
    event: Event | None
    comment: str | None = None


def renamed(event: Event, rename: Callable[[Player], Player]) -> Event:
    """The same event, with every player in it put through `rename`."""
    changes: dict[str, Any] = {}
    for field in ("player", "other"):
        if (player := getattr(event, field, None)) and (name := rename(player)) != player:
            changes[field] = name
    if isinstance(event, Seats | Result | Scores | Frozen):
        changes["players"] = tuple(map(rename, event.players))
    elif isinstance(event, PlayedAfter):
        changes["players"] = tuple(ABSENT if p == ABSENT else rename(p) for p in event.players)
    return replace(event, **changes) if changes else event
