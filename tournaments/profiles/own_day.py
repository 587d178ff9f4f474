"""A player's own view of the tournaments that they are in."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from replays.prepared import Argument, prepared
from tournaments.common import versions
from tournaments.models import Dispute, Entry, Player, Round, Seat, Session, SignUpPage
from tournaments.standings.records import Record, TableResult, record_to_show, results_at
from tournaments.standings.results import results_at_version
from tournaments.tables.board import TableState, state_to_show

_MOST_SHOWN = 3


class OwnDay(NamedTuple):
    entry: Entry
    record: Record
    seat: Seat | None
    """In the round that is being played."""
    table: TableState | None
    last_seat: Seat | None
    """At the latest table that they can still dispute, whose `games` these are."""
    games: list[TableResult]
    disputes: list[Dispute]

    @property
    def as_of(self) -> str:
        return f"{timezone.localtime(timezone=ZoneInfo(self.entry.tournament.time_zone)):%H:%M}"

    @property
    def status(self) -> str:
        """Where there is no check-in, somebody who has a place is not told that they checked in."""
        present = self.entry.status == Entry.Status.PRESENT
        if present and not self.entry.tournament.needs_check_in:
            return _("You are in")
        return self.entry.get_status_display()

    @property
    def disputes_here(self) -> bool:
        table = self.last_seat and self.last_seat.table
        return any(each.table == table and not each.settled_at for each in self.disputes)

    @property
    def may_confirm(self) -> bool:
        asked = self.table and self.table.done and self.entry.tournament.needs_confirmation
        return bool(asked) or self.disputes_here

    @property
    def public_page(self) -> SignUpPage | None:
        """Until their first round. It has the place and the time, and lets them withdraw."""
        if self.record.rounds or self.entry.tournament.finished:
            return None
        page: SignUpPage | None = getattr(self.entry.tournament, "sign_up_page", None)
        return page if page and page.status != SignUpPage.Status.HIDDEN else None

    @property
    def seat_number(self) -> int | None:
        seats = self.table.seats if self.table else []
        return next((n for n, seat in enumerate(seats, 1) if seat == self.seat), None)


def current_entries(player: Player) -> list[Entry]:
    """The nearest tournaments that are not over, and the latest to finish if none is later."""
    today, finished = timezone.localdate(), _last_finished(player.pk)
    nearest = sorted(_going_on(player.pk), key=lambda entry: abs(entry.tournament.date - today))
    going_on = nearest[:_MOST_SHOWN]
    dates = [entry.tournament.date for entry in going_on if entry.tournament.date <= today]
    return going_on + [e for e in finished if all(e.tournament.date >= day for day in dates)]


def own_version(player: Player, entries: list[Entry]) -> str:
    """It leaves out other tables, whose every game would move the player's place."""
    tables = (session for entry in entries for session in _in_play(entry.pk))
    rounds = (versions.of_rounds(entry.tournament) for entry in entries)
    return versions.joined([versions.of_player(player), *rounds, *map(versions.of_results, tables)])


def own_day(entry: Entry) -> OwnDay:
    results = results_at_version(entry.tournament, versions.of_tournament(entry.tournament))
    record = record_to_show(entry, results, None, own=True)
    seat = next((each.seat for each in record.rounds if each.seat.round.is_live), None)
    seats = [] if entry.tournament.finished else [each.seat for each in record.rounds]
    last = next((each for each in reversed(seats) if each.table), None)
    session = last.table.session if last and last.table else None
    table = state_to_show(session) if session and last is seat else None
    return OwnDay(
        entry,
        record,
        seat,
        table,
        last,
        results_at(session) if session and (table is None or table.progress.over) else [],
        _disputes_of(entry.pk),
    )


def _entries(player: Argument) -> QuerySet[Entry]:
    entries = Entry.objects.filter(player=player).order_by("-tournament__date", "-pk")
    return entries.select_related("tournament__sign_up_page", "player")


@prepared
def _going_on(player: Argument) -> QuerySet[Entry]:
    return _entries(player).filter(tournament__finished=False)


@prepared
def _last_finished(player: Argument) -> QuerySet[Entry]:
    return _entries(player).filter(tournament__finished=True)[:1]


@prepared
def _in_play(entry: Argument) -> QuerySet[Session]:
    return Session.objects.filter(
        table__seats__entry=entry, table__round__status=Round.Status.IN_PLAY
    )


@prepared
def _disputes_of(entry: Argument) -> QuerySet[Dispute]:
    return Dispute.objects.filter(entry=entry).select_related("table__round", "entry__player")
