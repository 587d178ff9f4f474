"""Whether a table may take another game. The phone, key-in, the board and the API all ask here."""

from datetime import datetime, timedelta
from enum import StrEnum, auto
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from replays.models import Game, Log
from replays.prepared import Argument, prepared
from replays.store.sheets import Sheet
from tournaments.models import Round, Table


class Done(StrEnum):
    """Why a table takes no more games."""

    PLAYED_OUT = auto()
    TIME_UP = auto()
    CLOSED = auto()
    ALONE = auto()


class Progress(NamedTuple):
    over: int
    """The number of the last game that is over."""
    played: int
    """Those of them that are not void."""
    closed: bool

    @classmethod
    def of(cls, log: Log, sheet: Sheet) -> "Progress":
        """`sheet` is the log's last game, which need not have been stored yet."""
        earlier = len(_counted_before(log.pk, sheet.number))
        counts = sheet.over and not sheet.void
        return cls(sheet.number - (not sheet.over), earlier + counts, log.closed)


@prepared
def _counted_before(log: Argument, number: Argument) -> QuerySet[Game, int]:
    games = Game.objects.filter(log=log, number__lt=number, void=False)
    return games.values_list("number", flat=True)


def why_done(table: Table, progress: Progress, *, seated: int) -> Done | None:
    if table.round.games and progress.played >= table.round.games:
        return Done.PLAYED_OUT
    if table.last_game and progress.over >= table.last_game:
        return Done.TIME_UP
    if progress.closed:
        return Done.CLOSED
    return Done.ALONE if seated < 2 else None


def in_words(done: Done, round: Round) -> str:
    match done:
        case Done.PLAYED_OUT:
            return ngettext(
                "This table has played its %(games)d game for this round.",
                "This table has played its %(games)d games for this round.",
                round.games or 0,
            ) % {"games": round.games}
        case Done.TIME_UP:
            return _("Time is up, and this table has played its last game of the round.")
        case Done.CLOSED:
            return _("This table is closed, and takes no more games.")
        case Done.ALONE:
            return _("Too few players are left at this table for another game.")


def deadline_of(round: Round, extra_minutes: int = 0) -> datetime | None:
    """Added in UTC, so that a round is as long as it says on the night that the clocks change."""
    if round.clock_started_at is None or round.minutes is None:
        return None
    return round.clock_started_at + timedelta(minutes=round.minutes + extra_minutes)


def time_is_up(table: Table) -> bool:
    deadline = deadline_of(table.round, table.extra_minutes)
    return deadline is not None and deadline <= timezone.now()


def note_game_in_hand(table: Table, log: Log) -> None:
    """Comes before every change of the log, so the first after the deadline finds it as it was."""
    if table.last_game is None and time_is_up(table):
        set_last_game(table, log.games.filter(over=True).count() + 1)


def set_last_game(table: Table, number: int | None) -> None:
    table.last_game = number
    table.save(update_fields=["last_game"])
