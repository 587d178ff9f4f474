"""A round's status: draft, in play, ended. Every transition is here."""

from collections.abc import Sequence

from django.db.models import Prefetch
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.stakes import write_stake
from replays.errors import Declined
from replays.models import Event, Log
from replays.recording.writing import close_log
from replays.store.sheets import is_play, stored_lines
from tournaments.common.versions import refresh_sessions
from tournaments.models import (
    Dispute,
    Penalty,
    Round,
    Seat,
    SeatChange,
    Session,
    Table,
    TableCard,
    Tournament,
)
from tournaments.rounds.changing import changing
from tournaments.rounds.disputes import check_undisputed
from tournaments.rounds.schedule import NextRound, is_out_of_date
from tournaments.rounds.seat_plans import SeatPlan
from tournaments.sessions.setup import start_session
from tournaments.sessions.sharing import open_table_link
from tournaments.standings.results import results_of
from tournaments.tables.board import TableState, board

Status = Round.Status


def store_draft(tournament: Tournament, coming: NextRound, plan: SeatPlan, *, basis: str) -> Round:
    """In the place of any other."""
    drop_draft(tournament)
    round = tournament.rounds.create(
        stage=coming.stage,
        number=coming.number,
        basis=basis,
        games=coming.stage.games,
        minutes=coming.stage.minutes,
        cut=coming.cut and coming.cut._asdict(),
    )
    rows = Table.objects.bulk_create(
        Table(round=round, number=number, match=plan.matches.get(players[0]))
        for number, players in plan.tables.items()
    )
    places: dict[int, dict[str, object]] = {
        entry: {"table": row, "position": position}
        for row in rows
        for position, entry in enumerate(plan.tables[row.number], 1)
    }
    places |= {entry: {"bye": True, "match": plan.matches.get(entry)} for entry in plan.byes}
    Seat.objects.bulk_create(
        Seat(round=round, entry_id=entry, **places.get(entry, {})) for entry in coming.field
    )
    return round


def drop_draft(tournament: Tournament, **only: object) -> None:
    tournament.rounds.filter(status=Status.DRAFT, **only).delete()


def publish_round(*, round: Round, author: str) -> None:
    """Opens a session for each table, and draws its first dealer."""
    tournament = round.tournament
    with changing(tournament, author) as log:
        if not _reloaded(round).is_draft:
            return
        check_undisputed(tournament)
        if is_out_of_date(round, results_of(tournament)):
            message = _("Something that the draw rested on has changed. Draw this round again.")
            raise Declined("out_of_date", message)
        seats = Seat.objects.select_related("entry__player")
        tables = list(round.tables.prefetch_related(Prefetch("seats", seats)))
        for table in tables:
            table.session = _open_table(table, author)
        Table.objects.bulk_update(tables, ["session"], batch_size=200)
        cards = (TableCard(tournament=tournament, number=table.number) for table in tables)
        TableCard.objects.bulk_create(cards, ignore_conflicts=True)
        round.status, round.published_at = Status.IN_PLAY, timezone.now()
        round.save()
        log(gettext_noop("Published round {number} of {event}."), number=round.number)


def take_back_round(*, round: Round, author: str) -> None:
    """Makes it a draft again, so long as that loses nothing."""
    with changing(round.tournament, author) as log:
        check_live(round)
        logs = lock_logs(round)
        if _has_play(logs) or Dispute.objects.filter(table__round=round).exists():
            raise Declined("started", _("Play has been recorded in this round, so it must stand."))
        _unpublish_seats(round)
        round.tables.update(session=None, extra_minutes=0, accepted_seq=None, last_game=None)
        Session.objects.filter(log__in=logs).delete()
        Log.objects.filter(pk__in=logs).delete()
        given = Penalty.objects.filter(
            entry__tournament=round.tournament, round_number=round.number
        )
        given.update(round_number=max(round.number - 1, 1))
        round.status, round.published_at, round.clock_started_at = Status.DRAFT, None, None
        round.save()
        log(gettext_noop("Took back round {number} of {event}."), number=round.number)


def start_clock(*, round: Round, author: str) -> None:
    with changing(round.tournament, author) as log:
        check_live(round)
        if not round.minutes:
            raise Declined("no_clock", _("This round has no clock."))
        if round.clock_started_at is None:
            round.clock_started_at = timezone.now()
            round.save()
            refresh_sessions(table__round=round)
            log(
                gettext_noop("Started the clock of round {number} of {event}."), number=round.number
            )


def end_round(*, round: Round, early: bool = False, author: str) -> None:
    """With `early`, tables that are still playing or unconfirmed stand as they are."""
    with changing(round.tournament, author) as log:
        if _reloaded(round).has_ended:
            return
        check_live(round)
        lock_logs(round)
        for state in check_can_end(round, early=early):
            try:
                close_log(log=state.session.log, author=author)
            except Declined as declined:
                raise _at(state, declined.code, declined.message) from None
        refresh_sessions(table__round=round)
        round.status, round.ended_at = Status.ENDED, timezone.now()
        round.save()
        log(gettext_noop("Ended round {number} of {event}."), number=round.number)


def check_can_end(round: Round, *, early: bool = False) -> list[TableState]:
    check_undisputed(round.tournament)
    states = board(round).tables
    for state in [] if early else states:
        if not state.done:
            raise _at(state, "still_playing", _("It is still playing."))
        if not state.confirmed:
            raise _at(state, "unconfirmed", _("Its results have not been confirmed."))
    return states


def check_live(round: Round) -> None:
    if not _reloaded(round).is_live:
        raise Declined("not_in_play", _("That round is not being played."))


def lock_logs(round: Round, **only: int) -> list[int]:
    """So that no phone records between a look at the tables and what is done about them."""
    logs = Log.objects.filter(pk__in=round.tables.filter(**only).values("session__log"))
    return list(logs.select_for_update().order_by("pk").values_list("pk", flat=True))


def _has_play(logs: Sequence[int]) -> bool:
    """In any version of a game: one that was undone or corrected away was recorded too."""
    events = Event.objects.filter(log__in=logs).exclude(kind=Event.Kind.ROTATION)
    lines = (line for text in events.values_list("line", flat=True) for line in stored_lines(text))
    return any(is_play(line) or line.comment for line in lines)


def _unpublish_seats(round: Round) -> None:
    """The seats of game 1 become the draft's."""
    changes = SeatChange.objects.filter(table__round=round)
    if changes.exists():
        # They are no longer what was drawn, even once whoever left is back.
        round.basis = ""
    changes.delete()
    round.seats.filter(table__isnull=False, position=None).delete()
    round.seats.update(confirmed_seq=None)


def _at(state: TableState, code: str, message: str) -> Declined:
    return Declined(code, f"{state.table}: {message}")


def _reloaded(round: Round) -> Round:
    try:
        round.refresh_from_db()
    except Round.DoesNotExist:
        raise Declined("out_of_date", _("That round has been drawn again.")) from None
    return round


def session_name(table: Table) -> str:
    where = f" · {table.round.title} · {table}"
    return table.round.tournament.name[: 120 - len(where)] + where


def _open_table(table: Table, author: str) -> Session:
    tournament = table.round.tournament
    session = start_session(
        name=session_name(table),
        players=[seat.entry.player.label for seat in table.seats.all()],
        rules=tournament.rules,
        stake=write_stake(tournament.stake),
        draw_dealer=True,
        logged=False,
        author=author,
        date=tournament.date,
        shared=tournament.shared,
        currency=tournament.currency,
        for_stakes=tournament.for_stakes,
    )
    open_table_link(session=session)
    return session
