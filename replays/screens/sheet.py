"""A session's score sheet as HTML, which its page and the recorder both show."""

from decimal import Decimal
from math import ceil
from typing import Any, NamedTuple

from markupsafe import Markup

from engine.events import Player
from replays.language import get_language
from replays.reading import grid
from replays.reading.rows import Row, is_all_in_points, points_scored, row_in_progress, rows_of
from replays.reading.short_names import short_names
from replays.records import StoredGame
from replays.rotation.next_game import as_the_table_sees
from replays.screens.environment import render
from replays.screens.home import Home
from replays.screens.sheet_plot import plot
from replays.screens.sheet_rows import Layout, each_as, figure, legend_html, rows_html, sums_html
from replays.store.roster import LogRoster
from replays.store.snapshots import load_carry
from replays.store.totals import totals_after

GAMES_ON_A_PAGE = 50
_LETTERS_UPRIGHT = 9
_LETTERS_ON_THE_PLOT = 9


class _Sums(NamedTuple):
    """A figure for each column."""

    totals: list[Decimal]
    carried: list[Decimal]
    """From the games before this page."""
    points: list[Decimal]
    """Only where an evening has both money and points. The other two are then the money alone."""


def draw_sheet(
    last: StoredGame, roster: LogRoster, home: Home, *, may_mend: bool, page: int = 1
) -> Markup:
    """Of the log whose last game is given. Page 1 has the latest games."""
    log, language = last.log, get_language()
    finished = last.number - (not last.over)
    page = max(1, min(page, ceil(finished / GAMES_ON_A_PAGE)))
    newest = finished - (page - 1) * GAMES_ON_A_PAGE
    oldest = max(1, newest - GAMES_ON_A_PAGE + 1)
    over = rows_of(log, oldest, newest) if finished else []
    rows = over + (row_in_progress(last) if page == 1 else [])

    totals = totals_after(last)
    players = _players(last, totals, roster)
    names = list(map(roster.name, players))
    sums = _sums(last, totals, players, over, oldest)
    counted = [row for row in rows if not (sums.points and row.in_points)]
    amounts = {cell.amount for row in counted for cell in row.cells} | {*sums.totals, *sums.carried}
    unit = 1 if any(row.in_points for row in counted) else grid.unit_of(amounts)
    figures = [figure(amount, unit, language) for amount in amounts]
    fit = grid.fit(len(players), figures + [figure(each, 1, language) for each in sums.points])
    columns = tuple(zip(players, names, strict=True))
    layout = Layout(home, may_mend, columns, unit, language)
    marks = {mark for row in rows for mark in row.all_marks}
    running = grid.running_totals(sums.carried, players, (r.cells for r in counted if r.over))
    context = {
        "home": home,
        "size": fit.size,
        "totals": sums_html(sums.totals, unit, language),
        "points": sums_html(sums.points, 1, language),
        "carried": oldest > 1 and sums_html(sums.carried, unit, language),
        "rows": rows_html(reversed(rows), layout),
        "in_progress": len(rows) > len(over),
        "legend": legend_html(tuple(mark for mark in grid.Mark if mark in marks), language),
        "in_thousands": unit == grid.THOUSAND,
        "oldest": oldest,
        "newest": newest,
        "earlier": oldest > 1 and page + 1,
        "later": page - 1,
        "plot": _plot(names, running, layout),
    }
    return render("sheet", **context, **_headings(names, fit.letters))


def _players(last: StoredGame, totals: dict[Player, Decimal], roster: LogRoster) -> list[Player]:
    """Whoever has played or has a seat for the next game, in the order that they came."""
    seats = load_carry(last.end).setup.seats
    if last.log.rotation:
        with as_the_table_sees(last) as (_sheet, seated):
            seats = seated.seats
    return [player for player in roster.names if player in totals or player in seats]


def _sums(
    last: StoredGame,
    totals: dict[Player, Decimal],
    players: list[Player],
    rows: list[Row],
    oldest: int,
) -> _Sums:
    def columns(sums: dict[Player, Decimal], less: dict[Player, Decimal]) -> list[Decimal]:
        return [sums.get(player, Decimal(0)) - less.get(player, 0) for player in players]

    carried = totals_after(before) if oldest > 1 and (before := last.log.game(oldest - 1)) else {}
    all_money = len(rows) == last.number - (not last.over) and not any(r.in_points for r in rows)
    points = {} if all_money else points_scored(last.log)
    if not points or is_all_in_points(last.log):
        return _Sums(columns(totals, {}), columns(carried, {}), [])
    earlier = points_scored(last.log, before=oldest)
    return _Sums(columns(totals, points), columns(carried, earlier), columns(points, {}))


def _headings(names: list[str], letters: int) -> dict[str, Any]:
    """A name too long for its column gets small type, and after that an ellipsis.

    If that would leave too little to know it by, all are turned upright, which takes more room.
    """
    short, room = short_names(names, letters), max(letters, grid.small_letters(len(names)))
    longest = [max(map(len, name.split())) for name in short]
    may_cut = room >= _LETTERS_UPRIGHT and len({name[: room - 1] for name in short}) == len(short)
    if upright := max(longest, default=0) > room and not may_cut:
        short = short_names(names, _LETTERS_UPRIGHT)
    classes = [Markup(' class="long"') if n > letters and not upright else "" for n in longest]
    heading = '<th scope="col" title="{}"><span{}>{}</span></th>'
    html = each_as(heading, zip(names, classes, short, strict=True))
    return {"names": html, "upright": upright}


def _plot(names: list[str], running: list[list[Decimal]], layout: Layout) -> dict[str, Any]:
    if (drawn := plot(short_names(names, _LETTERS_ON_THE_PLOT), running)) is None:
        return {}
    line = (
        '<g class="line-{1}"><polyline points="{2} 262,{3}"/><text x="265" y="{3}">{0}</text></g>'
    )
    return {
        "lines": each_as(line, drawn.lines),
        "lowest": figure(drawn.lowest, layout.unit, layout.language),
        "highest": figure(drawn.highest, layout.unit, layout.language),
        "zero": drawn.zero,
    }
