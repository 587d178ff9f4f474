"""Whether a player has sat in a game, and with whom."""

from django.db.models import QuerySet

from replays.models import Game
from tournaments.models import Player


def games_of(player: Player) -> QuerySet[Game]:
    """Those that are over, void ones too."""
    return Game.objects.filter(scores__participant__attendance__player=player)


def game_together(first: Player, second: Player) -> Game | None:
    both = games_of(first).filter(scores__participant__attendance__player=second)
    return both.select_related("log__session").order_by("log", "number").first()
