"""Whom a typed name means. Every page, call and import asks here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import Count

from engine.spelling import bare, folded, tone_folded
from replays.near_names import likenesses, told_apart
from tournaments.models import Player

MOST_NEAR = 8


class Found(NamedTuple):
    player: Player | None
    """Who the name is, whatever its case and wherever its tone marks stand."""
    near: tuple[Player, ...] = ()
    """Others who it may be: their accents, word order or nickname differ."""

    @property
    def in_doubt(self) -> bool:
        """Whether to ask before a player of this name is added."""
        return self.player is None and bool(self.near)


class Matcher:
    """Reads the players once, to match any number of names. They are the club's unless given."""

    def __init__(self, players: Iterable[Player] | None = None) -> None:
        self._alike: defaultdict[str, list[Player]] = defaultdict(list)
        self._same: defaultdict[str, list[Player]] = defaultdict(list)
        for player in Player.objects.all() if players is None else players:
            self.add(player)

    def add(self, player: Player) -> None:
        """The player need not be saved, so a list's rows can be matched with each other."""
        self._same[tone_folded(player.label)].append(player)
        for key in likenesses(player.label):
            self._alike[key].append(player)

    def match(self, name: str) -> Found:
        # A club may have both Hòa and Hoà, and each then has their own spelling.
        same = self._same.get(tone_folded(name), [])
        player = min(same, key=lambda each: each.spelling != folded(name), default=None)
        near = list(same)
        for key in likenesses(name):
            for other in self._alike.get(key, ()):
                if len(near) > MOST_NEAR:
                    break
                if other not in near and not told_apart(name, other.label):
                    near.append(other)
        return Found(player, tuple(other for other in near if other is not player)[:MOST_NEAR])


def player_named(name: str) -> Player | None:
    """As `Matcher().match(name).player`, without reading the whole club."""
    return Matcher(Player.objects.filter(search=bare(name))).match(name).player


def are_two_players(name: str, other: str) -> bool:
    return Player.objects.filter(spelling__in=[folded(name), folded(other)]).count() > 1


def spelt_two_ways() -> Iterator[tuple[Player, Player]]:
    """Pairs such as Hòa and Hoà, the earlier first."""
    shared = Player.objects.order_by().values("search").annotate(n=Count("pk")).filter(n__gt=1)
    first: dict[str, Player] = {}
    for player in Player.objects.filter(search__in=shared.values("search")).order_by("pk"):
        if (earlier := first.setdefault(tone_folded(player.label), player)) != player:
            yield earlier, player
