"""Deleting a player who was added by mistake."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.upkeep.relabelling import ChangesAGame, Seated, is_seated
from tournaments.common.actions import log_action
from tournaments.common.versions import refresh_tournaments
from tournaments.models import (
    Dispute,
    Payment,
    Penalty,
    Player,
    Round,
    Seat,
    SeatChange,
    Session,
    published,
)
from tournaments.players.attendance import drop_attendance
from tournaments.players.games import games_of
from tournaments.players.identities import lock_players


def why_kept(player: Player) -> str:
    """Why the player cannot be deleted, or nothing. A fee is no money until they have played."""
    if games_of(player).exists():
        message = _("%(player)s has played, and so can only be merged or anonymised.")
    elif _has_money(player):
        message = _("%(player)s is in the ledger, and so can only be merged or anonymised.")
    elif _has_taken_part(player):
        message = _(
            "%(player)s has had a part in a round, and so can only be merged or anonymised."
        )
    elif session := _seated_in(player):
        return _has_a_seat(player, session)
    else:
        return ""
    return message % {"player": player}


@transaction.atomic
def delete_player(*, player: Player, author: str | None) -> None:
    """Their entries go too. There is no `author` for a step of an action that logs itself."""
    lock_players(player)
    refresh_tournaments(entries__player=player)
    if reason := why_kept(player):
        raise Declined("in_use", reason)
    for session in Session.objects.filter(attendances__player=player).order_by("pk"):
        try:
            drop_attendance(session, player)
        except (Seated, ChangesAGame):
            raise Declined("in_use", _has_a_seat(player, session)) from None
    Seat.objects.filter(entry__player=player).delete()
    SeatChange.objects.filter(leaver__player=player, newcomer=None).delete()
    SeatChange.objects.filter(newcomer__player=player, leaver=None).delete()
    SeatChange.objects.filter(leaver__player=player).update(leaver=None)
    SeatChange.objects.filter(newcomer__player=player).update(newcomer=None)
    player.entries.all().delete()
    player.sign_ups.all().delete()
    Player.objects.filter(pk=player.pk).delete()
    if author:
        # With no name, since nobody could anonymise it later.
        log_action(author, gettext_noop("Deleted a player who had no games."))


def _seated_in(player: Player) -> Session | None:
    attendances = player.attendances.select_related("participant__log", "session")
    for attendance in attendances.order_by("pk"):
        if is_seated(attendance.participant.log, {attendance.participant.label}):
            return attendance.session
    return None


def _has_a_seat(player: Player, session: Session) -> str:
    message = _("%(player)s has a seat in “%(event)s”. Change its seats, or merge them.")
    return message % {"player": player, "event": session}


def _has_money(player: Player) -> bool:
    awarded = player.entries.filter(tournament__finished=True).exclude(fee=0, prize=0, place=None)
    paid = Payment.objects.filter(Q(payer=player) | Q(payee=player))
    return paid.exists() or player.allocations.exists() or awarded.exists()


def _has_taken_part(player: Player) -> bool:
    """Somebody who left a table before their first game has not, once that round is over."""
    seats = Seat.objects.filter(published("round__"), entry__player=player)
    changes = SeatChange.objects.filter(Q(leaver__player=player) | Q(newcomer__player=player))
    return (
        seats.exclude(table=None).exists()
        or changes.filter(table__round__status=Round.Status.IN_PLAY).exists()
        or Penalty.objects.filter(entry__player=player).exists()
        or Dispute.objects.filter(entry__player=player).exists()
        or any(
            player.entries.filter(tournament=round.tournament_id, pk__in=_in_cut(round)).exists()
            for round in Round.objects.filter(tournament__entries__player=player)
            if round.cut
        )
    )


def _in_cut(round: Round) -> list[int]:
    return [*round.cut["through"], *round.cut["tied"]] if round.cut else []
