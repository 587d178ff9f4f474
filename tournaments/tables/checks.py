"""The checks on a write to a tournament table's log. A club night's log has none."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from replays.errors import Declined
from replays.models import locked
from replays.prepared import Argument, first, prepared
from replays.recording.writing import LogWriter
from replays.write_queue import in_turn
from tournaments.common.versions import refresh_players, refresh_tournaments
from tournaments.models import Entry, Round, Session, Table, TableCard, Tournament
from tournaments.standings.awards import award_again
from tournaments.tables.progress import Done, in_words, note_game_in_hand
from tournaments.tables.seats import LineUp, seat_next_game


def table_of(session: Session) -> Table | None:
    return first(_table_of(session.pk))


@prepared
def _table_of(session: Argument) -> QuerySet[Table]:
    return Table.objects.select_related("round__tournament").filter(session=session).order_by()


@prepared
def _in_its_round(session: Argument) -> QuerySet[Table]:
    return Table.objects.select_related("round").filter(session=session).order_by()


@prepared
def _statuses(session: Argument) -> QuerySet[Table, tuple[int, str, str | None]]:
    tables = Table.objects.filter(session=session).order_by()
    return tables.values_list("round__tournament", "round__status", "seats__entry__status")


@contextmanager
def changing_log(session: Session) -> Iterator[Table | None]:
    """One transaction for any change of a log. Fees, places and prizes follow it."""
    with in_turn(), transaction.atomic():
        rows = _statuses(session.pk)
        if not rows:
            yield None
            return
        # Most tables can move no fee or prize, and so need not queue for their tournament.
        pk, status, _seat = rows[0]
        somebody_gone = any(each != Entry.Status.PRESENT for *_table, each in rows)
        moves_money = somebody_gone or status != Round.Status.IN_PLAY
        tournament = Tournament.objects.select_for_update().get(pk=pk) if moves_money else None
        table = first(_in_its_round(session.pk)) if locked(session.log_id) else None
        if table is None:
            raise Declined("not_in_play", _("That round is not being played."))
        note_game_in_hand(table, session.log)
        yield table
        if tournament:
            award_again(tournament)
            refresh_tournaments(pk=tournament.pk)
            if not table.round.is_live:
                refresh_players(entries__tournament=tournament)


@contextmanager
def within_the_round(table: Table, writer: LogWriter) -> Iterator[None]:
    """Checks what is written meanwhile, and seats the next game if that ends one."""
    number, over, seats = (
        writer.sheet.number,
        writer.sheet.over,
        set(writer.sheet.table.setup.seats),
    )
    # A game that is under way can always be finished.
    done = not writer.sheet.under_way and LineUp.while_writing(table, writer).done
    rotation = writer.log.rotation
    yield
    adds_to_a_result = over and writer.sheet.number == number
    if done and not adds_to_a_result:
        advice = _("If this game was played in time, show it to a referee.")
        late = done is Done.TIME_UP
        raise Declined(done, in_words(done, table.round) + (f" {advice}" if late else ""))
    if set(writer.sheet.table.setup.seats) != seats or writer.log.rotation not in (rotation, ""):
        message = _(
            "The round decides who plays at this table. To change that, withdraw, substitute or"
            " seat a player on their own page."
        )
        raise Declined("seats_of_the_round", message)
    if not writer.sheet.under_way:
        seat_next_game(table, writer)


def check_phone_may_record(table: Table | None) -> None:
    if table and not table.round.is_live:
        raise Declined("closed", _("This round has ended. Ask a referee or the organiser."))


def renew_card(session: Session) -> None:
    """The old card would lead to the table's next link."""
    if (table := table_of(session)) and table.round.is_live:
        place = {"tournament": table.round.tournament, "number": table.number}
        TableCard.objects.filter(**place).delete()
        TableCard.objects.create(**place)
