"""Renaming and merging players. No event, hash or figure knows a name."""

from django.db import models, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.models import Log, Participant
from tournaments.common.actions import log_action, reassign_actions
from tournaments.common.versions import refresh_players, refresh_sessions, refresh_tournaments
from tournaments.models import Player, Session, Tournament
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


@transaction.atomic
def merge_players(*, keep: Player, duplicate: Player, author: str) -> None:
    """Everything of `duplicate` becomes `keep`'s, and `duplicate` is deleted."""
    if keep == duplicate:
        raise Declined("same_player", _("Choose two different players."))
    lock_players(keep, duplicate)
    _check_never_met(keep, duplicate)
    for relation in Player._meta.get_fields(include_hidden=True):
        # What must outlive a player protects them. A row that goes with them is derived.
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is not models.CASCADE:
            rows, field = relation.field.model._base_manager, relation.field.name
            rows.filter(**{field: duplicate}).update(**{field: keep})
    keep.list_imports.clear()  # Undoing a list must not take the duplicate away too.
    reassign_actions(source=duplicate, target=keep)
    Player.objects.filter(pk=duplicate.pk).delete()
    keep.secret = keep.secret or duplicate.secret
    relabel(keep, Label(keep.name, keep.note))
    phrase = gettext_noop("Merged a duplicate into {player}.")
    log_action(author, phrase, player=keep, formerly=duplicate.label)


def lock_players(*players: Player) -> None:
    """Locks their rows until the transaction ends, and reloads them."""
    for player in sorted(players, key=lambda player: player.pk):
        try:
            player.refresh_from_db(from_queryset=Player.objects.select_for_update())
        except Player.DoesNotExist:
            message = _("%(player)s has been merged into another player.") % {"player": player}
            raise Declined("gone", message) from None


def _check_never_met(first: Player, second: Player) -> None:
    tournaments = Tournament.objects.filter(entries__player=first).filter(entries__player=second)
    sessions = Session.objects.filter(attendances__player=first).filter(attendances__player=second)
    if event := tournaments.first() or sessions.first():
        message = _("%(first)s and %(second)s were both in “%(event)s”, so they are two people.")
        raise Declined("met", message % {"first": first, "second": second, "event": event})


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
