"""The arena's opponents. Each is a rule of thumb that sees only its own hand and the table."""

from collections.abc import Callable, Mapping
from functools import cached_property

from engine.advice.plans import Planner
from engine.cards import ACE, DECK, TWO, rank_of, without
from engine.events import Pass, Play, Player
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.rules.rule_set import decks_for


class Choice:
    """One player's turn."""

    def __init__(self, game: Game, player: Player, planner: Planner) -> None:
        self._game, self._planner = game, planner
        self.moves = legal_plays(game, player)
        self.plays = [move for move in self.moves if isinstance(move, Play)]
        self.passing = Pass(player)
        self.hand = game.hands.held(player)
        self.top = None if game.trick.lead_due else game.trick.top
        others = [seat for seat in game.seats if seat != player and seat not in game.trick.out]
        self.shortest = min(map(game.hands.count, others))

    @cached_property
    def unseen(self) -> list[int]:
        played = [card for cards in self._game.hands.played.values() for card in cards]
        return without(sorted(DECK * decks_for(len(self._game.seats))), [*played, *self.hand])

    def plays_left(self, play: Play | None = None) -> int:
        return self._planner.plan(tuple(without(self.hand, play.cards if play else ()))).fewest


def shedder(choice: Choice) -> Play | Pass:
    """Leads its lowest card with as many others as it can, and answers as low as it can."""
    if choice.top:
        return min(choice.plays, key=lambda play: play.cards[::-1])
    return min(choice.plays, key=lambda play: (play.cards[0], -len(play.cards), play.cards))


def hoarder(choice: Choice) -> Play | Pass:
    """A shedder that keeps its aces and 2s until somebody is nearly out."""
    play = shedder(choice)
    early = min(choice.shortest, len(choice.hand)) > 4
    dear = isinstance(play, Play) and rank_of(play.cards[-1]) >= ACE
    return choice.passing if choice.top and early and dear else play


def fewest(choice: Choice) -> Play | Pass:
    """Keeps its hand in few combinations, and breaks one only to stop somebody going out."""
    play = min(choice.plays, key=lambda p: (choice.plays_left(p), p.cards[0], -len(p.cards)))
    breaks = choice.plays_left(play) > choice.plays_left()
    return choice.passing if choice.top and breaks and choice.shortest > 3 else play


def counter(choice: Choice) -> Play | Pass:
    """Keeps few combinations, counts the cards, and saves its winners until they take it out."""

    def wins(play: Play) -> bool:
        higher = [rank_of(card) for card in choice.unseen if card > play.cards[-1]]
        width = sum(rank_of(card) == rank_of(play.cards[-1]) for card in play.cards)
        return len(play.cards) > 4 or all(higher.count(rank) < width for rank in higher)

    least = min(map(choice.plays_left, choice.plays))
    tidy = sorted((p for p in choice.plays if choice.plays_left(p) == least), key=_height)
    if least <= 1 and (winners := list(filter(wins, tidy))):
        return winners[0]
    if choice.shortest == 1:
        return next((play for play in tidy if len(play.cards) > 1), tidy[-1])
    early = least > 3 and choice.shortest > 4
    dear = least >= choice.plays_left() or (early and rank_of(tidy[0].cards[0]) == TWO)
    return choice.passing if choice.top and dear and choice.shortest > 3 else tidy[0]


def bully(choice: Choice) -> Play | Pass:
    """Leads its longest play, and answers with its highest to win the lead."""
    if choice.top:
        return max(choice.plays, key=_height)
    return min(choice.plays, key=lambda play: (-len(play.cards), play.cards))


def miser(choice: Choice) -> Play | Pass:
    """Leads what keeps its hand tidy, and answers only within three ranks until late."""
    if not choice.top:
        return min(choice.plays, key=lambda play: (choice.plays_left(play), _height(play)))
    play = min(choice.plays, key=_height)
    step = rank_of(play.cards[-1]) - rank_of(choice.top.combination.high)
    return play if step <= 3 or min(choice.shortest, len(choice.hand)) <= 5 else choice.passing


def _height(play: Play) -> tuple[int, ...]:
    return play.cards[::-1]


Style = Callable[[Choice], Play | Pass]

FAMILIAR: Mapping[str, Style] = {"shedder": shedder, "hoarder": hoarder, "fewest": fewest}
"""Training has opponents with the same ideas, though not these very rules."""
HELD_BACK: Mapping[str, Style] = {"counter": counter, "bully": bully, "miser": miser}
STYLES: Mapping[str, Style] = {**FAMILIAR, **HELD_BACK}
