"""Renaming players. No event, hash or figure knows a name."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.models import Log, Participant
from tournaments.common.actions import log_action
from tournaments.common.versions import refresh_players, refresh_sessions, refresh_tournaments
from tournaments.models import Player
from tournaments.models.labels import Label
from tournaments.players.adding import free_label


@transaction.atomic
def rename_player(*, player: Player, name: str, note: str = "", author: str) -> None:
    """The log of actions keeps the old name unseen, so that anonymising can look for it too."""
    lock_players(player)
    before = player.label
    relabel(player, Label(name, note))
    if player.label != before:
        phrase = gettext_noop("Renamed the player who is now {player}.")
        log_action(author, phrase, player=player, formerly=before)


def lock_players(*players: Player) -> None:
    """Locks their rows until the transaction ends, and reloads them."""
    for player in sorted(players, key=lambda player: player.pk):
        try:
            player.refresh_from_db(from_queryset=Player.objects.select_for_update())
        except Player.DoesNotExist:
            message = _("%(player)s has been merged into another player, or deleted.") % {
                "player": player
            }
            raise Declined("gone", message) from None


def relabel(player: Player, wanted: Label) -> None:
    """A label is unique in the club, and so in every log."""
    player.called(free_label(wanted, owner=player)).save()
    refresh_tournaments(entries__player=player)
    stale = Participant.objects.filter(attendance__player=player).exclude(name=player.label)
    # A line that is being recorded finishes with the names that it began with.
    list(Log.objects.select_for_update().filter(pk__in=stale.values("log")).order_by("pk"))
    stale.update(name=player.label)
    refresh_sessions(attendances__player=player)
    refresh_players(pk=player.pk)
