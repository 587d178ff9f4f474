"""What players call the places of a game: nhất, nhì, ba, bét."""

from collections.abc import Mapping

from engine.events import Player
from replays.language import pgettext, pgettext_lazy

_NAMES = (
    pgettext_lazy("place in a game", "1st"),
    pgettext_lazy("place in a game", "2nd"),
    pgettext_lazy("place in a game", "3rd"),
    pgettext_lazy("place in a game", "4th"),
    pgettext_lazy("place in a game", "5th"),
    pgettext_lazy("place in a game", "6th"),
    pgettext_lazy("place in a game", "7th"),
)


def place_name(place: int | None, last: int | None) -> str:
    """`last` is the game's worst place, which is its number of players unless it is shared."""
    if place is None:
        return ""
    return pgettext("place in a game", "Last") if is_last(place, last) else str(_NAMES[place - 1])


def is_last(place: int, last: int | None) -> bool:
    return 1 < place == last


def place_names(places: Mapping[Player, int]) -> dict[Player, str]:
    return {player: place_name(n, max(places.values())) for player, n in places.items()}
