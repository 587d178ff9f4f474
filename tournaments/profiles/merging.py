"""Merging two players who are one person."""

from django.db import models, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from replays.errors import Declined
from replays.upkeep.relabelling import ChangesAGame, Seated
from tournaments.common.actions import log_action, reassign_actions
from tournaments.entries.merging import merge_entries
from tournaments.models import Player, Session, SignUp, Tournament
from tournaments.models.labels import Label
from tournaments.players.attendance import drop_attendance
from tournaments.players.games import game_together
from tournaments.players.identities import lock_players, relabel
from tournaments.sign_up.deciding import move_list_up
from tournaments.standings.awards import award_again


@transaction.atomic
def merge_players(*, keep: Player, duplicate: Player, author: str) -> None:
    """Everything of `duplicate` becomes `keep`'s, and `duplicate` is deleted."""
    if keep == duplicate:
        raise Declined("same_player", _("Choose two different players."))
    lock_players(keep, duplicate)
    _check_never_met(keep, duplicate)
    entered = Tournament.objects.filter(entries__player=keep).filter(entries__player=duplicate)
    tournaments = list(entered.order_by("pk"))
    for tournament in tournaments:
        merge_entries(tournament=tournament, keep=keep, duplicate=duplicate, author=author)
    shared = Session.objects.filter(attendances__player=keep).filter(attendances__player=duplicate)
    for session in shared.order_by("pk"):
        _merge_at(session, keep, duplicate)
    # A link that was had by typing a name must not come to open a member's page.
    inherited = None if duplicate.sign_ups.filter(made_player=True).exists() else duplicate.secret
    SignUp.objects.filter(player__in=[keep, duplicate]).update(made_player=False)
    for relation in Player._meta.get_fields(include_hidden=True):
        # What must outlive a player protects them. A row that goes with them is derived.
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is not models.CASCADE:
            rows, field = relation.field.model._base_manager, relation.field.name
            rows.filter(**{field: duplicate}).update(**{field: keep})
    keep.list_imports.clear()  # Undoing a list must not take the duplicate away too.
    reassign_actions(source=duplicate, target=keep)
    Player.objects.filter(pk=duplicate.pk).delete()
    keep.secret = keep.secret or inherited
    relabel(keep, Label(keep.name, keep.note))
    for tournament in tournaments:
        award_again(tournament)
    for tournament in _waits_for_a_place_in(keep):
        move_list_up(tournament, author)
    phrase = gettext_noop("Merged a duplicate into {player}.")
    log_action(author, phrase, player=keep, formerly=duplicate.label)


def _waits_for_a_place_in(player: Player) -> QuerySet[Tournament]:
    """The duplicate may have had one there."""
    waits = player.sign_ups.filter(status=SignUp.Status.WAITING)
    return Tournament.objects.filter(pk__in=waits.values("page__tournament")).order_by("pk")


def _check_never_met(first: Player, second: Player) -> None:
    if game := game_together(first, second):
        message = _(
            "%(first)s and %(second)s both sat in game %(number)d of “%(event)s”,"
            " so they are two people."
        )
        facts = {"first": first, "second": second, "number": game.number}
        raise Declined("met", message % (facts | {"event": game.log.session}))


def _merge_at(session: Session, keep: Player, duplicate: Player) -> None:
    facts = {"first": keep, "second": duplicate, "event": session}
    try:
        drop_attendance(session, duplicate, into=keep)
    except Seated:
        message = _("%(first)s and %(second)s are seated together in “%(event)s”.")
        raise Declined("met", message % facts) from None
    except ChangesAGame as changed:
        message = _(
            "Game %(number)d of “%(event)s” was played as if %(first)s and %(second)s were two"
            " people. Correct the games of %(second)s there to name %(first)s, and then merge."
        )
        raise Declined("changes_a_game", message % (facts | {"number": changed.number})) from None
