"""The recorder's two calls."""

import zlib
from collections.abc import Mapping

from engine.scoring.report import Json
from replays.language import get_language
from replays.pocket.evening import Evening
from replays.pocket.messages import Answer, Request, as_json, last_values
from replays.pocket.pages import sheet_html
from replays.reading.rows import on_the_sheet
from replays.recorder.answers import answer_tap, news_since, table_state
from replays.store.open_games import watching
from replays.store.roster import LogRoster


def state(request: Request, evening: Evening) -> Answer:
    asked = last_values(request.query)
    if asked.get("version") == _version(evening):
        return Answer(204)
    news = news_since(evening, asked.get("seen", ""))
    return as_json({"news": news} | _shown(request, evening, asked))


def taps(request: Request, evening: Evening) -> Answer:
    posted = last_values(request.posted)
    status, answer = answer_tap(evening.keeper, posted)
    return as_json(answer | ({} if status == 400 else _shown(request, evening, posted)), status)


def results_version(evening: Evening) -> str:
    """Changes with all but the deal and the plays of a game, as a session's revision does."""
    amended = f"{evening.amendments[-1].seq if evening.amendments else 0}-{_of_names(evening)}"
    last = evening.last_game()
    if last.over:
        return f"{amended}-{evening.seq}"
    with watching(last) as sheet:
        number, seats, rules, stake, run_up = on_the_sheet(sheet)
    return f"{amended}-{zlib.crc32(repr((number, seats, str(rules), stake, run_up)).encode()):x}x"


def _version(evening: Evening) -> str:
    return f"{evening.seq}-{_of_names(evening)}-{get_language()}"


def _of_names(evening: Evening) -> str:
    """A player is renamed with no event."""
    return f"{zlib.crc32(repr(evening.names).encode()):x}"


def _shown(request: Request, evening: Evening, asked: Mapping[str, str]) -> Json:
    table = table_state(
        evening.last_game(), LogRoster(evening).wording, evening.keeper.undoable, asked
    )
    own = {"version": _version(evening), "seconds_left": None, "csrf": ""}
    shown = {"state": table | own | {"closed": evening.read_only}}
    tag = f"{results_version(evening)}-{get_language()}"
    if asked.get("sheet") not in (None, tag):
        may = {"mend": not evening.read_only, "seat": not evening.read_only, "share": False}
        shown["sheet"] = {"tag": tag, "html": sheet_html(request, evening), "may": may}
    return shown
