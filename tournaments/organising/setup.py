"""Setting a tournament up, and bringing it to an end."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from tournaments.accounts.club import the_club
from tournaments.backups.jobs import queue_backup_of_finish
from tournaments.common.versions import new_revision, refresh_players
from tournaments.models import Entry, Penalty, Session, Table, Tournament, published
from tournaments.money.sources import standing_payments
from tournaments.organising.options import checked_options
from tournaments.organising.stages import StagePlan, fit_stages, set_stages
from tournaments.rounds.changing import changing, live_round
from tournaments.rounds.disputes import check_undisputed
from tournaments.rounds.transitions import drop_draft, end_round, session_name
from tournaments.standings.awards import award_again

_MOVE_AWARDS = {
    "entry_fee",
    "prizes",
    "withdrawn_take_prizes",
    "scoring",
    "place_points",
    "tie_breaks",
}


@transaction.atomic
def create_tournament(*, stages: Sequence[StagePlan], author: str, **options: Any) -> Tournament:
    usual = {"rules": "classic", "currency": the_club().currency, "time_zone": settings.TIME_ZONE}
    tournament = Tournament.objects.create(**checked_options(Tournament(), usual | options))
    with changing(tournament, author) as log:
        log(gettext_noop("Created {event}."))
    set_stages(tournament=tournament, stages=stages, author=author)
    return tournament


def change_tournament(
    *,
    tournament: Tournament,
    stages: Sequence[StagePlan] | None = None,
    author: str,
    **options: Any,
) -> None:
    """Rules and stake hold from the next round. The scoring holds for every round."""
    with changing(tournament, author, even_if_finished=True) as log:
        options = checked_options(tournament, options)
        changed = [name for name, value in options.items() if getattr(tournament, name) != value]
        _check_money_stays(tournament, {name: options[name] for name in changed})
        if "table_size" in changed and tournament.begun:
            raise Declined("started", _("Play has begun, so the tables keep their size."))
        for name in changed:
            setattr(tournament, name, options[name])
        tournament.save(update_fields=changed)
        if stages is not None:
            set_stages(tournament=tournament, stages=stages, author=author)
        elif "table_size" in changed:
            fit_stages(tournament)
        inherited = {n: options[n] for n in ("shared", "for_stakes") if n in changed}
        if "name" in changed:
            tables = Table.objects.filter(round__tournament=tournament).exclude(session=None)
            for table in tables.select_related("round__tournament"):
                Session.objects.filter(table=table).update(name=session_name(table))
        Session.objects.filter(table__round__tournament=tournament).update(
            **inherited, revision=new_revision()
        )
        refresh_players(entries__tournament=tournament)
        if "needs_check_in" in changed and not tournament.begun:
            _switch_check_in(tournament)
        if _MOVE_AWARDS.intersection(changed):
            award_again(tournament)
        if changed:
            log(gettext_noop("Changed the settings of {event}: {what}."), what=", ".join(changed))


def finish_tournament(*, tournament: Tournament, author: str) -> None:
    """Fixes the places and prizes. Rounds that were never played are dropped."""
    with changing(tournament, author, even_if_finished=True) as log:
        if tournament.finished:
            return
        if live := live_round(tournament):
            end_round(round=live, author=author)
        check_undisputed(tournament)
        drop_draft(tournament)
        if not tournament.begun:
            raise Declined("not_started", _("No round has been played yet."))
        tournament.finished = True
        tournament.save(update_fields=["finished"])
        log(gettext_noop("Finished {event}."))
        queue_backup_of_finish(tournament)


def reopen_tournament(*, tournament: Tournament, author: str) -> None:
    with changing(tournament, author, even_if_finished=True) as log:
        if not tournament.finished:
            return
        tournament.finished = tournament.awards_kept = False
        tournament.save(update_fields=["finished", "awards_kept"])
        refresh_players(entries__tournament=tournament)
        log(gettext_noop("Reopened {event}."))


def delete_tournament(*, tournament: Tournament, author: str) -> None:
    """For one that was made by mistake. Nothing that was played is ever deleted."""
    with transaction.atomic():
        with changing(tournament, author) as log:
            if tournament.begun:
                raise Declined("started", _("This tournament has begun, so it cannot be deleted."))
            log(gettext_noop("Deleted {event}."), path="")
        drop_draft(tournament)
        Penalty.objects.filter(entry__tournament=tournament).delete()
        # The weeks after it still remember those before it.
        Tournament.objects.filter(follows=tournament).update(follows=tournament.follows_id)
        tournament.delete()


def _check_money_stays(tournament: Tournament, changes: dict[str, Any]) -> None:
    """What the ledger has counted keeps its currency, and what has been paid stays owed."""
    if "currency" in changes and (tournament.begun or tournament.entries.exclude(fee=0).exists()):
        message = _("Money has been counted in this tournament’s currency, so that cannot change.")
        raise Declined("currency_fixed", message)
    if changes.get("for_stakes") is False and _paid_since_play_began(tournament):
        message = _("Its players have made payments since play began, so the payouts stay owed.")
        raise Declined("already_paid", message)


def _paid_since_play_began(tournament: Tournament) -> bool:
    if (first := tournament.rounds.filter(published()).first()) is None:
        return False
    players = tournament.entries.values("player")
    since = timezone.localdate(first.published_at, timezone.get_default_timezone())
    payments = standing_payments().filter(currency=tournament.currency, date__gte=since)
    return payments.filter(Q(payer__in=players) | Q(payee__in=players)).exists()


def _switch_check_in(tournament: Tournament) -> None:
    here = tournament.entries.exclude(status=Entry.Status.WITHDRAWN)
    here.update(status=Entry.Status.EXPECTED if tournament.needs_check_in else Entry.Status.PRESENT)
