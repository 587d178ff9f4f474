"""Deleting a player, and handing on the places that they held."""

from django.db import transaction

from tournaments.models import Player, Tournament
from tournaments.players.deleting import delete_player
from tournaments.sign_up.deciding import move_list_up


@transaction.atomic
def remove_player(*, player: Player, author: str) -> None:
    entered = list(Tournament.objects.filter(entries__player=player).exclude(sign_up_page=None))
    delete_player(player=player, author=author)
    for tournament in entered:
        move_list_up(tournament, author)
