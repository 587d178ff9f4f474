"""A season's standings as the rows of a spreadsheet."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from tournaments.common.spreadsheets import Cell
from tournaments.seasons.table import SeasonTable


def standings_rows(table: SeasonTable) -> Iterator[list[Cell]]:
    yield [_("Place"), _("Player"), _("Points"), _("Counted"), _("Played")]
    for player, standing in table.rows:
        counts = len(standing.counted), len(standing.results)
        yield [standing.place, str(player), standing.points, *counts]
