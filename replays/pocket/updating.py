"""A link or a file of an evening that the phone has kept: how the two stand, and taking it in."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from engine.events import Line, NewGame
from replays.formats import format_amount
from replays.language import gettext as _
from replays.pocket.evening import Evening
from replays.pocket.opening import continued, describes
from replays.reading.sentences import named
from replays.store.phone_files import Mark, by_identity
from replays.store.roster import LogRoster
from replays.store.sheets import stored_lines

_MOST_NAMED = 10


class Standing(StrEnum):
    """Of the copy."""

    SAME = auto()
    OLDER = auto()
    NEWER = auto()
    DIFFERS = auto()


class Comparison(NamedTuple):
    standing: Standing
    said: list[str]
    """In sentences."""


def compare(kept: Evening, copy: Evening) -> Comparison:
    ours, theirs = _told(kept), _told(copy)
    only_ours, only_theirs = _lacking(copy.marks, kept.marks), _lacking(kept.marks, copy.marks)
    agree = kept.currency == copy.currency and all(
        mine == other for (_n, mine), (_m, other) in zip(ours, theirs, strict=False)
    )
    has_more = len(ours) > len(theirs) or bool(only_ours)
    brings_more = len(theirs) > len(ours) or bool(only_theirs)
    # Lines can be added only to the last game.
    fits = all(number >= len(kept.games) for number, _line in theirs[len(ours) :])
    if agree and not brings_more:
        if has_more:
            return Comparison(Standing.OLDER, [_("This phone has a newer copy of this evening.")])
        return Comparison(Standing.SAME, [_("This evening is on this phone already.")])
    counts = {"kept": _finished(kept), "copy": _finished(copy)}
    said = [_("Games on this phone: %(kept)d. In this copy: %(copy)d.") % counts]
    said += (_("Only in this copy: %s.") % _worded(each, copy) for each in only_theirs)
    if agree and fits and not has_more:
        return Comparison(
            Standing.NEWER, [_("This phone has an older copy of this evening."), *said]
        )
    said += (_("Only on this phone: %s.") % _worded(each, kept) for each in only_ours)
    if games := _differing(kept, copy):
        said.insert(0, _("They differ in game %s.") % ", ".join(map(str, games[:_MOST_NAMED])))
    if kept.currency != copy.currency:
        said.insert(0, _("They are in different currencies."))
    first = _("This phone has another version of this evening, which stays as it is.")
    last = _("To keep this one instead, save a copy of the phone’s own, and then delete it.")
    return Comparison(Standing.DIFFERS, [first, *said, last])


def updated(kept: Evening, copy: Evening) -> Evening:
    """`copy` is newer. A link has no history, so the kept evening's own then stays."""
    if copy.amendments and _history(kept) <= _history(copy):
        return copy
    rest, known = [], len(_told(kept))
    for number, line in _lines(copy):
        if isinstance(line.event, NewGame):
            rest += [line] if number > len(kept.games) else []
        elif known:
            known -= 1
        else:
            rest.append(line)
    return continued(kept, rest, copy.marks)


def _history(evening: Evening) -> set[tuple[object, ...]]:
    return {(event.kind, event.game, event.at, event.reason) for event in evening.amendments}


def _lines(evening: Evening) -> list[tuple[int, Line]]:
    name = LogRoster(evening).name
    return [
        (game.number, line)
        for game in evening.games
        for line in named(stored_lines(game.text), name)
        if not describes(line)
    ]


def _told(evening: Evening) -> list[tuple[int, Line]]:
    """Without `Game` lines, since a link drops one that nothing has followed."""
    return [each for each in _lines(evening) if not isinstance(each[1].event, NewGame)]


def _differing(kept: Evening, copy: Evening) -> list[int]:
    games: list[tuple[list[Line], list[Line]]] = [
        ([], []) for _game in zip(kept.games, copy.games, strict=False)
    ]
    for side, evening in enumerate((kept, copy)):
        for number, line in _told(evening):
            if number <= len(games):
                games[number - 1][side].append(line)
    return [number for number, (ours, theirs) in enumerate(games, 1) if ours != theirs]


def _lacking(marks: Sequence[Mark], others: Sequence[Mark]) -> list[Mark]:
    """The payments of `others` that `marks` has not heard of, or not that they were taken back."""
    known = by_identity(marks)
    return [
        mark
        for identity, mark in by_identity(others).items()
        if identity not in known or mark.withdrawn > known[identity].withdrawn
    ]


def _finished(evening: Evening) -> int:
    return sum(game.over for game in evening.games)


def _worded(mark: Mark, evening: Evening) -> str:
    facts = mark._asdict() | {"amount": format_amount(mark.amount, evening.currency)}
    if mark.withdrawn:
        return _("%(payer)s’s payment of %(amount)s to %(payee)s was taken back") % facts
    return _("%(payer)s paid %(payee)s %(amount)s") % facts
