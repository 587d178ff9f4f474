"""Random legal play, for the example club, the tests and the benchmarks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from engine import events
from engine.cards import DECK, TWO, UNSEEN, Cards, blurred, in_order, rank_of, without
from engine.events import Event, Pass, Play, Player
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.rules.instant_wins import wins_instantly
from engine.rules.rule_set import decks_for
from engine.scoring.table import Table


def play_game(table: Table, random: Random, *, clumping: float = 0) -> list[Event]:
    """Deals and plays one game with every hand recorded.

    `clumping`, from 0 to 1, is how badly the pack is shuffled, which makes bombs common.
    """
    game = Game(table.setup)
    played: list[Event] = [events.NewGame()]
    table.apply(played[0], 0)
    for action in _actions(game, random, clumping):
        game.apply(action, 0)
        played += table.apply(action, 0)
    return played


def blur(played: Iterable[Event], random: Random, *, unseen: float = 0) -> list[Event]:
    """The game as a glance gives it: no hand as dealt, and no suits but those of the 2s.

    `unseen` is the share of plays that are missed altogether. Those with a 2 never are.
    """

    def glanced(play: Play) -> Play:
        twos = [card for card in play.cards if rank_of(card) == TWO]
        if not twos and random.random() < unseen:
            return replace(play, cards=(UNSEEN,) * len(play.cards))
        return replace(play, cards=in_order([*blurred(without(play.cards, twos)), *twos]))

    seen = (event for event in played if not isinstance(event, events.Holds))
    return [glanced(event) if isinstance(event, Play) else event for event in seen]


def _actions(game: Game, random: Random, clumping: float) -> Iterator[events.Action]:
    yield events.Deals(game.setup.dealer or random.choice(game.seats))
    dealt = _deal(game, random, clumping)
    yield from (events.Holds(player, cards) for player, cards in dealt.items())
    for player, cards in dealt.items():
        if wins_instantly(cards, game.rules, first_game=game.setup.previous is None):
            yield events.Claims(player, cards)
            return
    yield from _swaps(game, random)
    while not game.over:
        yield _choose(game, random)
    for player in game.seats:
        if game.hands.count(player):
            yield events.Left(player, game.hands.held(player))


def _deal(game: Game, random: Random, clumping: float) -> dict[Player, Cards]:
    pack = sorted(DECK * decks_for(len(game.seats)))
    for _ in range(round(2 * len(pack) * (1 - clumping) ** 3)):
        a, b = random.randrange(len(pack)), random.randrange(len(pack))
        pack[a], pack[b] = pack[b], pack[a]
    if not clumping:
        random.shuffle(pack)
    size = game.hands.dealt_each
    order = random.sample(game.seats, len(game.seats))
    hands = {player: pack[n * size : (n + 1) * size] for n, player in enumerate(order)}
    if game.hands.last_card_waits:
        opener = game.setup.leader or min(hands, key=lambda player: min(hands[player]))
        hands[opener].append(pack[-1])
    return {player: tuple(sorted(hands[player])) for player in game.seats}


def _swaps(game: Game, random: Random) -> Iterator[events.Action]:
    def any_cards(player: Player, count: int) -> Cards:
        # The lowest card stays put, because the last card of a 17-card deal follows it.
        return tuple(sorted(random.sample(game.hands.held(player)[1:], count)))

    for giver, receiver, count, kind in game.setup.swaps:
        highest = game.hands.held(giver)[-count:]
        yield events.Gives(
            giver, highest if kind == "highest" else any_cards(giver, count), receiver
        )
    while game.rules.swap == "trade" and random.random() < 0.5:
        player, other = random.sample(game.seats, 2)
        count = random.randint(1, 3)
        yield events.Trades(player, any_cards(player, count), any_cards(other, count), other)


def _choose(game: Game, random: Random) -> Play | Pass:
    turn = game.trick.turn
    due = [move for p in ([turn] if turn else game.seats) for move in legal_plays(game, p)]
    if turn and random.random() < 0.3:
        eager = [move for p in game.seats if p != turn for move in legal_plays(game, p)]
        if eager:
            return random.choice(eager)
    plays = [move for move in due if isinstance(move, Play)]
    if not plays or random.random() < 0.2:
        return random.choice(due)
    # Most people shed their low cards first, as many at a time as they can.
    return min(plays, key=lambda play: (play.cards[0], -len(play.cards)))
