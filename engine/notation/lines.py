"""Reads one line. Its players are still names as written."""

import re
from contextlib import suppress
from typing import Final

from engine import events
from engine.events import Event, Line
from engine.messages.refusals import Fault, Refusal
from engine.notation.actions import read_action, read_reason
from engine.notation.names import read_name
from engine.notation.scores import read_scores
from engine.notation.stakes import read_stake, write_stake
from engine.notation.text import QUOTED, QUOTES, clean, excerpt, split_comment, unquote
from engine.rules.rule_set import MAX_SEATS, Rules
from engine.spelling import folded

_NO_COLON: Final = rf"(?>(?:{QUOTED}|[^:{QUOTES}]++)*)"
_TAG: Final = re.compile(rf"\[\s*(\w[\w-]*)\s*+:?\s*+({QUOTED})\s*\]")
_GAME: Final = re.compile(r"game\s*+:?\s*+([0-9]{1,9})?\s*+[:.]?", re.IGNORECASE)
_LIST: Final = re.compile(rf"(seats|result|frozen)\b\s*+:?+({_NO_COLON})", re.IGNORECASE)
_SCORES: Final = re.compile(rf"scores\b\s*+(:?+)({_NO_COLON})", re.IGNORECASE)
_WITH_REASON: Final = re.compile(rf"(void|as\s+played)\s*+:?\s*+({QUOTED})?", re.IGNORECASE)
_PLAYED_AFTER: Final = re.compile(
    rf"as\s+played\s+(?:under\s*+({QUOTED})\s*+)?after\b({_NO_COLON})",
    re.IGNORECASE,
)
_INSTANT_WIN: Final = re.compile(r"\(instant win\)\s*$", re.IGNORECASE)
_ACTION: Final = re.compile(rf"({QUOTED}\s*|[^:]*):(.*)")
_ITEM: Final = re.compile(rf"(?>(?:{QUOTED}|[^,;])+)|(?<=[,;])(?=[,;])")
_COUNTED: Final = re.compile(r"(.*)\(\s*([0-9]{1,9})\s*\)\s*")


def read_line(text: str) -> Line:
    code, comment = split_comment(clean(text))
    return Line(_event(code) if code else None, comment)


def make_tag(name: str, value: str) -> events.Tag:
    """A tag, checked and in its tidy spelling if it is one that the engine reads."""
    match name.lower():
        case "rules":
            return events.Tag("Rules", str(Rules.parse(value)))
        case "stake":
            return events.Tag("Stake", write_stake(read_stake(value)))
        case "passes":
            if value.strip().lower() not in ("implied", "written"):
                raise Refusal(Fault.BAD_PASSES, text=excerpt(value))
            return events.Tag("Passes", value.strip().lower())
        case "start" if value.strip().lower() == "fresh":
            return events.Tag("Start", "fresh")
    return events.Tag(name, value)


def make_seats(names: tuple[str, ...]) -> events.Seats:
    if len(names) < 2:
        raise Refusal(Fault.TOO_FEW_SEATS)
    if len(names) > MAX_SEATS:
        raise Refusal(Fault.TOO_MANY_SEATS, limit=MAX_SEATS)
    return events.Seats(names)


def _event(code: str) -> Event:
    if code.startswith("["):
        if found := _TAG.fullmatch(code):
            return make_tag(found[1], unquote(found[2]))
        raise Refusal(Fault.BAD_FORM, example='[Rules "southern"]')
    if found := _GAME.fullmatch(code):
        return events.NewGame(int(found[1]) if found[1] else None)
    if found := _LIST.fullmatch(code):
        return _list(found[1].lower(), _ITEM.findall(found[2].rstrip(",; ")))
    if found := _SCORES.fullmatch(code):
        # Before there was such a line, a player called Scores needed no quotes.
        with suppress(Refusal):
            if found[1]:
                return read_action(read_name(code.partition(":")[0]), found[2].strip())
        return read_scores(found[2])
    if found := _WITH_REASON.fullmatch(code):
        reason = read_reason(found[2] or '""')
        return events.Void(reason) if found[1].lower() == "void" else events.AsPlayed(reason)
    if found := _PLAYED_AFTER.fullmatch(code):
        rules = str(Rules.parse(unquote(found[1]))) if found[1] else None
        return _played_after(_ITEM.findall(found[2].rstrip(",; ")), rules)
    if found := _ACTION.fullmatch(code):
        return read_action(read_name(found[1]), found[2].strip())
    raise Refusal(Fault.UNREADABLE, text=excerpt(code))


def _played_after(items: list[str], rules: str | None) -> events.PlayedAfter:
    if list(map(folded, items)) == ["no game"]:
        return events.PlayedAfter((), rules=rules)
    if not 2 <= len(items) <= MAX_SEATS:
        raise Refusal(Fault.BAD_FORM, example="As played after An, Bình, Chi")
    winner, instant_win = _INSTANT_WIN.subn("", items[0])
    players = tuple(
        events.ABSENT if folded(item) == "(absent)" else read_name(item)
        for item in (winner, *items[1:])
    )
    return events.PlayedAfter(players, bool(instant_win), rules)


def _list(keyword: str, items: list[str]) -> Event:
    if keyword == "seats":
        return make_seats(tuple(map(read_name, items)))
    if not items:
        raise Refusal(Fault.EMPTY_NAME)
    if keyword == "frozen":
        return events.Frozen(tuple(map(read_name, items)))
    counted = [(_COUNTED.fullmatch(item), item) for item in items]
    return events.Result(
        tuple(read_name(found[1] if found else item) for found, item in counted),
        tuple(int(found[2]) if found else None for found, _ in counted),
    )
