"""What a tap on the Correct page asks for. A tap is a word and some numbers, such as `chop 4`."""

import re
from typing import Final, NamedTuple

from engine.events import Line
from replays.correcting import rewriting
from replays.correcting.corrector import Corrector
from replays.correcting.draft import Draft
from replays.correcting.form import Fields
from replays.correcting.panel import Panel
from replays.correcting.panels import cards, ending, extras, money, notation, rules, seats
from replays.correcting.panels.line import LinePanel, OtherLine
from replays.correcting.questions import Posted, last

PANELS: Final[dict[str, type[Panel]]] = {
    "chop": money.Chop,
    "leftovers": money.Leftovers,
    "frozen": money.Frozen,
    "payment": money.SidePayment,
    "penalty": money.Penalty,
    "void": money.Void,
    "play": cards.Move,
    "missed": cards.MissedMove,
    "out": cards.WentOut,
    "claim": cards.InstantWin,
    "dealer": cards.Dealer,
    "hand": cards.Hand,
    "gift": cards.Gift,
    "trade": cards.Trade,
    "shown": cards.CardsShown,
    "line": OtherLine,
    "extra": extras.NewExtra,
    "noted": extras.NotedExtra,
    "winner": ending.Winner,
    "count": ending.Count,
    "numbers": ending.Numbers,
    "exchange": seats.Exchange,
    "players": seats.Players,
    "rules": rules.RulesAndStake,
    "type": notation.Typing,
}
_FOR_A_LINE: Final = {
    kind: word
    for word, panel in PANELS.items()
    if issubclass(panel, LinePanel)
    for kind in panel.kinds
}


class Tapped(NamedTuple):
    fields: Fields
    panel: Panel | None = None
    """The one to show."""
    name: str = ""
    """The tap that opens it."""


def to_change(line: Line, at: int) -> str:
    return f"{_FOR_A_LINE.get(type(line.event), 'line')} {at}"


def tapped(draft: Draft, corrector: Corrector, posted: Posted) -> Tapped | None:
    """None if nothing was tapped that changes the draft or opens a panel."""
    if tap := last(posted.get("tap")):
        if panel := _panel(draft, corrector, tap):
            return Tapped({}, panel, tap)
        return Tapped(_at_once(draft, tap))
    name = last(posted.get("panel"))
    if (panel := _panel(draft, corrector, name, posted)) is None:
        return None
    if removal := panel.removals().get(last(posted.get("removal"))):
        return Tapped(removal[1])
    fields = panel.answered()
    return Tapped({}, panel, name) if fields is None else Tapped(fields)


def _at_once(draft: Draft, tap: str) -> Fields:
    """Any other word, such as `cancel`, changes nothing."""
    seated = draft.seats
    match _read(tap):
        case "swap", [one, other] if max(one, other) < len(seated):
            lines = rewriting.places_exchanged(draft.lines, seated[one], seated[other])
            return draft.written(lines)
        case "onward", [onward]:
            return {"onward": bool(onward)}
    return {}


def _panel(
    draft: Draft, corrector: Corrector, tap: str, posted: Posted | None = None
) -> Panel | None:
    word, numbers = _read(tap)
    kind, at = PANELS.get(word), numbers[0] if numbers else None
    return kind(draft, corrector, at, posted) if kind and kind.fits(draft, at) else None


def _read(tap: str) -> tuple[str, list[int]]:
    return tap.partition(" ")[0], [int(n) for n in re.findall("[0-9]{1,6}", tap)]
