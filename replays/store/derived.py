"""Everything that is worked out from the events, and the one way that it is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from django.db import transaction

from engine.events import Player
from engine.play.trick import Move
from engine.scoring.outcome import Outcome
from replays.errors import Declined
from replays.fields import MAX_AMOUNT, MAX_SUM
from replays.language import gettext as _
from replays.models import Event, Finding, Game, Log, Score
from replays.store.merged import as_merged
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet, stored_lines
from replays.store.snapshots import dump_carry, dump_outcome
from replays.store.totals import check_change, check_total, totals_after


class Standing(NamedTuple):
    """A line that has not been undone, and the batch that it came in."""

    text: str
    batch: int | None


def standing_lines(events: Iterable[tuple[int, str, str, int]]) -> dict[int, list[Standing]]:
    """Each game's lines as they now stand, from (game, kind, line, batch) in order."""
    games: dict[int, list[Standing]] = defaultdict(list)
    for game, kind, line, batch in events:
        if kind == Event.Kind.LINE:
            games[game].append(Standing(line, batch))
        elif kind == Event.Kind.UNDO:
            # Not always the last line: a phone's undo looks past an official's.
            lines = games[game]
            del lines[max(n for n, each in enumerate(lines) if each.text == line)]
        elif kind == Event.Kind.CORRECTION:
            games[game] = [Standing(text, None) for text in line.split("\n")]
    return {number: lines for number, lines in sorted(games.items()) if lines}


def events_in_order(log: Log, **filters: int) -> Iterator[tuple[int, str, str, int]]:
    events = log.events.filter(**filters).order_by("seq")
    for game, kind, line, batch in events.values_list("game", "kind", "line", "batch").iterator():
        yield game, kind, as_merged(log.merged, kind, line), batch


def replay(log: Log) -> Iterator[Sheet]:
    """Every game, from the events alone."""
    sheet = None
    for lines in standing_lines(events_in_order(log)).values():
        sheet = sheet.following() if sheet else Sheet()
        yield sheet.fill(stored_lines("\n".join(line.text for line in lines)))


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


def update_game(game: Game, sheet: Sheet, roster: LogRoster) -> None:
    _check_totals(sheet, roster, game)
    Game.objects.filter(pk=game.pk).update(**game_fields(sheet))
    if game.over:
        game.scores.all().delete()
        game.findings.all().delete()
    _add_results([(game, sheet)], roster)


def add_games(log: Log, sheets: Sequence[Sheet], roster: LogRoster) -> None:
    for sheet in sheets:
        _check_totals(sheet, roster)
    store_games(log, sheets, roster)


def store_games(log: Log, sheets: Sequence[Sheet], roster: LogRoster) -> None:
    """For games whose totals are known to be within the limit."""
    games = [Game(log=log, number=sheet.number, **game_fields(sheet)) for sheet in sheets]
    _add_results(list(zip(Game.objects.bulk_create(games), sheets, strict=True)), roster)


@transaction.atomic
def rebuild(log: Log) -> None:
    """Throws away what was derived from the log, and works it out again."""
    log = Log.objects.select_for_update().get(pk=log.pk)
    roster, sheets = LogRoster(log), replay(log)
    log.games.all().delete()
    while chunk := list(islice(sheets, 200)):
        store_games(log, chunk, roster)
    log.closed, log.rotation = is_closed(log), rotation_of(log)
    log.save(update_fields=["closed", "rotation"])


def is_closed(log: Log) -> bool:
    marks = log.events.filter(kind__in=[Event.Kind.CLOSE, Event.Kind.REOPEN]).order_by("seq")
    return marks.values_list("kind", flat=True).last() == Event.Kind.CLOSE


def rotation_of(log: Log, **filters: int) -> str:
    choices = log.events.filter(kind=Event.Kind.ROTATION, **filters).order_by("seq")
    line = choices.values_list("line", flat=True).last() or ""
    return as_merged(log.merged, Event.Kind.ROTATION, line)


def _final(sheet: Sheet) -> Outcome | None:
    return sheet.outcome if sheet.over else None


def _check_totals(sheet: Sheet, roster: LogRoster, stored: Game | None = None) -> None:
    if not sheet.over:
        return
    if (totals := sheet.end().totals) is None:
        changes = dict(sheet.payouts)
        paid = stored.scores.values_list("participant__label", "payout") if stored else ()
        for player, payout in paid:
            changes[player] = changes.get(player, 0) - payout
        check_change(changes, sheet.number, roster)
        return
    for player, total in totals.items():
        if abs(total) > MAX_SUM:
            sums = [sheet.start.totals or {}, totals_after(stored) if stored else {}]
            earlier = [each.get(player, Decimal(0)) for each in sums]
            check_total(total, earlier, sheet.number, roster.name(player))


def _add_results(games: Sequence[tuple[Game, Sheet]], roster: LogRoster) -> None:
    rows = [
        Score(game=game, participant_id=roster.ids[p], place=place, payout=payout, in_points=points)
        for game, sheet in games
        for p, (place, payout, points) in scores(sheet).items()
    ]
    if any(abs(row.payout) > MAX_AMOUNT for row in rows):
        raise Declined("too_large", _("That payout is too large to be stored."))
    Score.objects.bulk_create(rows)
    Finding.objects.bulk_create(
        Finding(game=game, code=code) for game, sheet in games for code in finding_codes(sheet)
    )
