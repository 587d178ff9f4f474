"""The keys that record a game on the pad of ranks, as selectors."""

from engine.cards import TWO, codes, rank_of
from engine.combinations import SINGLE, classify
from engine.events import Pass, Play
from engine.play.game import Game
from engine.play.trick import Move

PLAYS = "#tabs [data-tab=plays]"
_IN_THE_ROW = {(1, 1), (2, 1), (3, 1), (1, 3), (1, 4)}


def by_ranks(play):
    """The line that the pad writes for it: only the 2s have their suits."""
    cards = [
        codes([card]) if rank_of(card) == TWO else f"{codes([card])[0]}?" for card in play.cards
    ]
    return play.player, sorted(cards)


def as_recorded(play):
    return play.player, sorted(codes(play.cards).split())


def rank_keys(cards):
    rank = rank_of(cards[-1])
    twos = [card for card in cards if rank_of(card) == TWO]
    if len(set(twos)) == 4:
        del twos[1:]
    return [f"[data-two='{card}']" for card in twos] or [f"[data-rank='{rank}']"]


def shape_keys(cards):
    shape = classify(cards).shape
    if shape in _IN_THE_ROW:
        return [f".shapes {_value(shape)}"]
    return [".shapes [value=other]", f".other-shapes {_value(shape)}"]


def _value(shape):
    return f"[value='{shape.width}x{shape.length}']"


class Thumb:
    """Follows a true game, and taps what somebody who watches it would."""

    def __init__(self, setup):
        self.game = Game(setup)
        self._passes = []

    def keys(self, event, *, missed=False):
        """For the game's next event. A `missed` play gets “I missed that” in place of its rank."""
        keys = []
        if isinstance(event, Play):
            keys, self._passes = self._play(event, missed), []
        elif isinstance(event, Pass) and not self.game.deal.opened:
            keys = [self.seat(event.player), "#pass"]
        elif isinstance(event, Pass):
            self._passes.append(event)
        self.game.apply(event, 0)
        return [key if key.startswith("#") else f"#ranks {key}" for key in keys]

    def seat(self, player):
        return f"#seats button:nth-child({self.game.seats.index(player) + 1})"

    def _play(self, play, missed):
        trick, move = self.game.trick, self.game.judge(play)
        rank, seat = ["#missed"] if missed else rank_keys(play.cards), self.seat(play.player)
        if move is Move.STACK:
            return ["#stack", *rank]
        if move is Move.LEAD:
            shape = [] if self._needs_no_shape(play, missed) else shape_keys(play.cards)
            bombs = set().union(*self.game.rules.bomb_table.on_twos.values())
            asks_who = trick.turn is None or (trick.top and classify(play.cards).shape in bombs)
            return [*shape, *rank, *[seat] * bool(asks_who)]
        in_turn = play.player == trick.turn and not trick.lead_due
        # Only a play in turn implies the passes before it.
        passes = [] if in_turn else ["#pass"] * len(self._passes)
        ahead = not (in_turn or trick.lead_due or play.player in trick.passed)
        name = f"#ahead [aria-label='{play.player} out of turn']" if ahead else seat
        shape = classify(play.cards).shape
        if move is Move.BOMB and (shape != trick.top.combination.shape or trick.lead_due):
            return [*passes, f"#bombs {_value(shape)}", *rank, name]
        if ahead:
            return [*passes, *rank, "#top", name]
        return [*passes, *[seat] * bool(self._passes or not in_turn), *rank]

    def _needs_no_shape(self, play, missed):
        """A single, when the pad says that a lead is due or marks its key as a new lead."""
        top = self.game.trick.top
        if classify(play.cards).shape != SINGLE:
            return False
        if top is None or not self._passes:
            return True
        return not missed and rank_of(play.cards[0]) < rank_of(top.combination.high)
