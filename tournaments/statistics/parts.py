"""One player's figures for one game, such as their place, payout and bombs."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from engine.events import Player
from engine.play.game import Game
from engine.play.trick import Move
from engine.rules.valuables import BLACK_TWO, RED_TWO


class Part(NamedTuple):
    """A count is None where it could not be seen."""

    label: Player
    place: int
    bombs_made: int | None
    bombs_suffered: int | None
    twos_left: int | None


def parts_in(game: Game | None) -> list[Part]:
    """In order of seat. A game that is unfinished or void has none."""
    if game is None or not game.over or game.voided is not None:
        return []
    places, bombs, twos = game.finish.places, _bombs(game), _twos_left(game)
    made = Counter(bomber for bomber, _ in bombs or ())
    suffered = Counter(bombed for bomber, bombed in bombs or () if bombed != bomber)
    return [
        Part(
            player,
            places[player],
            None if bombs is None else made[player],
            None if bombs is None else suffered[player],
            twos.get(player),
        )
        for player in game.seats
    ]


def _bombs(game: Game) -> list[tuple[Player, Player]] | None:
    """Who bombed whom."""
    if game.finish.by == "play":
        pairs = pairwise(game.plays)
        return [(play.player, top.player) for top, play in pairs if play.move is Move.BOMB]
    # Where chops or leftovers are paid for, a bare result has them written beside it.
    if game.finish.by == "result" and game.rules.pays_chops:
        return [(chop.bomber, chop.bombed) for chop in game.charges.chops]
    return None


def _twos_left(game: Game) -> dict[Player, int]:
    """For the whole table or for nobody, or only the winners' empty hands would be counted."""
    played_out = game.finish.by == "play" and not any(game.hands.unknown.values())
    if not (played_out or (game.finish.by == "result" and game.rules.pays_leftovers)):
        return {}
    left = {player: game.charges.leftovers(player).valuables for player in game.seats}
    return {player: held.count(BLACK_TWO) + held.count(RED_TWO) for player, held in left.items()}
