"""All that templates/tournaments/standings/overview.html shows."""

from typing import Any

from tournaments.models import Tournament
from tournaments.standings import reports
from tournaments.standings.podium import podium
from tournaments.standings.results import Results


def overview(
    tournament: Tournament, results: Results, rows: slice = reports.WHOLE
) -> dict[str, Any]:
    """Those `rows` of each table of standings, latest first. Ask `may_see_standings` before."""
    tables = reports.rankings(tournament, reversed(results.phases), rows)
    context = {
        "tournament": tournament,
        "rankings": [ranking for ranking in tables if ranking.lines],
        "tie_breaks": reports.tie_break_names(tournament),
    }
    if tournament.finished:
        context["placings"] = reports.placings(tournament, results, rows)
        context["podium"] = [] if rows.start else podium(tournament, results)
    return context
