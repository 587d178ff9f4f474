"""What can be played now by ranks alone. No legal play is left out, and few others are let in."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.cards import RANKS, TWO, Card, Cards, in_order, rank_alone, rank_of
from engine.combinations import Shape
from engine.events import Player
from engine.play.game import Game
from engine.play.half_seen.choices import Choices, answers, choices_for
from engine.play.half_seen.judge import HalfSeenTrick
from engine.rules.rule_set import Rules, decks_for


class RankPlay(NamedTuple):
    shape: Shape
    rank: int
    """The top one."""
    bomb: bool = False

    @property
    def ranks(self) -> range:
        return range(self.rank - self.shape.length + 1, self.rank + 1)

    @property
    def cards(self) -> Cards:
        return in_order([*map(rank_alone, self.ranks)] * self.shape.width)


def ranks_left(game: Game, player: Player) -> list[int]:
    """The most cards of each rank that the player may hold."""
    return game.hands.most_by_rank(player)


def twos_left(game: Game, player: Player) -> list[Card]:
    return [card for card in game.hands.possible(player) if rank_of(card) == TWO]


def rank_leads(game: Game, player: Player) -> list[RankPlay]:
    return list(_held(game, player, _every_play(str(game.rules))))


def rank_answers(game: Game, player: Player) -> list[RankPlay]:
    """Now, or when the turn comes round. After a pass, that leaves only bombs."""
    trick, rules = HalfSeenTrick.of(game.trick), game.rules
    if not (trick.top and trick.choices) or player == trick.top.player or player in trick.out:
        return []
    ends = _beating(str(rules), decks_for(len(game.seats)), trick.choices)
    possible, count = set(game.hands.possible(player)), game.hands.count(player)
    return [
        play
        for play in _held(game, player, ends)
        if any(map(possible.issuperset, ends[play]))
        if player not in trick.passed
        or (play.bomb and rules.bomb_table.allowed_after_passing(play.shape))
        if not (rules.out_on_twos == "no" and play.rank == TWO and play.shape.size == count)
    ]


def _held(game: Game, player: Player, plays: Iterable[RankPlay]) -> Iterator[RankPlay]:
    left, count = ranks_left(game, player), game.hands.count(player) + game.hands.last_card_waits
    for play in plays:
        (width, length), top = play.shape, play.rank
        if width * length <= count and min(left[top - length + 1 : top + 1]) >= width:
            yield play


@lru_cache(maxsize=64)
def _every_play(rules: str) -> list[RankPlay]:
    rule_set = Rules.parse(rules)
    return [
        RankPlay(shape, rank)
        for shape in sorted(rule_set.shapes)
        for rank in range(shape.length - 1, len(RANKS) if rule_set.may_end_in_two(shape) else TWO)
    ]


@lru_cache(maxsize=4096)
def _beating(rules: str, decks: int, tops: Choices) -> dict[RankPlay, list[Cards]]:
    """With the cards of its top rank that each play would need."""
    bombs = Rules.parse(rules).bomb_table
    size = len(tops.each[0].play.cards)
    others = {shape for top in tops.each for shape in bombs.against(top.play.shape)}
    found: dict[RankPlay, list[Cards]] = {}
    for play in _every_play(rules):
        if play.shape.size == size or play.shape in others:
            plays = choices_for(rules, decks, play.cards)
            for answer in answers(rules, tops, plays) if isinstance(plays, Choices) else ():
                for choice in answer.choices.each:
                    found.setdefault(play._replace(bomb=choice.is_bomb), []).append(choice.end)
    return found
