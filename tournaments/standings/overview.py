"""All that templates/tournaments/standings/overview.html shows."""

from collections.abc import Iterable
from typing import Any

from tournaments.models import Tournament
from tournaments.standings import reports
from tournaments.standings.bracket import bracket
from tournaments.standings.podium import podium
from tournaments.standings.results import Phase, Results

_MOST_TABLES = 32
"""Of a round in the bracket. With more, its final would be too far down the page to find."""


def overview(
    tournament: Tournament, results: Results, rows: slice = reports.WHOLE
) -> dict[str, Any]:
    """Those `rows` of each table of standings, latest first. Ask `may_see_standings` before."""

    def rankings(phases: Iterable[Phase]) -> list[reports.Ranking]:
        return [each for each in reports.rankings(tournament, phases, rows) if each.lines]

    phases = results.phases[::-1]
    context = {
        "tournament": tournament,
        "rankings": rankings(each for each in phases if not each.is_knockout),
        "knockouts": rankings(each for each in phases if each.is_knockout),
        "bracket": [] if rows.start else bracket(tournament, results, _MOST_TABLES),
        "tie_breaks": reports.tie_break_names(tournament),
    }
    if tournament.finished:
        # With no cut the cross-table has the places already, and lacks only the prizes.
        repeats = len(phases) == 1 and not tournament.awards_kept
        placings = reports.placings(tournament, results, rows)
        context["placings"] = [each for each in placings if each.entry.prize or not repeats]
        context["podium"] = [] if rows.start else podium(tournament, results)
    return context
