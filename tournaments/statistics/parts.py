"""One player's figures for one game, such as their place, payout and bombs."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from engine.cards import TWO, UNSEEN, Cards, rank_of, seen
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
    """Who bombed whom, in the plays that were recorded and in the chops that were noted."""
    plays, noted = game.certain_plays, game.charges.noted_chops
    # Where chops or leftovers are paid for, a bare result has them written beside it.
    if not (plays or noted or (game.finish.by == "result" and game.rules.pays_chops)):
        return None
    played = [(play.player, top.player) for top, play in pairwise(plays) if play.move is Move.BOMB]
    return played + [(chop.bomber, chop.bombed) for chop in noted]


def _twos_left(game: Game) -> dict[Player, int]:
    """For the whole table or for nobody, or only the winners' empty hands would be counted."""
    finish = game.finish
    if finish.by == "play":
        left = {p: (*game.hands.held(p), *finish.stranded.get(p, ())) for p in game.seats}
        unseen = any(UNSEEN in cards for cards in left.values())
        return {} if unseen else {player: _twos(cards) for player, cards in left.items()}
    noted = finish.by == "result" and game.rules.pays_leftovers
    if noted or (finish.by != "claim" and _losers_showed(game)):
        return {player: _least_twos_left(game, player) for player in game.seats}
    return {}


def _losers_showed(game: Game) -> bool:
    _winner, *others = game.finish.ranking.order
    losers = others if game.rules.ending == "first_out" else others[-1:]
    return all(player in game.shown for player in losers)


def _least_twos_left(game: Game, player: Player) -> int:
    """In a game whose last plays were not recorded, a 2 that was held may have been played."""
    finish = game.finish
    counts = [_twos(game.shown.get(player, ())), _twos(finish.stranded.get(player, ()))]
    if finish.by == "result":
        noted = game.charges.leftovers(player).valuables
        counts.append(noted.count(BLACK_TWO) + noted.count(RED_TWO))
    held = game.hands.held(player)
    kept = len(held) if player in finish.frozen else finish.cards_left.get(player, 0)
    return max(*counts, _twos(held) - max(0, len(held) - kept))


def _twos(cards: Cards) -> int:
    return sum(rank_of(card) == TWO for card in seen(cards))
