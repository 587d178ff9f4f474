"""Recording a phone's tap, which may have waited while others wrote in the log."""

import re

from django.utils.translation import gettext as _

from engine.notation.names import read_name
from engine.notation.text import QUOTED, clean
from engine.spelling import folded
from replays.errors import Behind, Declined, in_words
from replays.reading.history import recorded_since
from replays.recorder.meanwhile import is_in_the_way
from replays.recorder.taps import Tap, check_in_hand
from replays.rotation.moving import Place
from replays.store.chain import Sent
from tournaments.accounts.access import Visit
from tournaments.sessions.recording import record_tap
from tournaments.sessions.seats import move_player
from tournaments.sessions.setup import locked_table

_LATECOMER = re.compile(rf"latecomer\s+({QUOTED})\s+for\s+(.+)", re.IGNORECASE)
"""Who arrived while the phone had no network, and whose seat they took."""


def send_tap(visit: Visit, tap: Tap, sent: Sent) -> list[str]:
    """Returns what others have recorded meanwhile, which was not in the tap's way."""
    session = visit.session
    try:
        _record(visit, tap, sent)
        return []
    except Behind:
        session.refresh_from_db()
        if is_in_the_way(session.log, tap, sent.seq):
            raise
    news = recorded_since(session.log, sent.seq)
    _record(visit, tap, sent._replace(seq=session.log.seq))
    return news


def _record(visit: Visit, tap: Tap, sent: Sent) -> None:
    with in_words():
        latecomer = _LATECOMER.fullmatch(clean(tap.text))
        names = latecomer and (read_name(latecomer[1]), read_name(latecomer[2]))
    if names:
        _seat_latecomer(visit, *names, game=tap.game, seen=sent.seq)
    else:
        session, author = visit.session, visit.author
        record_tap(
            session=session, tap=tap, author=author, by_official=visit.may_referee, sent=sent
        )


def _seat_latecomer(visit: Visit, player: str, other: str, *, game: int | None, seen: int) -> None:
    with locked_table(visit.session) as now:
        if not visit.may_seat:
            raise Declined(
                "forbidden", _("Only an organiser can change the seats, rules or stake.")
            )
        if seen != visit.session.log.seq:
            raise Behind(visit.session.log.seq)
        if folded(player) in map(folded, now.players):
            # Sent twice, or seated by somebody else meanwhile.
            if other not in now.players:
                return
            raise Declined("invalid_move", _("%(player)s has a seat already.") % {"player": player})
        if game and not now.under_way:
            check_in_hand(game, now.number)
        move_player(
            session=visit.session,
            player=player,
            to=Place.SEAT,
            other=other,
            seen=now.players,
            author=visit.author,
            by_official=visit.may_referee,
        )
