"""What happens to one table in a round: extra time, and a new card."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.hall.board import state_of
from tournaments.hall.changing import changing
from tournaments.hall.limits import MAX_MINUTES
from tournaments.hall.progress import set_last_game, time_is_up
from tournaments.hall.rounds import check_live, lock_logs
from tournaments.hall.seats import bring_into_step
from tournaments.live_pages import refresh_sessions
from tournaments.models import Table
from tournaments.sessions import open_table_link, revoke_table_link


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
