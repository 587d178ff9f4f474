"""What a tap on the Correct page asks for. A tap is a word and some numbers, such as `chop 4`."""

import re
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from engine import events
from engine.events import Line
from tournaments.corrections import game_panels, line_panels, rewriting
from tournaments.corrections.draft import Draft, Fields
from tournaments.corrections.named_extras import noted_at
from tournaments.corrections.panel import Panel

PANELS: Final[dict[str, type[Panel]]] = {
    "chop": line_panels.Chop,
    "leftovers": line_panels.Leftovers,
    "frozen": line_panels.Frozen,
    "payment": line_panels.SidePayment,
    "penalty": line_panels.Penalty,
    "void": line_panels.Void,
    "play": line_panels.Move,
    "missed": line_panels.MissedMove,
    "claim": line_panels.InstantWin,
    "dealer": line_panels.Dealer,
    "hand": line_panels.Hand,
    "gift": line_panels.Gift,
    "trade": line_panels.Trade,
    "shown": line_panels.CardsShown,
    "line": line_panels.LinePanel,
    "extra": game_panels.NamedExtra,
    "noted": game_panels.NotedExtra,
    "winner": game_panels.Winner,
    "count": game_panels.Count,
    "numbers": game_panels.Numbers,
    "exchange": game_panels.Exchange,
    "players": game_panels.Players,
    "rules": game_panels.RulesAndStake,
    "type": game_panels.Typing,
}
_FOR_A_LINE: Final = {events.Play: "play", events.Pass: "play"} | {
    panel.kind: word
    for word, panel in PANELS.items()
    if issubclass(panel, line_panels.LinePanel) and panel.kind
}


class Tapped(NamedTuple):
    fields: Fields
    panel: Panel | None = None
    """The one to show."""
    name: str = ""
    """The tap that opens it."""


def to_change(line: Line, at: int) -> str:
    return f"{_FOR_A_LINE.get(type(line.event), 'line')} {at}"


def tapped(draft: Draft, sent: Mapping[str, Any]) -> Tapped | None:
    """None if nothing was tapped that changes the draft or opens a panel."""
    if tap := sent.get("tap"):
        if panel := _panel(draft, tap):
            return Tapped({}, panel, tap)
        return Tapped(_at_once(draft, tap))
    name = sent.get("panel", "")
    if (panel := _panel(draft, name, sent)) is None:
        return None
    if removal := panel.removals().get(sent.get("removal", "")):
        return Tapped(removal[1])
    return Tapped(panel.answer()) if panel.is_valid() else Tapped({}, panel, name)


def _at_once(draft: Draft, tap: str) -> Fields:
    """Any other word, such as `cancel`, changes nothing."""
    seats = draft.seats
    match _read(tap):
        case "swap", [one, other] if max(one, other) < len(seats):
            return draft.written(rewriting.places_exchanged(draft.lines, seats[one], seats[other]))
        case "onward", [onward]:
            return {"onward": bool(onward)}
    return {}


def _panel(draft: Draft, tap: str, sent: Mapping[str, Any] | None = None) -> Panel | None:
    word, numbers = _read(tap)
    at = numbers[0] if numbers else None
    if (kind := PANELS.get(word)) is None:
        return None
    if issubclass(kind, line_panels.LinePanel):
        if at is None and word == "line":
            return None
        if at is not None and not _fits(draft, word, at):
            return None
    elif kind is game_panels.NotedExtra:
        if at is None or not noted_at(draft, at):
            return None
    elif kind is game_panels.NamedExtra and not (at is not None and at < len(draft.rules.extras)):
        return None
    return kind(sent, draft=draft, at=at)


def _fits(draft: Draft, word: str, at: int) -> bool:
    return at < len(draft.lines) and (
        word == "missed" or to_change(draft.lines[at], at) == f"{word} {at}"
    )


def _read(tap: str) -> tuple[str, list[int]]:
    return tap.partition(" ")[0], [int(n) for n in re.findall("[0-9]{1,6}", tap)]
