"""What can be played now: every play from a known hand, or the usable cards of a hidden one."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from itertools import chain, combinations, product
from typing import Literal

from engine.cards import RANKS, TWO, Card, Cards, by_rank
from engine.combinations import Combination, Shape
from engine.events import Pass, Play, Player
from engine.messages.refusals import Refusal
from engine.play.game import Game
from engine.rules.rule_set import Rules

_Answer = tuple[Combination, list[list[Card]]]
"""A play that beats the top, and the cards of its lower ranks, of which any will do."""


def legal_plays(game: Game, player: Player) -> list[Play | Pass]:
    """Every move that the rules allow from the player's known cards, in or out of turn."""
    if game.over or game.deal.tributes.owed:
        return []
    trick = game.trick
    may_lead = trick.lead_due and trick.turn in (player, None)
    marks: list[Literal["stacks", "bombs"] | None] = [None]
    if may_lead and trick.top:
        marks.append("stacks" if trick.top.player == player else "bombs")
    moves: list[Play | Pass] = [Pass(player)]
    for shape, stretch in _stretches(game.hands.playable(player), game.rules.shapes, game.rules):
        if may_lead or any(map(trick.is_beaten_by, _contenders(shape, stretch))):
            moves += [Play(player, cards, m) for cards in _choices(shape, stretch) for m in marks]
    return [move for move in moves if _allowed(game, move)]


def usable_cards(game: Game) -> dict[Player, set[Card]]:
    """The cards that could be part of each player's next play, on what is known of the hands."""
    # Where no hand is known, the same cards are possible for everybody.
    answers = cache(partial(_answers, game))
    playing = (player for player in game.seats if player not in game.trick.out)
    return {player: _usable(game, player, answers) for player in playing}


def _usable(game: Game, player: Player, answers: Callable[[Cards], list[_Answer]]) -> set[Card]:
    """Now, or when the turn comes round."""
    trick, count, possible = game.trick, game.hands.count(player), game.hands.possible(player)
    if trick.top is None or player == trick.top.player:
        return set(possible)
    if trick.lead_due and player == trick.turn:
        return set(possible)
    usable: set[Card] = set()
    for play, lower in answers(tuple(possible)):
        size = len(play.cards)
        if size > count or (size == count and not game.rules.may_go_out_with(play)):
            continue
        if player not in trick.passed or trick.may_answer(player, play):
            usable.update(*lower, play.cards)
    return usable


def _answers(game: Game, cards: Cards) -> list[_Answer]:
    trick, rules = game.trick, game.rules
    assert trick.top
    alike = [shape for shape in rules.shapes if shape.size == len(trick.top.combination.cards)]
    shapes = rules.shapes & {*alike}.union(*map(rules.bomb_table.against, alike))
    return [
        (play, stretch[:-1])
        for shape, stretch in _stretches(cards, shapes, rules)
        for play in _contenders(shape, stretch)
        if trick.is_beaten_by(play)
    ]


def _stretches(
    cards: Iterable[Card], shapes: Collection[Shape], rules: Rules
) -> Iterator[tuple[Shape, list[list[Card]]]]:
    """Each shape, with each stretch of ranks that has the cards for it."""
    ranks = by_rank(cards)
    reach = {width: _reach(ranks, width) for width in {shape.width for shape in shapes}}
    longest = {width: max(lengths) for width, lengths in reach.items()}
    for shape in sorted(shape for shape in shapes if shape.length <= longest[shape.width]):
        end = len(RANKS) if rules.may_end_in_two(shape) else TWO
        for low in range(end - shape.length + 1):
            if reach[shape.width][low] >= shape.length:
                stretch = ranks[low : low + shape.length]
                yield from ((shape, part) for part in _alike(shape, stretch, rules))


def _reach(ranks: list[list[Card]], width: int) -> list[int]:
    """From each rank up, how many ranks in a row have `width` cards."""
    lengths = [0]
    for held in reversed(ranks):
        lengths.append(lengths[-1] + 1 if len(held) >= width else 0)
    return lengths[:0:-1]


def _alike(shape: Shape, stretch: list[list[Card]], rules: Rules) -> Iterator[list[list[Card]]]:
    """The stretch split by suit or colour, where the shape's cards must share one."""
    trait = rules.suit_table.shared.get(shape)
    if trait is None:
        yield stretch
        return
    for shared in sorted(set(map(trait.of, stretch[0]))):
        part = [[card for card in held if trait.of(card) == shared] for held in stretch]
        if all(len(held) >= shape.width for held in part):
            yield part


def _contenders(shape: Shape, stretch: list[list[Card]]) -> Iterator[Combination]:
    """One play for each choice of cards in the last rank, which alone decides what it beats."""
    *lower, last = stretch
    start = tuple(card for held in lower for card in held[: shape.width])
    ends = dict.fromkeys(combinations(last, shape.width))
    return (Combination(shape, start + end) for end in ends)


def _choices(shape: Shape, stretch: list[list[Card]]) -> Iterator[Cards]:
    picks = (sorted(set(combinations(held, shape.width))) for held in stretch)
    return (tuple(chain(*pick)) for pick in product(*picks))


def _allowed(game: Game, move: Play | Pass) -> bool:
    try:
        game.judge(move)
    except Refusal:
        return False
    return True
