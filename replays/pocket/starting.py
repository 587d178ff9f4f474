"""A new evening, from the start form."""

import re
from collections.abc import Sequence

from engine.notation.text import clean, excerpt
from replays.errors import Declined, in_words
from replays.language import gettext as _
from replays.pocket.evening import Evening
from replays.pocket.messages import Request, last_values
from replays.pocket.opening import CURRENCY_CODE
from replays.recording import table
from replays.rotation.next_game import Choice
from replays.rotation.styles import MAX_EVERY, Style

IDENTITY = re.compile(r"[A-Za-z0-9_-]{1,64}")
_LONGEST_NAME = 120


def start_evening(request: Request) -> Evening:
    """The form has its `players` clockwise."""
    posted = last_values(request.posted)
    identity, currency = posted.get("id", ""), posted.get("currency", "")
    direction = posted.get("direction") or table.CLOCKWISE
    _check(identity, IDENTITY.fullmatch(identity))
    _check(currency, not currency or CURRENCY_CODE.fullmatch(currency))
    _check(direction, direction in (table.CLOCKWISE, table.ANTICLOCKWISE))
    with in_words():
        name = clean(posted.get("name", ""))
    _check(name, len(name) <= _LONGEST_NAME)
    players = table.going(direction, request.posted.get("players", []))
    rules, stake = posted.get("rules") or "classic", posted.get("stake") or "1"
    setting = table.read_setting(players, rules, stake, currency)
    evening = Evening(
        id=identity,
        title=name or table.unnamed_title(),
        date=request.now.date(),
        currency=currency,
        direction=direction,
        clock=request.now,
    )
    with evening.keeper.writing() as writer:
        table.open_table(
            writer,
            setting,
            name=name,
            day=evening.date,
            direction=direction,
            rotation=read_rotation(
                posted.get("rotation", ""),
                posted.get("every", ""),
                request.posted.get("waiting", []),
            ),
            draw_dealer=posted.get("draw_dealer", "").lower() not in ("", "0", "false"),
        )
    return evening


def read_rotation(named: str, every: str, waiting: Sequence[str] = ()) -> Choice:
    named, every = named or Style.FIXED, every or "1"
    _check(named, named in tuple(Style))
    if every not in map(str, range(1, MAX_EVERY + 1)):
        message = _("Seats can change after 1 to %(limit)d games.") % {"limit": MAX_EVERY}
        raise Declined("bad_rotation", message)
    style = Style(named)
    # The form shows the list only beside a style that has a queue.
    return Choice(style, int(every), tuple(waiting) if style.has_queue else ())


def _check(text: str, is_good: object) -> None:
    if not is_good:
        message = _("A table cannot be started with “%(text)s”.") % {"text": excerpt(text)}
        raise Declined("syntax", message)
