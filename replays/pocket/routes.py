"""The addresses below an evening's own, which are those of a session on the site."""

import re
from collections.abc import Callable

from replays.errors import Declined
from replays.language import gettext as _
from replays.pocket import correcting, pages, players, reading, recording, seats, settling
from replays.pocket.evening import Evening
from replays.pocket.messages import NOT_FOUND, Answer, Request, refusal

_GAME = r"games/([0-9]{1,9})/"
_GET, _POST, _BOTH = ("GET",), ("POST",), ("GET", "POST")
_ROUTES: list[tuple[str, tuple[str, ...], Callable[..., Answer]]] = [
    ("record/taps/", _POST, recording.taps),
    ("record/state/", _GET, recording.state),
    ("", _GET, pages.evening_page),
    ("audit/", _GET, pages.audit),
    (_GAME + "audit/", _GET, pages.audit),
    ("settle/", _BOTH, settling.settle_up),
    ("seats/", _BOTH, seats.move),
    ("table/", _BOTH, seats.table),
    ("rename/", _POST, players.rename),
    (r"log\.tln", _GET, reading.export),
    ("link/", _GET, reading.link),
    ("card/", _GET, reading.card),
    (_GAME + "positions/", _GET, reading.game_positions),
    (_GAME + "correct/", _BOTH, correcting.correct),
]
"""Each is called with the request, the evening and any game's number."""


def answer(request: Request, evening: Evening, path: str) -> Answer:
    for pattern, methods, view in _ROUTES:
        if found := re.fullmatch(pattern, path):
            if evening.read_only and "POST" in methods:
                message = _("This evening was shared with you, and cannot be changed here.")
                return refusal(Declined("read_only", message), 403)
            if request.method not in methods:
                return Answer(405)
            return view(request, evening, *map(int, found.groups()))
    return NOT_FOUND
