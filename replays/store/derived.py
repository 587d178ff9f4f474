"""Everything that is worked out from the events, and the one way that it is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from engine.events import Player
from engine.play.trick import Move
from engine.scoring.outcome import Outcome
from replays.errors import Declined
from replays.language import gettext as _
from replays.records import (
    MAX_AMOUNT,
    MAX_SUM,
    DerivedGame,
    Kind,
    StoredGame,
    StoredLog,
)
from replays.store.merged import as_merged
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from replays.store.snapshots import dump_carry, dump_outcome, load_outcome
from replays.store.totals import check_change, check_total, totals_after


class Standing(NamedTuple):
    """A line that has not been undone, and the batch that it came in."""

    text: str
    batch: int | None


def standing_lines(events: Iterable[tuple[int, str, str, int]]) -> dict[int, list[Standing]]:
    """Each game's lines as they now stand, from (game, kind, line, batch) in order."""
    games: dict[int, list[Standing]] = defaultdict(list)
    for game, kind, line, batch in events:
        if kind == Kind.LINE:
            games[game].append(Standing(line, batch))
        elif kind == Kind.UNDO:
            # Not always the last line: a phone's undo looks past an official's.
            lines = games[game]
            del lines[max(n for n, each in enumerate(lines) if each.text == line)]
        elif kind == Kind.CORRECTION:
            games[game] = [Standing(text, None) for text in line.split("\n")]
    return {number: lines for number, lines in sorted(games.items()) if lines}


def events_in_order(log: StoredLog, **filters: Any) -> Iterator[tuple[int, str, str, int]]:
    """For `standing_lines`. The filters are those of `find_events`."""
    for event in log.find_events(**filters):
        yield event.game, event.kind, as_merged(log.merged, event.kind, event.line), event.batch


def game_fields(sheet: Sheet) -> dict[str, Any]:
    game, outcome = sheet.table.game, _final(sheet)
    return {
        "first_line": sheet.first_line,
        "text": sheet.text,
        "start": dump_carry(sheet.start),
        "outcome": outcome and dump_outcome(outcome),
        "end": dump_carry(sheet.end()),
        "over": sheet.over,
        "seats": " ".join(sheet.table.seats),
        "preset": (game.rules if game else sheet.table.setup.rules).preset,
        "has_bomb": bool(
            game and (game.charges.chops or Move.BOMB in (p.move for p in game.plays))
        ),
        "instant_win": bool(game and game.finish.by == "claim"),
        "void": bool(game and game.voided is not None),
    }


def scores(sheet: Sheet) -> dict[Player, tuple[int | None, Decimal, bool]]:
    """Each player's place and payout, and whether that is in points."""
    outcome = _final(sheet)
    payouts = (outcome and outcome.payouts) or {}
    places = (outcome and outcome.places) or {}
    in_points = bool(outcome and outcome.setup.rules.in_points)
    return {player: (places.get(player), payout, in_points) for player, payout in payouts.items()}


def finding_codes(sheet: Sheet) -> set[str]:
    outcome = _final(sheet)
    return {finding.code for finding in outcome.findings} if outcome else set()


def update_game(game: StoredGame, sheet: Sheet, roster: LogRoster) -> None:
    _check_totals(game.log, sheet, roster, game)
    game.log.replace_game(game, _derived(sheet), roster.ids)


def add_games(log: StoredLog, sheets: Sequence[Sheet], roster: LogRoster) -> None:
    for sheet in sheets:
        _check_totals(log, sheet, roster)
    store_games(log, sheets, roster)


def store_games(log: StoredLog, sheets: Sequence[Sheet], roster: LogRoster) -> None:
    """For games whose totals are known to be within the limit."""
    log.add_games(list(map(_derived, sheets)), roster.ids)


def rotation_of(log: StoredLog, *, until: int | None = None) -> str:
    choices = log.find_events(kinds=[Kind.ROTATION], until=until)
    return as_merged(log.merged, Kind.ROTATION, choices[-1].line if choices else "")


def _final(sheet: Sheet) -> Outcome | None:
    return sheet.outcome if sheet.over else None


def _check_totals(
    log: StoredLog, sheet: Sheet, roster: LogRoster, stored: StoredGame | None = None
) -> None:
    if not sheet.over:
        return
    if (totals := sheet.end().totals) is None:
        changes = dict(sheet.payouts)
        paid = stored and stored.outcome and load_outcome(stored.outcome).payouts
        for player, payout in (paid or {}).items():
            changes[player] = changes.get(player, 0) - payout
        check_change(log, changes, sheet.number, roster)
        return
    for player, total in totals.items():
        if abs(total) > MAX_SUM:
            sums = [sheet.start.totals or {}, totals_after(stored) if stored else {}]
            earlier = [each.get(player, Decimal(0)) for each in sums]
            check_total(total, earlier, sheet.number, roster.name(player))


def _derived(sheet: Sheet) -> DerivedGame:
    scored = scores(sheet)
    if any(abs(payout) > MAX_AMOUNT for _place, payout, _points in scored.values()):
        raise Declined("too_large", _("That payout is too large to be stored."))
    return DerivedGame(sheet.number, game_fields(sheet), scored, finding_codes(sheet))
