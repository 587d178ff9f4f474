"""A game in progress as the people around the table may see it."""

from dataclasses import replace

from engine import events
from engine.cards import UNSEEN, Cards
from engine.events import Gives, Holds, Line, Pass, Play, Trades
from engine.messages.remarks import gettext_noop as _
from engine.rules.extras import Extras

WITHHELD = _("hidden until the game is over")
"""The comment that is left of a hidden line. Whatever shows it translates it."""
_NO_REASON = "…"


def face_down(line: Line, extras: Extras = ()) -> Line:
    """Without hands, the faces of swapped cards, or comments and reasons, which may name either.

    A line never disappears, so line numbers are the same for everybody. The names of the
    rules' own `extras` are no secret.
    """
    match event := line.event:
        case None | Holds():
            return Line(None, WITHHELD)
        case Gives():
            return Line(replace(event, cards=_backs(event.cards)))
        case Trades():
            return Line(replace(event, cards=_backs(event.cards), taken=_backs(event.taken)))
        case Play() | Pass() | events.Chops() | events.Stuck() if event.ruling is not None:
            return Line(replace(event, ruling=_NO_REASON))
        case events.Pays() if any(extra.name == event.reason for extra in extras):
            return Line(event)
        case events.Penalty() | events.Pays() | events.Void() | events.AsPlayed():
            return Line(replace(event, reason=_NO_REASON))
    return Line(event)


def taken_back(line: Line, extras: Extras = ()) -> Line:
    """A line that was undone or corrected away. Its cards may be in a hand again.

    Even their number would tell of a pair or a bomb, so nothing is left of such a line.
    """
    if isinstance(line.event, Play | events.Claims | events.Left | events.Chops | events.Stuck):
        return Line(None, WITHHELD)
    return face_down(line, extras)


def _backs(cards: Cards) -> Cards:
    return (UNSEEN,) * len(cards)
