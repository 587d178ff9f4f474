"""What an import does with one evening, and how a job's result says so."""

from collections import Counter
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto
from functools import partial
from typing import Any, NamedTuple

from engine.messages.wording import plain
from replays.recording.importing import Played
from tournaments.money.handed_in import Arrivals
from tournaments.sessions.importing import paying
from tournaments.sessions.importing.comparing import Twin
from tournaments.sessions.importing.differences import (
    Merge,
    payouts,
)
from tournaments.sessions.importing.reading import Evening

_MOST_TOTALS = 24


class Money(StrEnum):
    OWED = auto()
    SETTLED = auto()
    NONE = auto()
    """It was played for no stakes, or for points."""


class Step(NamedTuple):
    """An evening becomes a session, or adds its new games to its twin."""

    evening: Evening
    twin: Twin | None
    day: date
    for_stakes: bool
    settled: bool
    adds: bool
    merge: Merge | None = None
    payments: Arrivals | None = None
    """The phone's, unless the session is in no ledger."""

    @property
    def changes(self) -> bool:
        """`adds` is of games alone."""
        return self.adds or any(
            each.is_news for each in (self.payments.each if self.payments else ())
        )

    @property
    def known(self) -> int:
        """How many of its games the club has."""
        count = len(self.evening.file.played)
        return self.merge.known if self.merge and self.adds else count if self.twin else 0

    @property
    def lacking(self) -> list[int]:
        """The games that will count in the club, though the phone's copy has no result for them."""
        if not (self.twin and self.merge) or self.evening.marks is None:
            return []
        asked = {each.difference.theirs.number for each in self.merge.choices}
        return [game.number for game in self.twin.further if game.number not in asked]

    @property
    def money(self) -> Money:
        in_points = all(game.setup.rules.in_points for game in self.evening.file.played)
        if in_points or not self.for_stakes:
            return Money.NONE
        return Money.SETTLED if self.settled else Money.OWED


def summary_of(step: Step, currency: str) -> dict[str, Any]:
    """`currency` is the file's."""
    file, session = step.evening.file, step.twin and step.twin.session
    name = partial(step.twin.name, file) if step.twin else file.roster.name
    last = payouts(file.played[-1], name) if file.played else {}
    totals: Counter[str] = Counter()
    changed = _changed(step)
    for ours in (*(ours for ours, _theirs in changed), *file.played[step.known :]):
        totals.update(payouts(ours, name))
    for _ours, theirs in changed:
        totals.subtract(theirs)
    merge = step.merge
    return {
        "id": session.pk if session else None,
        "name": session.name if session else step.evening.name,
        "date": step.day.isoformat(),
        "dated": bool(session or step.evening.days),
        "games": len(file.played) - step.known,
        "known": step.known,
        "changed": step.changes,
        "corrected": [each.theirs.number for each in merge.taken] if merge else [],
        "continued": bool(merge and merge.goes_on),
        "currency": session.currency if session else currency,
        "money": step.money.value,
        "totals": [
            {
                "name": player,
                "amount": plain(Decimal(total)),
                "last": plain(Decimal(last.get(player, 0))),
            }
            for player, total in list(totals.items())[:_MOST_TOTALS]
        ],
    } | (paying.described(step.evening, step.payments) if step.payments else {})


def _changed(step: Step) -> list[tuple[Played, dict[str, Decimal]]]:
    """The file's version of each of the club's games that changes, and what that pays now."""
    twin, merge = step.twin, step.merge
    if not (twin and merge):
        return []
    pairs = [(each.ours, each.theirs) for each in merge.taken]
    if merge.goes_on and twin.unfinished:
        pairs.append((step.evening.file.played[merge.known - 1], twin.unfinished))
    return [(ours, payouts(theirs, twin.roster.name)) for ours, theirs in pairs]
