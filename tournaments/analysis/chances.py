"""Finding the positions in which a player could have beaten an opponent's play."""

from bisect import bisect
from collections.abc import Hashable, Iterator, Sequence
from typing import Final, NamedTuple

from engine.cards import ACE, RANKS, TWO, Cards, rank_of
from engine.combinations import Combination
from engine.endgame.moves import Holding, plays_open
from engine.endgame.positions import Hindsight, Position
from engine.events import Pass, Play, Player
from engine.play.trick import Move, following

_RANK_BANDS: Final = (RANKS.index("8"), RANKS.index("J"), RANKS.index("K"), ACE, TWO)
_HAND_BANDS: Final = (1, 3, 5, 7, 10)
_LEAD_BANDS: Final = (-3, 0, 1, 4)


class Chance(NamedTuple):
    line: int
    player: Player
    opponent: Player
    situation: tuple[Hashable, ...]
    """The honest reasons to play or pass. Each place in it is one feature of the position."""
    passed: bool


def chances(hindsight: Hindsight) -> Iterator[Chance]:
    moments = hindsight.moments
    if not moments:
        return
    rules = hindsight.game.rules
    hands = {player: Holding.of(cards, rules) for player, cards in moments[0].before.hands.items()}
    for line, position, move, *_ in moments:
        trick, player = position.trick, move.player
        in_turn = not trick.lead_due and player == trick.turn and move.ruling is None
        hand = hands[player]
        if in_turn and trick.top and (answers := list(plays_open(trick, player, hand))):
            plain = [play.cards for play, kind in answers if kind is not Move.BOMB]
            goes_out = any(play.cards == hand.cards for play, _ in answers)
            cost = _cost(trick.top.combination, hand, plain)
            situation = (*cost, *_table(position, player, trick.top.player), goes_out)
            yield Chance(line, player, trick.top.player, situation, isinstance(move, Pass))
        if isinstance(move, Play):
            hands[player] = hand.after(move.cards)


def _cost(top: Combination, hand: Holding, answers: list[Cards]) -> tuple[Hashable, ...]:
    """What the top play is, and how much of the hand it would take to beat it without a bomb."""
    held = [combination for combination in hand.combinations if len(combination.cards) > 1]
    sets = [combination for combination in held if combination.shape.length == 1]
    return (
        (min(len(top.cards), 3), bisect(_RANK_BANDS, rank_of(top.high))),
        _cheapest(answers),
        _cheapest([cards for cards in answers if not _splits(cards, sets)]),
        _cheapest([cards for cards in answers if not _splits(cards, held)]),
        bisect(_HAND_BANDS, len(hand.cards)),
    )


def _table(position: Position, player: Player, opponent: Player) -> tuple[Hashable, ...]:
    """Where the opponent sits, who else could answer, and how near anybody is to going out."""
    trick, hands = position.trick, position.hands
    others = following(trick.seats, player)
    rivals = [other for other in others if other not in trick.out]
    between = others[others.index(opponent) + 1 :]
    return (
        opponent == others[-1],
        any(other in rivals for other in between),
        len(trick.yet_to_answer()) == 1,
        trick.leader_if_all_pass() == player,
        bisect(_HAND_BANDS, len(hands[opponent])),
        bisect(_LEAD_BANDS, len(hands[opponent]) - len(hands[player])),
        bisect(_HAND_BANDS, min(len(hands[rival]) for rival in rivals)),
    )


def _cheapest(answers: list[Cards]) -> int | None:
    return min((bisect(_RANK_BANDS, rank_of(cards[-1])) for cards in answers), default=None)


def _splits(cards: Cards, held: Sequence[Combination]) -> bool:
    """Whether playing these cards takes part of a combination and leaves the rest."""
    played = set(cards)
    return any(not (played.isdisjoint(c.cards) or played.issuperset(c.cards)) for c in held)
