"""The events that a tournament follows, and who sat together at them."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments import seating
from tournaments.models import Round, Seat, Tournament, published


def earlier_rounds(tournament: Tournament) -> list[list[int]]:
    """Each week's published rounds, last week first. An event that never began is no week."""
    if not (chain := tournament.earlier_events()):
        return []
    drawn = Round.objects.filter(published(), tournament__in=chain)
    rounds = defaultdict(list)
    for week, round in drawn.values_list("tournament", "pk"):
        rounds[week].append(round)
    return [rounds[week] for week in chain if week in rounds]


def earlier_of(tournament: Tournament) -> seating.Earlier:
    if not (weeks := earlier_rounds(tournament)):
        return seating.Earlier()
    entry_of, opening = _entries_by_player(tournament), weeks[-1][0]
    founders = Seat.objects.filter(round=opening).order_by("entry_id")
    return seating.Earlier(
        weeks=[_tables(rounds, entry_of) for rounds in weeks[: seating.WEEKS_REMEMBERED]],
        # Whoever is not entered this week still needs a number of their own.
        founders=[entry_of.get(p, -p) for p in founders.values_list("entry__player", flat=True)],
        seed=Tournament.objects.get(rounds=opening).seed,
    )


def last_weeks_tables(tournament: Tournament) -> list[seating.Table]:
    weeks = earlier_rounds(tournament)
    return _tables(weeks[0], _entries_by_player(tournament)) if weeks else []


def _entries_by_player(tournament: Tournament) -> dict[int, int]:
    return dict(tournament.entries.values_list("player", "pk"))


def _tables(rounds: Sequence[int], entry_of: dict[int, int]) -> list[seating.Table]:
    """With everybody who had a seat there, as this week's entries."""
    seats = Seat.objects.filter(round__in=rounds).exclude(table=None).order_by("pk")
    tables = defaultdict(list)
    for table, player in seats.values_list("table", "entry__player"):
        if player in entry_of:
            tables[table].append(entry_of[player])
    return list(map(tuple, tables.values()))
