"""Who sits at a table of a published round: the one owner of its seats and `Seats` lines.

The log says who played, and in which order. A table's `SeatChange` rows say who comes and goes
at which game, which for a paper table may be well ahead of the log. From the two, this module
seats each game as the log reaches it, and keeps the round's rows in step.
"""

from collections.abc import Sequence
from functools import cached_property

from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.events import Line, Seats
from engine.spelling import folded
from replays.errors import Declined
from replays.models import Log
from replays.prepared import Argument, prepared
from replays.reading.games import last_game
from replays.recording import writing
from replays.recording.dealer import before_the_deal
from replays.store.roster import LogRoster
from replays.store.sheets import Sheet
from tournaments.common.limits import MAX_GAMES
from tournaments.common.versions import refresh_players
from tournaments.models import Entry, Round, Seat, SeatChange, Stage, Table
from tournaments.players.attendance import enrol_newcomers
from tournaments.tables.progress import Done, Progress, why_done


class LineUp:
    """A table's players from the game in hand on. Each is a `Player.spelling`."""

    def __init__(self, table: Table, log: Log, sheet: Sheet, roster: LogRoster) -> None:
        self.table, self.log, self.sheet, self.roster = table, log, sheet, roster
        self.changes = _changes_at(table.pk)
        for change in self.changes:
            change.table = table
        self.progress = Progress.of(log, sheet)
        self.number = self.progress.over + 1
        """Of the game in hand, or the next."""
        self.first_open = self.number + sheet.under_way
        """The first game whose seats can still change."""
        self.in_log = [folded(roster.name(player)) for player in sheet.table.setup.seats]

    @classmethod
    def of(cls, table: Table) -> "LineUp":
        """Within a transaction it stays true, because the log is locked."""
        logs = (
            Log.objects.select_for_update(of=["self"])
            if connection.in_atomic_block
            else Log.objects
        )
        log = logs.get(session=table.session_id)
        table.refresh_from_db(fields=["last_game"])
        return cls(table, log, Sheet.of(last_game(log)), LogRoster(log))

    @classmethod
    def while_writing(cls, table: Table, writer: writing.LogWriter) -> "LineUp":
        assert isinstance(writer.log, Log)
        return cls(table, writer.log, writer.sheet, writer.roster)

    @cached_property
    def done(self) -> Done | None:
        return why_done(self.table, self.progress, seated=len(self.at(self.number)))

    @property
    def stopped(self) -> bool:
        """Done, whoever comes."""
        return self.done not in (None, Done.ALONE)

    @property
    def after_last(self) -> int:
        """A change from this game on comes after the round."""
        if self.stopped:
            return self.first_open
        games = self.table.round.games
        return (
            self.number + games - self.progress.played if games else max(MAX_GAMES, self.number) + 1
        )

    @property
    def usual_game(self) -> int:
        """From which game a change holds if nobody says. An earlier one shows how far play is."""
        games = (each.from_game for each in self.changes if each.from_game < self.after_last)
        return max([self.first_open, *games])

    @property
    def now(self) -> list[str]:
        """A table that has stopped keeps its last seats, unless it was deserted first."""
        due = self.at(self.number)
        deserted = self.done is Done.CLOSED and len(due) < 2
        return self.in_log if self.sheet.under_way or (self.stopped and not deserted) else due

    @property
    def in_the_end(self) -> list[str]:
        return self.at(max([self.number, *(each.from_game for each in self.changes)]))

    def at(self, number: int) -> list[str]:
        """A change gives the same players whether or not the log has it yet."""
        seats = self.in_log
        for each in reversed(self.changes):
            if each.from_game >= self.first_open:
                seats = _swapped(seats, each.newcomer, each.leaver, each.position)
        for each in self.changes:
            if self.first_open <= each.from_game <= number:
                seats = _swapped(seats, each.leaver, each.newcomer, each.position)
        return self.in_log if set(seats) == set(self.in_log) else seats

    def to_come(self) -> list[list[str]]:
        later = {each.from_game for each in self.changes if each.from_game > self.number}
        return [self.now, *map(self.at, later)]

    def everybody(self) -> set[str]:
        """Whoever has had a game here, or is to."""
        earlier = self.log.games.filter(number__lt=self.sheet.number).values_list(
            "seats", flat=True
        )
        players = {player for row in earlier for player in row.split()}
        players.update(self.sheet.table.seats if self.sheet.over else ())
        return {folded(self.roster.name(player)) for player in players}.union(*self.to_come())

    def seats_due(self) -> Seats | None:
        """The line that the log lacks for its next game, if it does."""
        if self.done or self.now == self.in_log:
            return None
        changed = (entry for each in self.changes for entry in (each.leaver, each.newcomer))
        names = [*(str(entry) for entry in changed if entry), *self.roster.names.values()]
        by_spelling = {folded(name): name for name in names}
        return Seats(tuple(by_spelling[player] for player in self.now))


def table_size(round: Round) -> int:
    return (round.stage.kind == Stage.Kind.FINAL and round.stage.cut) or round.tournament.table_size


def bring_into_step(table: Table, author: str) -> None:
    """After any change to the table or its log."""
    line_up = LineUp.of(table)
    if seats := line_up.seats_due():
        _check_room(line_up)
        _write(line_up, seats, author)
        line_up = LineUp.of(table)
    _store(line_up)


def seat_next_game(table: Table, writer: writing.LogWriter) -> None:
    """As part of the tap that ended a game, so that an undo takes both back."""
    line_up = LineUp.while_writing(table, writer)
    if seats := line_up.seats_due():
        writer.write(Line(seats))
    _store(line_up)


def save_change(change: SeatChange, author: str) -> None:
    """A new change, or one with another `from_game`."""
    line_up = LineUp.of(change.table)
    if change.from_game < line_up.first_open:
        raise begun(change.from_game)
    change.save()
    _check_order(change, line_up.changes)
    _check_room(LineUp.of(change.table))
    bring_into_step(change.table, author)


def check_correction(before: LineUp, players: set[str]) -> None:
    """A correction may bring in only a player of the tournament who is free to sit there."""
    table, after = before.table, LineUp.of(before.table)
    staying = set(after.in_the_end) - set(before.in_the_end) if table.round.is_live else set()
    for spelling in (after.everybody() - players) | staying:
        entry = table.round.tournament.entries.filter(player__spelling=spelling).first()
        if entry is None or (spelling in staying and entry.status != Entry.Status.PRESENT):
            name = entry or next(n for n in after.roster.names.values() if folded(n) == spelling)
            message = _("%(player)s is not checked in at this tournament. See to that first.")
            raise Declined("not_entered", message % {"player": name})
        check_free(entry, table)
    _check_room(after)


def check_free(entry: Entry, table: Table) -> None:
    if _sits_elsewhere(entry, table):
        raise has_a_table(entry)


def has_a_table(entry: Entry) -> Declined:
    return Declined(
        "seated", _("%(player)s already has a table in this round.") % {"player": entry}
    )


def begun(number: int) -> Declined:
    message = _("Game %(number)d has been recorded or begun. To change its players, correct it.")
    return Declined("game_begun", message % {"number": number})


def no_free_seat(number: int) -> Declined:
    return Declined("full", _("Table %(number)d has no free seat.") % {"number": number})


def _sits_elsewhere(entry: Entry, table: Table) -> bool:
    return entry.seats.filter(round=table.round, table__isnull=False).exclude(table=table).exists()


def _swapped(seats: list[str], out: Entry | None, entry: Entry | None, position: int) -> list[str]:
    leaver, newcomer = (each and each.player.spelling for each in (out, entry))
    place = seats.index(leaver) if leaver in seats else position - 1
    rest = [player for player in seats if player != leaver]
    return rest if not newcomer or newcomer in rest else [*rest[:place], newcomer, *rest[place:]]


def _check_order(change: SeatChange, others: Sequence[SeatChange]) -> None:
    """Nobody leaves before they came, or comes back before they left."""
    players = {change.leaver, change.newcomer} - {None}
    for other in others:
        crossed = (other.pk - change.pk) * (other.from_game - change.from_game) < 0
        if crossed and players & {other.leaver, other.newcomer}:
            message = _("That does not fit another change: %(change)s, from game %(number)d.")
            raise Declined("invalid", message % {"change": other, "number": other.from_game})


def _check_room(line_up: LineUp) -> None:
    table, to_come = line_up.table, line_up.to_come()
    if max(map(len, to_come)) > table.round.tournament.table_size:
        raise no_free_seat(table.number)
    joining = set().union(*to_come) - set(line_up.in_log)
    for entry in table.round.tournament.entries.filter(player__spelling__in=joining):
        check_free(entry, table)


def _write(line_up: LineUp, seats: Seats, author: str) -> None:
    with (
        before_the_deal(line_up.log, author),
        writing.writing(line_up.log, author=author) as writer,
    ):
        writer.write(Line(seats))
    assert line_up.table.session
    enrol_newcomers(line_up.table.session)


def _store(line_up: LineUp) -> None:
    table, positions = line_up.table, {player: n for n, player in enumerate(line_up.now, 1)}
    everybody, stored = line_up.everybody(), dict(_positions_at(table.pk))
    if stored == {player: positions.get(player) for player in everybody}:
        return
    seats = Seat.objects.filter(table=table)
    refresh_players(spelling__in=everybody ^ stored.keys())
    seats.exclude(entry__player__spelling__in=everybody).delete()
    seats.update(position=None)
    entries = table.round.tournament.entries.filter(player__spelling__in=everybody)
    for entry in entries.select_related("player"):
        if not _sits_elsewhere(entry, table):
            place = {"table": table, "position": positions.get(entry.player.spelling)}
            table.round.seats.update_or_create(entry=entry, defaults=place)


@prepared
def _changes_at(table: Argument) -> QuerySet[SeatChange]:
    return SeatChange.objects.filter(table=table).select_related(
        "leaver__player", "newcomer__player"
    )


@prepared
def _positions_at(table: Argument) -> QuerySet[Seat, tuple[str, int | None]]:
    return Seat.objects.filter(table=table).values_list("entry__player__spelling", "position")
