"""Reads a player's action: the part of a line after `Name:`."""

import re
from collections.abc import Callable
from typing import Final

from engine import events
from engine.cards import UNSEEN
from engine.events import Action
from engine.messages.refusals import Fault, Refusal
from engine.notation.cards import read_cards, starts_with_card, tidy_cards
from engine.notation.limits import MAX_PENALTY
from engine.notation.names import read_name
from engine.notation.stakes import read_amount
from engine.notation.text import QUOTED, QUOTES, excerpt, unquote
from engine.rules.valuables import AMOUNT_FOR, Valuables
from engine.spelling import folded, nearest

_PASSES: Final = frozenset({"pass", "passes", "p", "-", "–", "—", "bỏ", "bỏ lượt", "bo", "bo luot"})
_RULING: Final = re.compile(rf"(.+?)\sstands\s*+({QUOTED})", re.IGNORECASE)
_NAME: Final = rf"({QUOTED}\s*|[^{QUOTES}]+)"
_ITEMS: Final = rf"([^{QUOTES}]+?)(?:\sstands\s*+({QUOTED}))?"


def read_action(player: str, text: str) -> Action:
    if cards := tidy_cards(text):
        return events.Play(player, cards)
    verb = text.split(maxsplit=1)[0].lower() if text else ""
    if verb in _FORMS:
        pattern, example, build = _FORMS[verb]
        if found := re.fullmatch(pattern, text[len(verb) :].strip(), re.IGNORECASE):
            return build(player, *found.groups())
        raise Refusal(Fault.BAD_FORM, example=example)
    if text[-1:] in QUOTES and (ruled := _RULING.fullmatch(text)):
        return _move(player, ruled[1], read_reason(ruled[2]))
    return _move(player, text, None)


def read_reason(quoted: str) -> str:
    if reason := unquote(quoted).strip():
        return reason
    raise Refusal(Fault.NO_REASON)


def is_move(text: str) -> bool:
    """Whether the text is a play or a pass, with no name before it."""
    verb = folded(text).partition(" ")[0]
    return folded(text) in _PASSES or verb in ("stacks", "bombs") or starts_with_card(text)


def _move(player: str, text: str, ruling: str | None) -> events.Play | events.Pass:
    if folded(text) in _PASSES:
        return events.Pass(player, ruling)
    match folded(text).partition(" "):
        case ("stacks" | "bombs") as mark, _, cards if cards:
            return events.Play(player, read_cards(cards, half_seen=True), mark, ruling)
        case verb, _, _ if not starts_with_card(text):
            # Most lines are passes, so a slip that is as near to "pays" is one too.
            suggestion = nearest(verb, ["pass"], 0.85) or nearest(verb, _VERBS)
            raise Refusal(Fault.UNKNOWN_ACTION, text=excerpt(text), suggestion=suggestion)
    return events.Play(player, read_cards(text, half_seen=True), None, ruling)


def _gives(player: str, cards: str, other: str) -> Action:
    return events.Gives(player, read_cards(cards, may_be_unseen=True), read_name(other))


def _trades(player: str, cards: str, taken: str, other: str) -> Action:
    given, got = (read_cards(side, may_be_unseen=True) for side in (cards, taken))
    return events.Trades(player, given, got, read_name(other))


def _left(player: str, text: str) -> Action:
    if UNSEEN in (cards := read_cards(text, half_seen=True)):
        raise Refusal(Fault.UNSEEN_CARD)
    return events.Left(player, cards)


def _penalty(player: str, stakes: str, reason: str) -> Action:
    if int(stakes) > MAX_PENALTY:
        raise Refusal(Fault.PENALTY_TOO_LARGE, limit=MAX_PENALTY)
    return events.Penalty(player, int(stakes), read_reason(reason))


def _pays(player: str, other: str, amount: str, reason: str) -> Action:
    if (stakes := read_amount(amount)) <= 0:
        raise Refusal(Fault.NOTHING_PAID)
    return events.Pays(player, read_name(other), stakes, read_reason(reason))


def _chops(player: str, other: str, what: str, ruling: str | None) -> Action:
    return events.Chops(player, read_name(other), _valuables(what), ruling and read_reason(ruling))


def _stuck(player: str, what: str, ruling: str | None) -> Action:
    return events.Stuck(player, _valuables(what), ruling and read_reason(ruling))


def _valuables(text: str) -> Valuables:
    named = tuple(folded(part) for part in re.split("[,;+]", text))
    for valuable in named:
        if valuable not in AMOUNT_FOR:
            choices = ", ".join(AMOUNT_FOR)
            raise Refusal(Fault.UNKNOWN_VALUABLE, text=excerpt(valuable), choices=choices)
    return named


_FORMS: Final[dict[str, tuple[str, str, Callable[..., Action]]]] = {
    "deals": ("", "An: deals", events.Deals),
    "holds": ("(.+)", "An: holds 3S 4D …", lambda p, cards: events.Holds(p, read_cards(cards))),
    "gives": (r"(.+?)\sto\s(.+)", "An: gives 2D 2H to Chi", _gives),
    "trades": (r"(?>(.+?)\sfor\s)(.+?)\swith\s(.+)", "An: trades 3S for KH with Chi", _trades),
    "claims": ("(.+)", "An: claims 2S 2C 2D 2H", lambda p, c: events.Claims(p, read_cards(c))),
    "wins": ("instantly", "An: wins instantly", lambda player: events.Claims(player, ())),
    "left": ("(.+)", "An: left 3S 2H", _left),
    "out": ("", "An: out", events.Out),
    "chops": (rf"{_NAME}\sfor\s{_ITEMS}", "An: chops Chi for red 2, 3 pairs", _chops),
    "stuck": (rf"with\s{_ITEMS}", "An: stuck with black 2, quad", _stuck),
    "pays": (
        rf"{_NAME}\s([^\s{QUOTES}]++)\s*+({QUOTED})",
        'An: pays Chi 2 "out on the 3 of spades"',
        _pays,
    ),
    "penalty": (rf"([1-9][0-9]{{0,8}})\s*({QUOTED})", 'An: penalty 2 "showed a card"', _penalty),
}
_VERBS: Final = ("pass", "stacks", "bombs", *_FORMS)
