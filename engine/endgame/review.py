"""Where a player could have forced going out next, and let it slip."""

from collections.abc import Callable, Iterator
from typing import Final, NamedTuple

from engine.endgame.positions import Hindsight, Moment
from engine.endgame.search import NotSolved, Search
from engine.events import Pass, Play, Player

BUDGET: Final = 200_000
"""Positions for a whole game."""


class Slip(NamedTuple):
    line: int
    """The move that ended the forced win: the player's own, or another's that they did not bomb."""
    player: Player
    winning_line: list[Play | Pass]
    """Starts in place of that move."""
    costly: bool
    """Whether somebody else did go out next."""


class Review(NamedTuple):
    slips: list[Slip]
    not_solved: int | None
    """The last move that was not solved. No earlier one was tried, and every later one was."""


def review(
    hindsight: Hindsight,
    budget: int = BUDGET,
    progress: Callable[[float], None] = lambda _fraction: None,
) -> Review:
    """Works back from the last move, so that each position builds on the smaller ones after it."""
    if not hindsight.hands_known:
        raise ValueError("A review needs every hand.")
    search = Search(budget)
    slips: list[Slip] = []
    for moment in reversed(hindsight.moments):
        progress(search.searched / budget)
        try:
            slips[:0] = list(_slips(moment, search, hindsight.game.finish.went_out))
        except NotSolved:
            return Review(slips, moment.line)
    return Review(slips, None)


def _slips(moment: Moment, search: Search, went_out: list[Player]) -> Iterator[Slip]:
    if moment.move.ruling is not None:
        return  # No search foresees a play that breaks the rules.
    still_in = moment.before.still_in
    next_out = next((player for player in went_out if player in still_in), None)
    for player in still_in:
        line = search.winning_line(moment.before, player)
        if line and not _still_wins(player, moment, search):
            yield Slip(moment.line, player, line, costly=next_out != player)


def _still_wins(player: Player, moment: Moment, search: Search) -> bool:
    if moment.went_out:
        return moment.went_out == player
    return search.winning_line(moment.after, player) is not None
