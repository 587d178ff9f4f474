"""Recording a tap, which may have waited on its phone while others wrote in the log."""

import re

from engine.events import Seats
from engine.notation.lines import read_line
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
from replays.recording.seats import move_player, seat_instead
from replays.recording.table import locked_table
from replays.rotation.moving import Place
from replays.rotation.next_game import next_table
from replays.store.chain import Sent, appending

_SETS_THE_TABLE = re.compile(r"\s*(\[\s*(rules|stake)|seats)\s", re.IGNORECASE)
_LATECOMER = re.compile(rf"latecomer\s+({QUOTED})\s+for\s+(.+)", re.IGNORECASE)
"""Who arrived while the phone had no network, and whose seat they took."""
_GAME_WITH = re.compile(r"game\s+with\s+(.+)", re.IGNORECASE)
"""A new game at a table with a queue, and who sat down to it while the phone had no network."""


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
    text = clean(tap.text)
    with in_words():
        latecomer, game_with = _LATECOMER.fullmatch(text), _GAME_WITH.fullmatch(text)
        names = latecomer and (read_name(latecomer[1]), read_name(latecomer[2]))
        seats = game_with and read_line(f"Seats {game_with[1]}").event
    if names:
        _seat_latecomer(keeper, *names, game=tap.game, seen=sent.seq)
    elif isinstance(seats, Seats):
        _start_with(keeper, seats.players, tap._replace(text="Game"), sent)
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


def _start_with(keeper: Scorekeeper, players: tuple[str, ...], tap: Tap, sent: Sent) -> None:
    """The table could not see whom the rotation would seat, and may have seated others."""
    with keeper.locked():
        # New seats add events, so what the sender saw is checked first.
        with appending(keeper.log, keeper.author, sent) as chain:
            writing.check_open(chain.log)
        now = next_table(keeper.log)
        is_next = tap.game == now.number and not now.under_way
        # Of anybody who has gone home meanwhile, the game's own taps will tell.
        all_here = set(players) <= {*now.players, *now.rotation.waiting}
        if is_next and all_here and set(players) != set(now.players):
            _check_may_seat(keeper)
            seat_instead(keeper, players)
        _write(keeper, tap, sent._replace(seq=keeper.log.seq))


def _check_may_seat(keeper: Scorekeeper) -> None:
    if not keeper.may_seat:
        raise Declined("forbidden", _("Only an organiser can change the seats, rules or stake."))


def _seat_latecomer(
    keeper: Scorekeeper, player: str, other: str, *, game: int | None, seen: int
) -> None:
    with locked_table(keeper) as now:
        _check_may_seat(keeper)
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
