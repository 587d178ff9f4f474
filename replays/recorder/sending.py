"""Recording a tap, which may have waited on its phone while others wrote in the log."""

import re

from engine.notation.names import read_name
from engine.notation.text import QUOTED, clean
from engine.spelling import folded
from replays.errors import Behind, Declined, in_words
from replays.language import gettext as _
from replays.reading.history import recorded_since
from replays.recorder.meanwhile import is_in_the_way
from replays.recorder.mend_taps import is_mend
from replays.recorder.taps import Tap, check_in_hand, write_tap
from replays.recording import writing
from replays.recording.dealer import before_the_deal
from replays.recording.queue import count_undone_game
from replays.recording.scorekeeper import Scorekeeper
from replays.recording.seats import move_player
from replays.recording.table import locked_table
from replays.rotation.moving import Place
from replays.store.chain import Sent, appending

_SETS_THE_TABLE = re.compile(r"\s*(\[\s*(rules|stake)|seats)\s", re.IGNORECASE)
_LATECOMER = re.compile(rf"latecomer\s+({QUOTED})\s+for\s+(.+)", re.IGNORECASE)
"""Who arrived while the phone had no network, and whose seat they took."""


def send_tap(keeper: Scorekeeper, tap: Tap, sent: Sent) -> list[str]:
    """Returns what others have recorded meanwhile, which was not in the tap's way."""
    try:
        _record(keeper, tap, sent)
        return []
    except Behind:
        keeper.catch_up()
        if is_in_the_way(keeper.log, tap, sent.seq):
            raise
    news = recorded_since(keeper.log, sent.seq)
    _record(keeper, tap, sent._replace(seq=keeper.log.seq))
    return news


def record_tap(keeper: Scorekeeper, tap: Tap, sent: Sent | None = None) -> None:
    if tap.is_undo:
        undo_last(keeper, sent=sent)
    elif keeper.by_official and _SETS_THE_TABLE.match(tap.text):
        _record_before_the_deal(keeper, tap, sent)
    elif keeper.log.rotation and is_mend(tap.text):
        # Like an undo, it may reopen a game that the rotation has counted.
        with keeper.changing():
            _write(keeper, tap, sent)
            count_undone_game(log=keeper.log, author=keeper.author)
    else:
        _write(keeper, tap, sent)


def _write(keeper: Scorekeeper, tap: Tap, sent: Sent | None) -> None:
    with keeper.writing(sent, by_official=keeper.by_official) as writer:
        write_tap(writer, tap, by_official=keeper.by_official)


def undo_last(keeper: Scorekeeper, *, reason: str = "", sent: Sent | None = None) -> None:
    with keeper.going_back():
        log, author = keeper.log, keeper.author
        writing.undo(log=log, author=author, reason=reason, sent=sent, choose=keeper.undoable)
        if log.rotation:
            count_undone_game(log=log, author=author)
        keeper.undid()


def _record(keeper: Scorekeeper, tap: Tap, sent: Sent) -> None:
    with in_words():
        latecomer = _LATECOMER.fullmatch(clean(tap.text))
        names = latecomer and (read_name(latecomer[1]), read_name(latecomer[2]))
    if names:
        _seat_latecomer(keeper, *names, game=tap.game, seen=sent.seq)
    else:
        record_tap(keeper, tap, sent)


def _record_before_the_deal(keeper: Scorekeeper, tap: Tap, sent: Sent | None) -> None:
    with keeper.changing():
        # Taking the deal back adds an event, so what the sender saw is checked first.
        with appending(keeper.log, keeper.author, sent) as chain:
            writing.check_open(chain.log)
        with before_the_deal(keeper.log, keeper.author):
            sent = sent and sent._replace(seq=keeper.log.seq)
            with keeper.writing(sent) as writer:
                write_tap(writer, tap, by_official=True)


def _seat_latecomer(
    keeper: Scorekeeper, player: str, other: str, *, game: int | None, seen: int
) -> None:
    with locked_table(keeper) as now:
        if not keeper.may_seat:
            raise Declined(
                "forbidden", _("Only an organiser can change the seats, rules or stake.")
            )
        if seen != keeper.log.seq:
            raise Behind(keeper.log.seq)
        if folded(player) in map(folded, now.players):
            # Sent twice, or seated by somebody else meanwhile.
            if other not in now.players:
                return
            raise Declined("invalid_move", _("%(player)s has a seat already.") % {"player": player})
        if game and not now.under_way:
            check_in_hand(game, now.number)
        move_player(keeper, player=player, to=Place.SEAT, other=other, seen=now.players)
