"""What the organiser has asked of the seating, and what to say when it cannot be done."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from replays.errors import Declined
from tournaments import seating
from tournaments.models import KeptApart, Tournament
from tournaments.seating import Obstacle

_OBSTACLES = {
    Obstacle.NO_SUCH_TABLE: _("This round has no table %(table)s, which is fixed for %(players)s."),
    Obstacle.TABLE_FULL: _("Table %(table)s is fixed for more than it can seat: %(players)s."),
    Obstacle.FIXED_TOGETHER: _(
        "%(players)s are kept apart, but both are fixed to table %(table)s."
    ),
    Obstacle.CANNOT_KEEP_APART: _("There are too few tables to keep these apart: %(players)s."),
    Obstacle.TOO_TANGLED: _("No seating was found that meets every wish about %(players)s."),
}


def constraints_of(tournament: Tournament) -> seating.Constraints:
    wishes = KeptApart.objects.filter(first__tournament=tournament).order_by("pk")
    entries = tournament.entries.exclude(fixed_table=None, team="").order_by("pk")
    rows = entries.values_list("pk", "fixed_table", "team")
    return seating.Constraints(
        apart=frozenset(map(frozenset, wishes.values_list("first", "second"))),
        fixed={pk: table for pk, table, _team in rows if table},
        teams={pk: team for pk, _table, team in rows if team},
    )


@contextmanager
def obstacles_in_words(tournament: Tournament) -> Iterator[None]:
    try:
        yield
    except seating.Impossible as error:
        entries = (
            tournament.entries.filter(pk__in=error.players).select_related("player").order_by("pk")
        )
        facts = {"players": ", ".join(map(str, entries[:12])), "table": error.table}
        raise Declined("impossible", str(_OBSTACLES[error.code]) % facts) from None
