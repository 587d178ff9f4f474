"""Small open-handed positions in a real `Game`, and a plain search of every move from them."""

import pickle
from collections import Counter

from engine.cards import DECK, TWO, card_of
from engine.combinations import classify
from engine.endgame.positions import Position, copy_of
from engine.events import Play
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.play.setup import Setup
from engine.rules.rule_set import decks_for


def staged(rules, hands):
    """Late in a game, with the first seat to lead."""
    game = Game(Setup(rules, seats=tuple(hands)))
    game.deal.open(game.seats[0], (), 0, excused=True)
    game.trick.turn = game.seats[0]
    for player, cards in hands.items():
        game.hands.known[player], game.hands.unknown[player] = sorted(cards), 0
        game.hands.played[player] = [0]  # Nobody is frozen.
    return game


def position_of(game):
    return Position(copy_of(game.trick), {player: game.hands.held(player) for player in game.seats})


def random_ending(rules, random, loose_cards=6):
    """Rich in 2s and neighbouring ranks, often with a bomb, and often in the middle of a trick."""
    seats = "ABCDE"[: random.choice([2, 3, 4, 4] if rules.freezes else [2, 3, 4, 5])]
    pack = Counter(DECK * decks_for(len(seats)))
    hands = {player: [] for player in seats}
    if random.random() < 0.5:
        hands[random.choice(seats[1:])] += [card_of(0, suit) for suit in range(4)]
        hands["A"] += [two := card_of(TWO, random.randrange(4))]
        pack[two] -= 1
        loose_cards -= 1
    loose = [card for card in pack.elements() if card // 4 in (5, 6, 7, TWO)]
    for n, card in enumerate(random.sample(loose, max(loose_cards, len(seats)))):
        hands[seats[n] if n < len(seats) else random.choice(seats)].append(card)
    game = staged(rules, hands)
    for _ in range(random.randrange(4)):
        later = after(game, random.choice(legal_plays(game, game.trick.turn)))
        if later.over:
            break
        game = later
    return game


def after(game, move):
    later = pickle.loads(pickle.dumps(game))
    later.apply(move, 0)
    return later


class Exhaustive:
    """Makes every legal move on a copy of the game, with no pruning."""

    def __init__(self, game):
        self._placed = len(game.finish.went_out)
        self._seen = {}
        self.sudden_moves = 0

    def winners(self, game):
        """Everybody who can force going out next."""
        if went_out := game.finish.went_out[self._placed :]:
            return {went_out[0]}
        trick = game.trick
        hands = tuple(map(game.hands.held, game.seats))
        key = hands, trick.turn, trick.top, trick.lead_due, frozenset(trick.passed)
        if key not in self._seen:
            moves = [move for player in game.seats for move in legal_plays(game, player)]
            results = {move: self.winners(after(game, move)) for move in moves}
            self.sudden_moves += any(move.player != trick.turn for move in moves)
            self._seen[key] = {p for p in game.finish.still_in if _forces(p, trick, results)}
        return self._seen[key]


def _forces(player, trick, results):
    def wins(wanted):
        return [player in winners for move, winners in results.items() if wanted(move)]

    def in_order(move):
        return not isinstance(move, Play) or not trick.jumps_the_turn(player, classify(move.cards))

    by_own_move = any(wins(lambda move: move.player == player and in_order(move)))
    by_waiting = player != trick.turn and all(wins(lambda move: move.player == trick.turn))
    unstoppable = all(wins(lambda move: move.player not in (player, trick.turn)))
    return unstoppable and (by_own_move or by_waiting)
