"""What an official does about one table: extra time, its changes of seats, and a new card."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.common.limits import MAX_MINUTES
from tournaments.common.versions import refresh_sessions
from tournaments.models import SeatChange, Table
from tournaments.rounds.changing import changing
from tournaments.rounds.transitions import check_live, lock_logs
from tournaments.sessions.sharing import open_table_link, revoke_table_link
from tournaments.tables import seats
from tournaments.tables.board import state_of
from tournaments.tables.progress import set_last_game, time_is_up
from tournaments.tables.seats import LineUp, bring_into_step


def give_extra_time(*, table: Table, minutes: int, author: str) -> None:
    """`minutes` is all that the table has been given, so a double click adds nothing."""
    with changing(table.round.tournament, author) as log:
        check_live(table.round)
        if not table.round.minutes:
            raise Declined("no_clock", _("This round has no clock."))
        lock_logs(table.round, pk=table.pk)
        table.refresh_from_db(fields=["last_game"])
        table.extra_minutes = min(minutes, MAX_MINUTES)
        table.save(update_fields=["extra_minutes"])
        if not time_is_up(table):
            set_last_game(table, None)
        bring_into_step(table, author)
        refresh_sessions(table=table)
        phrase = gettext_noop("Gave table {number} of {event} extra time, in minutes: {minutes}.")
        log(phrase, number=table.number, minutes=table.extra_minutes)


def replace_card(*, table: Table, author: str) -> None:
    """The old card stops working, and so does every phone that scanned it."""
    tournament = table.round.tournament
    with changing(tournament, author) as log:
        check_live(table.round)
        session = state_of(table).session
        revoke_table_link(session=session)  # Which renews the card.
        open_table_link(session=session)
        log(gettext_noop("Replaced the card of table {number} of {event}."), number=table.number)


def move_change(*, change: SeatChange, from_game: int, author: str) -> None:
    """Puts right the game from which a change holds, while neither game has been recorded."""
    with changing(change.table.round.tournament, author) as log:
        if change.from_game < LineUp.of(change.table).first_open:
            raise seats.begun(change.from_game)
        change.from_game = from_game
        change_seats(change, author)
        phrase = gettext_noop(
            "Moved a change of seats at table {number} of {event} to game {game}."
        )
        log(phrase, number=change.table.number, game=from_game)


def change_seats(change: SeatChange, author: str) -> None:
    seats.save_change(change, author)
    refresh_sessions(table=change.table)
