"""Adding and finding the club's players, and their private links."""

from django.db import transaction
from django.db.models import Count, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_noop

from engine.spelling import bare
from replays.errors import in_words
from tournaments.common.actions import log_action
from tournaments.common.versions import new_revision
from tournaments.models import NameOrder, Player, counted
from tournaments.models.labels import Label, namesakes, tidy_label
from tournaments.models.tournaments import new_secret
from tournaments.players.matching import player_named


@transaction.atomic
def add_player(*, name: str, note: str = "", author: str | None = None) -> Player:
    """A second person of one name, with no note of their own, is numbered.

    There is no `author` when a name at a table adds the player: that is in the table's log.
    """
    player = Player().called(free_label(Label(name, note)))
    player.save()
    if author:
        log_action(author, gettext_noop("Added {player}."), player=player)
    return player


def player_called(name: str) -> Player:
    """The player of this name, added if there is none. A page asks about near names first."""
    return player_named(name) or add_player(name=name)


def free_label(wanted: Label, *, owner: Player | None = None) -> Label:
    """The label, numbered if anybody but `owner` has it."""
    with in_words():
        wanted = tidy_label(wanted)
    return next(label for label in namesakes(wanted) if player_named(str(label)) in (None, owner))


def private_link(player: Player) -> str:
    """The path of the player's own page. Its secret is made on first use."""
    if player.secret is None:
        Player.objects.filter(pk=player.pk, secret=None).update(secret=new_secret())
        player.refresh_from_db(fields=["secret"])
    return reverse("own-page", args=[player.secret])


@transaction.atomic
def renew_private_link(*, player: Player, author: str) -> str:
    """The earlier link stops working."""
    player.secret, player.revision = new_secret(), new_revision()
    player.save(update_fields=["secret", "revision"])
    log_action(author, gettext_noop("Made a new private link for {player}."), player=player)
    return private_link(player)


def find_players(text: str = "") -> QuerySet[Player]:
    """Those whose label holds every word, with or without accents."""
    players = Player.objects.annotate(
        sessions=Count("attendances", filter=counted("attendances__session__"))
    ).order_by(NameOrder(""), "pk")
    # PostgreSQL cannot search for a zero byte.
    for word in bare(text.replace("\0", "")).split()[:10]:
        players = players.filter(search__contains=word)
    return players
