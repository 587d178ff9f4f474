"""The club's players as a table, which imports again unchanged."""

from tournaments.models import Player
from tournaments.players.lists.headings import OWN_HEADER


def players_table() -> list[tuple[str, str]]:
    return [OWN_HEADER, *Player.objects.values_list("name", "note")]
