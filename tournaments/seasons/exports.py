"""A season's standings, and the results behind them, as the rows of a spreadsheet."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.common.spreadsheets import Cell
from tournaments.seasons.table import SeasonTable


def standings_rows(table: SeasonTable) -> Iterator[list[Cell]]:
    yield [_("Place"), _("Player"), _("Points"), _("Counted"), _("Played")]
    for player, standing in table.rows:
        counts = len(standing.counted), len(standing.results)
        yield [standing.place, str(player), standing.points, *counts]


def results_rows(table: SeasonTable) -> Iterator[list[Cell]]:
    """Each player's results, in the table's order. Those that are counted add up to their total."""
    working = [_("Place"), _("Players"), _("For the place"), _("Weight"), _("Points")]
    yield [_("Player"), _("Date"), _("Event"), *working, _("Counted")]
    for row in table.rows:
        for event, result, counted in table.outings(row):
            figures = result.place, result.field, result.place_points, event.weight, result.points
            yield [str(row.player), event.date, event.name, *figures, result.points * counted]
