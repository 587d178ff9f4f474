"""Changing a draft by hand, and what that does to repeats and constraints."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import combinations, count
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments import seating
from tournaments.models import Entry, Round, Seat, Stage
from tournaments.rounds.changing import changing
from tournaments.rounds.constraints import constraints_of
from tournaments.rounds.seat_plans import history_of
from tournaments.rounds.weeks import last_weeks_tables
from tournaments.standings.cuts import Cut, exchanged
from tournaments.standings.results import results_of


class Flaws(NamedTuple):
    repeats: list[tuple[int, int, int]]
    """Two entries who meet again, and how often they have met."""
    together: list[tuple[int, int]]
    """Pairs who were to be kept apart."""
    moved: list[int]
    """Those who are not at their fixed table."""
    team_mates: list[tuple[int, int]]
    """Those who share a table or, in a match of two teams, who sit side by side."""
    last_week: list[tuple[int, int]]
    """Pairs who met at the event that this one follows."""


def flaws_of(draft: Round) -> Flaws:
    tables: dict[int, tuple[int, ...]] = {}
    for number, entry in draft.seats.exclude(table=None).values_list("table__number", "entry"):
        tables[number] = (*tables.get(number, ()), entry)
    tournament, round = draft.tournament, tuple(tables.values())
    constraints, field = constraints_of(tournament), draft.seats.values_list("entry", flat=True)
    teams = seating.Teams(constraints.teams, field, tournament.table_size)
    pairs = (pair for table in round for pair in combinations(table, 2))

    def met_in(history: list[seating.Played]) -> list[tuple[int, int, int]]:
        return [met for met in seating.repeats(round, history) if not teams.are_partners(*met[:2])]

    last_week = seating.Played(tuple(last_weeks_tables(tournament)))
    return Flaws(
        repeats=met_in(history_of(tournament)),
        together=[pair for pair in pairs if frozenset(pair) in constraints.apart],
        moved=[p for n, table in tables.items() for p in table if constraints.fixed.get(p, n) != n],
        team_mates=teams.misplaced(round),
        last_week=[(one, other) for one, other, _times in met_in([last_week])],
    )


def exchange_seats(*, round: Round, entry: Entry, other: Entry, author: str) -> None:
    """`other` may be sitting out, or may have missed the cut."""
    with _changing_draft(round, author) as log:
        if entry == other or other.status != Entry.Status.PRESENT:
            raise Declined("invalid", _("Choose another player who is checked in."))
        seats = [_seat_of(round, entry), *round.seats.filter(entry=other)]
        round.seats.filter(entry__in=[entry, other]).delete()
        for seat, newcomer in zip(seats, (other, entry), strict=False):
            seat.entry = newcomer
            seat.save(force_insert=True)
        if round.cut and len(seats) == 1:
            last = results_of(round.tournament).phases[-1]
            round.cut = exchanged(
                Cut(**round.cut), entry.pk, other.pk, last.groups, last.places
            )._asdict()
            round.save(update_fields=["cut"])
        phrase = gettext_noop("Exchanged the seats of {player} and {other} at {event}.")
        log(phrase, player=entry.player, other=other.player)


def move_player(*, round: Round, entry: Entry, table: int | None, author: str) -> None:
    """To a free seat at that table, or with None to sit the round out."""
    with _changing_draft(round, author) as log:
        seat = _seat_of(round, entry)
        if table == (seat.table and seat.table.number):
            return
        if seat.table and seat.table.seats.count() <= 2:
            raise Declined("too_few", _("That would leave a table with one player."))
        if table is None and (round.cut or round.stage.kind == Stage.Kind.KNOCKOUT):
            raise Declined("invalid", _("Nobody sits out in a knockout, or after a cut."))
        size = round.tournament.table_size
        target = None if table is None else round.tables.filter(number=table).first()
        if table is not None and (target is None or target.seats.count() >= size):
            raise Declined("full", _("Table %(number)d has no free seat.") % {"number": table})
        seat.table, seat.position = target, _free_position(target.seats.all()) if target else None
        seat.save()
        log(gettext_noop("Moved {player} at {event}."), player=entry.player)


def _free_position(seats: Iterable[Seat]) -> int:
    taken = {seat.position for seat in seats}
    return next(position for position in count(1) if position not in taken)


@contextmanager
def _changing_draft(round: Round, author: str) -> Iterator[Callable[..., None]]:
    with changing(round.tournament, author) as log:
        if not Round.objects.filter(pk=round.pk, status=Round.Status.DRAFT).exists():
            raise Declined("published", _("That round is no longer a draft."))
        round.refresh_from_db(fields=["cut"])
        yield log


def _seat_of(round: Round, entry: Entry) -> Seat:
    if seat := round.seats.filter(entry=entry).select_related("table").first():
        return seat
    raise Declined("not_seated", _("%(player)s is not in this round.") % {"player": entry})
