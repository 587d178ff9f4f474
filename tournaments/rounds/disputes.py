"""Agreeing to a table's results, objecting to them, and an official's answer."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from engine.notation.text import clean
from replays.errors import Behind, Declined, in_words
from replays.models import Log
from tournaments.common.versions import refresh_players, refresh_sessions
from tournaments.models import Dispute, Seat, Table, Tournament
from tournaments.rounds.changing import changing

MAX_OPEN = 5
"""For one player at one table."""


def disputes_in(tournament: Tournament) -> QuerySet[Dispute]:
    found = Dispute.objects.filter(entry__tournament=tournament)
    return found.select_related("table__round", "entry__player")


def open_disputes(tournament: Tournament) -> QuerySet[Dispute]:
    return disputes_in(tournament).filter(settled_at=None)


def check_undisputed(tournament: Tournament) -> None:
    if dispute := open_disputes(tournament).first():
        why = _("Its results are disputed. Settle that first.")
        raise Declined("disputed", f"{dispute.table.round} · {dispute.table}: {why}")


def confirm_results(*, seat: Seat, seq: int) -> None:
    """A player agrees to the log as they saw it, and so takes back their own disputes."""
    with changing(seat.round.tournament, ""):
        table = _table_of(seat)
        Seat.objects.filter(pk=seat.pk).update(confirmed_seq=_as_seen(table, seq))
        _refresh(table)
        table.disputes.filter(entry=seat.entry, settled_at=None).update(settled_at=timezone.now())


def dispute_results(*, seat: Seat, reason: str) -> None:
    with in_words(), changing(seat.round.tournament, ""):
        table = _table_of(seat)
        if not (reason := clean(reason)[:300]):
            raise Declined("no_reason", _("Give a reason."))
        own = table.disputes.filter(entry=seat.entry, settled_at=None)
        if own.exclude(reason=reason).count() >= MAX_OPEN:
            raise Declined("too_large", _("Wait for an answer to your earlier disputes."))
        own.get_or_create(table=table, entry=seat.entry, reason=reason)
        Seat.objects.filter(pk=seat.pk).update(confirmed_seq=None)
        _refresh(table)


def accept_results(
    *, table: Table, seq: int, disputes: Collection[int] = (), answer: str = "", author: str
) -> None:
    """An official vouches for the results, and settles the `disputes` that they have seen."""
    with in_words(), changing(table.round.tournament, author, even_if_finished=True) as log:
        Table.objects.filter(pk=table.pk).update(accepted_seq=_as_seen(table, seq))
        _refresh(table)
        seen = table.disputes.filter(pk__in=disputes, settled_at=None)
        for dispute in seen.select_related("entry__player"):
            phrase = gettext_noop("Settled {player}’s dispute at table {number} of {event}.")
            log(phrase, player=dispute.entry.player, number=table.number)
        if not seen.update(
            settled_at=timezone.now(), settled_by=author, answer=clean(answer)[:300]
        ):
            log(
                gettext_noop("Accepted the results of table {number} of {event}."),
                number=table.number,
            )


def _refresh(table: Table) -> None:
    """Its players too, whose own pages show their disputes of earlier rounds."""
    refresh_sessions(table=table)
    refresh_players(entries__seats__table=table)


def _table_of(seat: Seat) -> Table:
    """Asked afresh, since the round may have been taken back meanwhile."""
    if table := Table.objects.filter(seats=seat).exclude(session=None).first():
        return table
    raise Declined("not_seated", _("%(player)s is not in this round.") % {"player": seat.entry})


def _as_seen(table: Table, seq: int) -> int:
    log = (
        Log.objects.select_for_update()
        .filter(pk__in=Table.objects.filter(pk=table.pk).values("session__log"))
        .first()
    )
    if log is None:
        raise Declined("not_in_play", _("That round is not being played."))
    if log.seq != seq:
        raise Behind(log.seq)
    return seq
