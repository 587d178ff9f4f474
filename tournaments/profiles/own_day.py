"""A player's own view of the tournaments that they are in."""

from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils import timezone

from replays.reading.summaries import Summary
from tournaments.common import versions
from tournaments.models import Dispute, Entry, Player, Round, Seat, Session
from tournaments.rounds.disputes import disputes_in
from tournaments.standings.records import Record, record_of, results_at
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
    games: list[Summary]
    disputes: list[Dispute]

    @property
    def as_of(self) -> str:
        return f"{timezone.localtime(timezone=ZoneInfo(self.entry.tournament.time_zone)):%H:%M}"

    @property
    def disputes_here(self) -> bool:
        table = self.last_seat and self.last_seat.table
        return any(each.table == table and not each.settled_at for each in self.disputes)

    @property
    def may_confirm(self) -> bool:
        asked = self.table and self.table.done and self.entry.tournament.needs_confirmation
        return bool(asked) or self.disputes_here

    @property
    def seat_number(self) -> int | None:
        seats = self.table.seats if self.table else []
        return next((n for n, seat in enumerate(seats, 1) if seat == self.seat), None)


def current_entries(player: Player) -> list[Entry]:
    """The tournaments that are not over or, with none, the latest that is."""
    entries = player.entries.select_related("tournament").order_by("-tournament__date", "-pk")
    return list(entries.filter(tournament__finished=False)[:_MOST_SHOWN] or entries[:1])


def own_version(player: Player, entries: list[Entry]) -> str:
    """It leaves out other tables, whose every game would move the player's place."""
    tables = Session.objects.filter(
        table__seats__entry__in=entries, table__round__status=Round.Status.IN_PLAY
    )
    rounds = (versions.of_rounds(entry.tournament) for entry in entries)
    return versions.joined([versions.of_player(player), *rounds, *map(versions.of_results, tables)])


def own_day(entry: Entry) -> OwnDay:
    version = versions.of_tournament(entry.tournament)
    record = record_of(entry, results_at_version(entry.tournament, version))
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
        list(disputes_in(entry.tournament).filter(entry=entry)),
    )
