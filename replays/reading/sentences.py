"""A game's lines as sentences, for people who never meet the notation. Players are names."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher
from typing import NamedTuple

from engine import events
from engine.events import Line
from engine.messages.wording import Wording
from engine.play.narration import narrate
from engine.play.secrecy import WITHHELD
from engine.rules.extras import FROM_EACH, TO_EACH, TO_WINNER
from replays import language
from replays.formats import format_amount
from replays.language import gettext as _
from replays.reading.places import place_name
from replays.store.sheets import is_play


class Told(NamedTuple):
    line: Line
    for_later_games: bool = False
    """Whether it is a setting that came after its own game had begun."""


class Change(NamedTuple):
    sign: str
    """`+` for a line that came, and `-` for one that went."""
    told: Told


def in_context(lines: Iterable[Line]) -> list[Told]:
    """`lines` are one game's, from its start."""
    told, begun = [], False
    for line in lines:
        told.append(Told(line, begun and isinstance(line.event, events.Tag | events.Seats)))
        begun |= is_play(line)
    return told


def changes(before: Iterable[Line], after: Iterable[Line]) -> list[Change]:
    old, new = in_context(before), in_context(after)
    found = []
    for tag, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag != "equal":
            found += [Change("-", told) for told in old[start:end]]
            found += [Change("+", told) for told in new[first:last]]
    return found


def named(lines: Iterable[Line], name: Callable[[events.Player], str]) -> list[Line]:
    return [Line(event and events.renamed(event, name), comment) for event, comment in lines]


def sentence(
    line: Line,
    for_later_games: bool = False,
    *,
    name_rules: Callable[[str], str] | None = None,
    drawn: bool = False,
) -> str:
    """Only the club knows what it calls its rules. Without `name_rules`, they go unnamed.

    With `drawn`, half-seen cards keep their notation, for the page to make pictures of.
    """
    if line == Line(None, WITHHELD):
        return f"({_(WITHHELD)})"
    words = [_event(line.event, name_rules, drawn)] if line.event else []
    if for_later_games:
        words.insert(0, _("From the next game on:"))
    return " ".join([*words, f"“{line.comment}”"] if line.comment else words)


def extra_with_gaps(way: str) -> str:
    """One of a club's own extras, which happened to player `{0}`."""
    return {
        FROM_EACH: _("{extra}: {0} gets {amount} from each."),
        TO_EACH: _("{extra}: {0} pays {amount} to each."),
        TO_WINNER: _("{extra}: {0} pays the winner {amount}."),
    }[way]


def _event(event: events.Event, name_rules: Callable[[str], str] | None, drawn: bool) -> str:
    match event:
        case events.Result(players, cards_left) if not any(cards_left):
            places = (
                f"{p} {place_name(n, len(players)).lower()}" for n, p in enumerate(players, 1)
            )
            return _("Result: {players}.").format(players=", ".join(places))
        case events.Tag("Rules", rules) if name_rules:
            return _("The rules are %(rules)s.") % {"rules": name_rules(rules)}
        case events.Tag("Rules"):
            return _("The rules are chosen.")
        case events.Tag("Direction", "anticlockwise"):
            return _("Play goes anticlockwise.")
        case events.Tag("Stake", stake):
            event = replace(event, value=format_amount(Decimal(stake)))
        case events.Tag("Event"):
            return _("The session is named.")
        case events.Tag(name):
            event = replace(event, name={"Event": _("Name"), "Date": _("Date")}.get(name, name))
    return Wording(translations=language, drawn=drawn).say(narrate(event))
