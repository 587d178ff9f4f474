"""A game gone through move by move, as each player whose hand is known saw it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from engine.advice.estimates import expected_points
from engine.advice.sight import Sight
from engine.cards import UNSEEN, Cards
from engine.endgame.positions import Hindsight
from engine.endgame.review import BUDGET, Review, review
from engine.events import Action, Event, Holds, Pass, Play, Player
from engine.play.game import Game
from engine.play.hand_between import hand_between
from engine.play.setup import Setup
from engine.review.marks import Mark, mark, weighed

_SURE: Final = 0.998
"""A move that is worth this share of the points still to be won is as good as a win."""


class PlayerReview(NamedTuple):
    """A point is an opponent finished ahead of, and par is half of the opponents."""

    player: Player
    expected: list[tuple[int, float]]
    """The points to expect after each line, from the one before the opening to the end."""
    deal: float
    play: float
    """With `deal`, it adds up to the points above par."""
    counts: bool
    """False if the hand is known only because it was played out, which favours good results."""


class GameReview(NamedTuple):
    players: Sequence[PlayerReview] = ()
    marks: Sequence[Mark] = ()
    ending: Review | None = None
    """The forced wins, if every card is certain."""
    guessed: bool = False
    """Whether the estimates rest on suits or plays that were not noted."""
    plays_missing: bool = False
    """Then nobody knows what was held at any turn, and no play is judged."""


def review_game(
    setup: Setup,
    events: Iterable[tuple[int, Event | None]],
    *,
    budget: int = BUDGET,
    progress: Callable[[float], None] = lambda _fraction: None,
) -> GameReview:
    """Takes a game's numbered events, in which every pass is written out."""
    hindsight = Hindsight(setup, events)
    final = hindsight.game
    if not final.finish.by or final.voided is not None or not final.plays:
        raise ValueError("Only a finished game with plays is reviewed.")
    hands = {p: hand for p in final.seats if UNSEEN not in (hand := final.hands.at_start(p))}
    expected, marks = _estimates(hindsight, hands, lambda done: progress(done / 5))
    dealt = {action.player for _line, action in hindsight.actions if isinstance(action, Holds)}
    par, players = (len(final.seats) - 1) / 2, []
    for player, line in expected.items():
        start, points = line[0][1], points_of(player, final.finish.places)
        counts = player in dealt or len(hands) == len(final.seats)
        line.append((final.finish.line, points))
        players.append(PlayerReview(player, line, start - par, points - start, counts))
    ending = None
    if hindsight.hands_known:
        ending = review(hindsight, budget, lambda done: progress((1 + 4 * done) / 5))
    noted = [*hands.values(), *(play.cards for play in final.certain_plays)]
    guessed = max(map(max, noted)) >= UNSEEN
    return GameReview(players, marks, ending, guessed, plays_missing=bool(final.missing))


def points_of(player: Player, places: Mapping[Player, int]) -> int:
    return sum(place > places[player] for place in places.values())


def _estimates(
    hindsight: Hindsight, hands: Mapping[Player, Cards], progress: Callable[[float], None]
) -> tuple[dict[Player, list[tuple[int, float]]], list[Mark]]:
    final = hindsight.game
    game, so_far = Game(final.setup), list[Action]()
    expected: dict[Player, list[tuple[int, float]]] = {player: [] for player in hands}
    marks = []
    # The points of those whose last move kept a sure win, which the network alone may not see.
    assured: dict[Player, float] = {}
    for line, action in hindsight.actions:
        if isinstance(action, Play | Pass):
            progress(len(so_far) / len(hindsight.actions))
            sights = {p: Sight.of(game, so_far, p, hand) for p, hand in hands.items()}
            mover, winning = action.player, dict[Action, float]()
            if mover in hands and not final.missing:
                hand = _held(final, mover, plays=len(game.plays))
                if estimates := weighed(game, sights[mover], hand, action):
                    marks.append(mark(game, hand, action, line, estimates))
                sure = sights[mover].points + _SURE * (len(game.finish.still_in) - 1)
                winning = {each.move: each.points for each in estimates if each.points >= sure}
            if winning:
                assured[mover] = max(winning.values())
            for player, sight in sights.items():
                expected[player].append((line - 1, assured.get(player) or expected_points(sight)))
            if action not in winning:
                assured.pop(mover, None)
        game.apply(action, line)
        so_far.append(action)
    return expected, list(filter(None, marks))


def _held(final: Game, player: Player, *, plays: int) -> Cards:
    """After that many of the game's plays, with all that was learnt later."""
    before, after = (
        [card for play in part if play.player == player for card in play.cards]
        for part in (final.certain_plays[:plays], final.certain_plays[plays:])
    )
    return hand_between(final.hands.at_start(player), before, [*after, *final.hands.held(player)])
