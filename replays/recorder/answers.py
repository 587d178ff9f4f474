"""What the recorder's script is told: how its tap went, and the table as it then stands."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from engine.messages.wording import Wording
from engine.scoring.report import Json
from replays.errors import AlreadyRecorded, Behind, Declined, Refused
from replays.formats import format_amount
from replays.language import gettext as _
from replays.reading.history import recorded_since
from replays.reading.summaries import table_now
from replays.recorder.pad import pad
from replays.recorder.remedies import offers_after
from replays.recorder.sending import send_tap
from replays.recorder.taps import Tap
from replays.recording.last_tap import LastTap
from replays.recording.scorekeeper import Scorekeeper
from replays.records import MAX_KEY, StoredGame, StoredLog
from replays.screens.summary import summary_html
from replays.store.chain import Sent

_MOST_DIGITS = 18
_MOST_GAMES = 10**9


def answer_tap(keeper: Scorekeeper, posted: Mapping[str, str]) -> tuple[int, Json]:
    """An HTTP status, and what to say with it. Only 400 is not followed by the table's state."""
    try:
        tap, sent = _read_tap(posted)
    except Declined as declined:
        return 400, {"error": {"message": declined.message}}
    try:
        news = send_tap(keeper, tap, sent)
    except (AlreadyRecorded, Declined) as why:
        keeper.catch_up()
        return _not_recorded(why, keeper.log, sent)
    return 201, {"seq": keeper.log.seq, "news": news}


def news_since(log: StoredLog, seen: str) -> list[str]:
    """`seen` is the last `seq` that the phone knows, if it knows one."""
    return [] if (seq := _number(seen)) is None else recorded_since(log, seq)


def table_state(
    last: StoredGame,
    wording: Wording,
    last_tap: Callable[[StoredGame], LastTap],
    asked: Mapping[str, Any],
    *,
    done: str = "",
) -> Json:
    """`done` says why no more games will be played, if that is so."""
    by_ranks = asked.get("pad") == "ranks"
    return pad(last, wording, format_amount, last_tap, by_ranks=by_ranks) | {
        "seq": last.log.seq,
        "closed": last.log.closed,
        "done": bool(done),
        "summary": summary_html(table_now(last, wording), first=last.number == 1, done=done),
    }


def _not_recorded(why: AlreadyRecorded | Declined, log: StoredLog, sent: Sent) -> tuple[int, Json]:
    if isinstance(why, AlreadyRecorded):
        return 200, {"seq": why.seq}
    if isinstance(why, Behind):
        return 409, {"news": recorded_since(log, sent.seq)}
    error: Json = {"code": why.code, "message": why.message}
    if isinstance(why, Refused):
        error |= {"message": why.discreet_message, "can_stand": why.can_stand}
    if offers := offers_after(why):
        error["offers"] = offers
    return 422, {"error": error}


def _read_tap(posted: Mapping[str, str]) -> tuple[Tap, Sent]:
    def text(name: str) -> str:
        return posted.get(name, "").strip()

    def is_set(name: str) -> bool:
        return text(name).lower() not in ("", "false")

    seq, key, game = _number(text("seq")), text("key"), _number(text("game"))
    if seq is None:
        raise _bad("seq")
    if not 0 < len(key) <= MAX_KEY or "\0" in key:
        raise _bad("key")
    if text("game") and not 0 < (game or 0) <= _MOST_GAMES:
        raise _bad("game")
    if "\0" in text("line"):
        raise _bad("line")
    tap = Tap(text("line"), is_set("ahead"), is_set("same_game"), game, is_set("again"))
    # A key stands for what was tapped. Which game it is for can be mended while it waits.
    return tap, Sent(seq, key, json.dumps([tap.text, tap.ahead, tap.same_game]))


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= _MOST_DIGITS else None


def _bad(name: str) -> Declined:
    return Declined("syntax", _("This tap’s “%(name)s” is missing or unusable.") % {"name": name})
