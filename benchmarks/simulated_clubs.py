"""Clubs of simulated players with honest styles of play, and perhaps a pair who spare each other.

No style looks at who made the top play, only at the position, except that in some clubs everybody
is wary of one player.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from engine.cards import ACE, DECK, Cards, rank_of
from engine.endgame.moves import Holding, plays_open
from engine.endgame.positions import Hindsight
from engine.events import Event, Holds, Pass, Play, Player
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.play.setup import Setup
from engine.play.trick import following
from engine.rules.rule_set import Rules
from tournaments.analysis.chances import chances
from tournaments.analysis.soft_play import Choice

GAMES_A_NIGHT = 10
PAIR = ("0", "1")


class Facing(NamedTuple):
    """What a player weighs before answering."""

    top: Cards
    answer: Cards
    hand: Cards
    fewest_cards: int
    opponent_cards: int
    seats_back: int
    last_to_answer: bool


def _splits_a_rank(facing: Facing) -> bool:
    kept = {rank_of(card) for card in facing.hand if card not in facing.answer}
    return any(rank_of(card) in kept for card in facing.answer)


RELUCTANCE: dict[str, Callable[[Facing], float]] = {
    "beats whatever it can": lambda f: 0.02,
    "saves aces and 2s": lambda f: 0.9 * (rank_of(f.answer[-1]) >= ACE and f.fewest_cards > 3),
    "keeps pairs whole": lambda f: 0.85 * (_splits_a_rank(f) and len(f.hand) > 4),
    "leaves it to the last": lambda f: 0.05 if f.last_to_answer else 0.5,
    "lets the seat before go": lambda f: 0.55 if f.seats_back == 1 else 0.1,
    "stops whoever is ahead": lambda f: 0.5 * (f.opponent_cards >= len(f.hand)),
    "weighs the card": lambda f: (rank_of(f.answer[-1]) / 13) ** 2,
    "will not overpay": lambda f: 0.7 * (rank_of(f.answer[-1]) - rank_of(f.top[-1]) > 3),
    "passes on a whim": lambda f: 0.3,
}
LEADS: list[Callable[[Play], tuple[int, int]]] = [
    lambda play: (play.cards[0], -len(play.cards)),
    lambda play: (-len(play.cards), play.cards[0]),
    lambda play: (len(play.cards), play.cards[0]),
    lambda play: (-play.cards[-1], -len(play.cards)),
]


@dataclass
class Member:
    reluctance: Callable[[Facing], float]
    lead: Callable[[Play], tuple[int, int]]
    answers_high: bool
    moodiness: float
    mood: float = 0.0
    """Tonight's chance of passing for no reason."""


class Club:
    def __init__(
        self, random: Random, rules: Rules, *, size: int, fixed_seats: bool, planted: bool
    ) -> None:
        self.random, self.rules = random, rules
        self.fixed_seats, self.planted = fixed_seats, planted
        self.members = {
            str(number): Member(
                reluctance=random.choice(list(RELUCTANCE.values())),
                lead=random.choice(LEADS),
                answers_high=random.random() < 0.25,
                moodiness=random.choice([0, 0, 0.3]),
            )
            for number in range(size)
        }
        self.feared = random.choice(list(self.members)) if random.random() < 0.25 else None

    def choices(self, nights: int) -> Iterator[Choice]:
        """Read back from each game's events, as the report reads a real club's."""
        for session, seats in enumerate(self._tables(nights)):
            for game in range(GAMES_A_NIGHT):
                setup = Setup(self.rules, seats=seats)
                for found in chances(Hindsight(setup, enumerate(self.play(setup)))):
                    players = int(found.player), int(found.opponent)
                    yield Choice(*players, session, game, found.line, found.situation, found.passed)

    def play(self, setup: Setup) -> list[Event]:
        game, pack = Game(setup), self.random.sample(DECK, len(DECK))
        events: list[Event] = []
        for seat, player in enumerate(setup.seats):
            events.append(dealt := Holds(player, tuple(sorted(pack[seat::4]))))
            game.apply(dealt, 0)
        held = {player: Holding.of(game.hands.held(player), self.rules) for player in setup.seats}
        while not game.over:
            events.append(move := self._move(game, held))
            game.apply(move, 0)
            if isinstance(move, Play):
                held[move.player] = held[move.player].after(move.cards)
        return events

    def _tables(self, nights: int) -> Iterator[tuple[Player, ...]]:
        """Tables of four. `PAIR` always share one, honest or not."""
        tables: list[tuple[Player, ...]] = []
        for _ in range(nights):
            if not (tables and self.fixed_seats):
                others = [member for member in self.members if member not in PAIR]
                order = [*PAIR, *self.random.sample(others, len(others))]
                fours = (order[first : first + 4] for first in range(0, len(order), 4))
                tables = [tuple(self.random.sample(four, 4)) for four in fours]
            for member in self.members.values():
                member.mood = member.moodiness * self.random.random()
            yield from tables

    def _move(self, game: Game, held: dict[Player, Holding]) -> Play | Pass:
        trick, hands = game.trick, game.hands
        player = trick.turn or min(game.seats, key=hands.held)
        member, hand = self.members[player], held[player].cards
        if trick.turn is None:
            return min(
                (m for m in legal_plays(game, player) if isinstance(m, Play)), key=member.lead
            )
        plays = [play for play, _ in plays_open(trick, player, held[player])]
        if trick.lead_due or trick.top is None:
            return min(plays, key=member.lead)
        if not plays:
            return Pass(player)
        opponent = trick.top.player
        if self.planted and {player, opponent} == set(PAIR) and self.random.random() < 0.5:
            return Pass(player)
        answer = (max if member.answers_high else min)(plays, key=lambda play: play.cards[-1])
        others = following(game.seats, player)
        facing = Facing(
            top=trick.top.combination.cards,
            answer=answer.cards,
            hand=hand,
            fewest_cards=min(hands.count(other) for other in others if other not in trick.out),
            opponent_cards=hands.count(opponent),
            seats_back=len(others) - others.index(opponent),
            last_to_answer=len(trick.yet_to_answer()) == 1,
        )
        reasons = member.reluctance(facing), member.mood, 0.15 * (opponent == self.feared)
        if answer.cards != hand and any(self.random.random() < reason for reason in reasons):
            return Pass(player)
        return answer
