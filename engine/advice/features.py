"""A position as the small whole numbers that the network reads.

`training/features.h` makes the same numbers, and a test holds the two together. After any change
here, the network has to be trained again.
"""

from bisect import bisect_left
from collections.abc import Iterable
from typing import Final

from engine.advice.dangers import LEVELS, Dangers, level
from engine.advice.plans import KINDS, Plan, Planner, kind_of
from engine.advice.positions import Opponent, Position
from engine.cards import ACE, RANKS, TWO, Cards, by_rank, rank_of
from engine.combinations import PAIR, SINGLE, Combination
from engine.events import Player
from engine.play.trick import Trick
from engine.rules.bombs import BOMBS
from engine.rules.rule_set import Rules, decks_for

_COARSE: Final = LEVELS // 2 + 1
_PER_OPPONENT: Final = 23 + 4 * _COARSE


def switches(rules: Rules, seated: int) -> list[int]:
    return [
        decks_for(seated) > 1,
        rules.ending == "first_out",
        rules.stacking == "yes",
        rules.freezes,
        rules.suits != "any",
        rules.twos_in_runs == "yes",
        *(rules.bombs == name for name in BOMBS),
    ]


class Features:
    """Describes what can follow one position. Only the player's hand and the trick differ."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.planner = Planner(position.trick.rules)
        self.dangers = Dangers(position)

    def of(self, hand: Cards, trick: Trick) -> list[int]:
        plan = self.planner.plan(hand)
        levels = [self.dangers.level(each.shape, each.high) for each in plan.combinations]
        weakest = plan.combinations[levels.index(max(levels))]
        return [
            *self._hand(hand),
            *_plan(plan, levels),
            *self._trick(trick, plan),
            *self._opponents(trick, weakest),
            *self._table(hand, trick),
        ]

    def _hand(self, hand: Cards) -> list[int]:
        return [
            *(len(cards) > copies for cards in by_rank(hand) for copies in range(4)),
            *_one_of(15, len(hand) - 1),
            *_tally(LEVELS, (self.dangers.level(SINGLE, card) for card in hand)),
        ]

    def _trick(self, trick: Trick, plan: Plan) -> list[int]:
        player, top = self._position.player, trick.top
        kind = danger = rank = answers = None
        may_stack = trick.rules.stacking == "yes" and trick.is_closed_for(player)
        if top and (may_stack or not trick.lead_due):
            play, own = top.combination, top.player == player
            kind, rank = kind_of(play.shape) + own * len(KINDS), rank_of(play.high)
            danger = level(sum(self._danger_to_top(trick))) + own * LEVELS
            answers = sum(each.beats(play) for each in plan.combinations)
        return [
            *_one_of(2 * len(KINDS), kind),
            *_one_of(2 * LEVELS, danger),
            *_one_of(len(RANKS), rank),
            *_one_of(4, answers),
            _has_passed(player, trick),
            trick.turn == player and not trick.lead_due,
            trick.turn == player and trick.lead_due,
            trick.lead_due,
        ]

    def _danger_to_top(self, trick: Trick) -> list[int]:
        """From each opponent. It is 0 from those who have had their say."""
        opponents, waiting = self._position.opponents, trick.yet_to_answer()
        if not trick.top:
            return [0] * len(opponents)
        dangers = self.dangers.each(trick.top.combination.shape, trick.top.combination.high)
        return [n * (each.player in waiting) for each, n in zip(opponents, dangers, strict=True)]

    def _opponents(self, trick: Trick, weakest: Combination) -> list[int]:
        """The next to play, all those in between added up, and the one before the player."""
        to_top = self._danger_to_top(trick)
        to_weakest = self.dangers.each(weakest.shape, weakest.high)
        rows = [
            self._opponent(seat, opponent, trick, to_top[seat], to_weakest[seat])
            for seat, opponent in enumerate(self._position.opponents)
        ]
        nobody = [0] * _PER_OPPONENT
        between = map(sum, zip(nobody, *rows[1:-1], strict=True))
        return [*rows[0], *between, *(rows[-1] if len(rows) > 1 else nobody)]

    def _opponent(
        self, seat: int, opponent: Opponent, trick: Trick, to_top: int, to_weakest: int
    ) -> list[int]:
        player, led = opponent.player, opponent.led
        ranks = [rank_of(card) for card in opponent.played]
        let_go = [
            self.dangers.each(shape, opponent.passed_on[shape])[seat]
            if shape in opponent.passed_on
            else None
            for shape in (SINGLE, PAIR)
        ]
        waiting = player in trick.yet_to_answer()
        return [
            *_one_of(11, min(opponent.count - 1, (opponent.count + 6) // 2)),
            opponent.count,
            _has_passed(player, trick),
            bool(trick.top and trick.top.player == player and not trick.lead_due),
            trick.turn == player,
            not ranks,
            ranks.count(TWO),
            sum(ACE - 1 <= rank <= ACE for rank in ranks),
            sum(5 <= rank < ACE - 1 for rank in ranks),
            sum(rank < 5 for rank in ranks),
            opponent.passes,
            0 if led is None else 1 + rank_of(led),
            0 if led is None else min(12, bisect_left(self._position.unseen, led)),
            *_coarsely(to_top if waiting else None),
            *_coarsely(to_weakest),
            *_coarsely(let_go[0]),
            *_coarsely(let_go[1]),
        ]

    def _table(self, hand: Cards, trick: Trick) -> list[int]:
        position = self._position
        counts = [opponent.count for opponent in position.opponents]
        has_played = position.has_played or len(hand) < len(position.hand)
        return [
            *map(len, by_rank(position.unseen)),
            *_one_of(7, len(counts) - 1),
            *_one_of(8, min(counts) - 1),
            max(0, len(position.unseen) - sum(counts)),
            len(hand),
            sum(count > len(hand) for count in counts) if trick.rules.ending == "first_out" else 0,
            not has_played,
            *switches(trick.rules, len(trick.seats)),
        ]


def _plan(plan: Plan, levels: list[int]) -> list[int]:
    kinds = (kind_of(each.shape) for each in plan.combinations)
    safest: list[int | None] = [*sorted(levels), None]
    weakest: list[int | None] = [*sorted(levels, reverse=True), None, None]
    return [
        *_tally(len(KINDS) * LEVELS, (k * LEVELS + n for k, n in zip(kinds, levels, strict=True))),
        *(flag for each in weakest[:3] + safest[:2] for flag in _one_of(LEVELS, each)),
        *_one_of(12, len(levels) - 1),
        *_one_of(12, plan.fewest - 1),
    ]


def _has_passed(player: Player, trick: Trick) -> bool:
    """The passes of a closed trick no longer matter."""
    return player in trick.passed and not (trick.lead_due and trick.top)


def _coarsely(danger: int | None) -> list[int]:
    return _one_of(_COARSE, None if danger is None else (level(danger) + 1) // 2)


def _one_of(size: int, index: int | None) -> list[int]:
    """The last place stands for itself and all that is beyond it."""
    return _tally(size, () if index is None else [min(index, size - 1)])


def _tally(size: int, indexes: Iterable[int]) -> list[int]:
    counts = [0] * size
    for index in indexes:
        counts[index] += 1
    return counts
