"""What a correction would change: lines, payouts and findings."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from engine.messages.remarks import Remark
from engine.scoring.outcome import Outcome
from replays.reading.games import outcome_of
from replays.reading.sentences import Change, changes, named
from replays.recording.revising import lines_by_name
from replays.records import StoredGame
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet


class PayoutChange(NamedTuple):
    name: str
    before: Decimal
    after: Decimal


class Placing(NamedTuple):
    name: str
    place: int | None
    payout: Decimal


class GameChange(NamedTuple):
    number: int
    changes: list[Change]
    payouts: list[PayoutChange]
    new_findings: list[str]
    removed_findings: list[str]
    placings: list[Placing]
    """As the game would then stand."""


def effects(revised: Iterable[tuple[StoredGame, Sheet]], roster: LogRoster) -> list[GameChange]:
    """`revised` has each game with its new sheet. Those that stay the same are left out."""
    found = (_change(game, sheet, roster) for game, sheet in revised)
    return [c for c in found if c.changes or c.payouts or c.new_findings or c.removed_findings]


def placings(outcome: Outcome | None, roster: LogRoster) -> list[Placing]:
    """Best first. Empty while the game is not over."""
    if not (outcome and outcome.payouts):
        return []
    places, payouts = outcome.places or {}, outcome.payouts
    return [Placing(roster.name(p), places.get(p), payouts[p]) for p in places or payouts]


def _change(game: StoredGame, sheet: Sheet, roster: LogRoster) -> GameChange:
    old, new = outcome_of(game, hide_cards=False), sheet.outcome
    before, after = ((outcome and outcome.payouts) or {} for outcome in (old, new))
    payouts = [
        PayoutChange(roster.name(p), before.get(p, Decimal(0)), after.get(p, Decimal(0)))
        for p in before | after
    ]
    return GameChange(
        game.number,
        changes(lines_by_name(game, roster), named(sheet.lines, roster.name)),
        [change for change in payouts if change.before != change.after],
        list(map(roster.wording.say, _only_in(new, old))),
        list(map(roster.wording.say, _only_in(old, new))),
        placings(new, roster),
    )


def _findings(outcome: Outcome | None) -> tuple[Remark, ...]:
    return outcome.findings if outcome else ()


def _only_in(outcome: Outcome | None, other: Outcome | None) -> Iterator[Remark]:
    """A finding is the same one while its kind and its player are, wherever its line has moved."""
    unmatched = Counter((found.code, found.facts.get("player")) for found in _findings(other))
    for found in _findings(outcome):
        key = found.code, found.facts.get("player")
        unmatched[key] -= 1
        if unmatched[key] < 0:
            yield found
