"""Simulated games, and the fewest taps that record one."""

from random import Random

from engine.cards import codes
from engine.events import Deals, Holds, Left, Line, NewGame, Pass, Play, Seats, Tag
from engine.notation.writer import write_line
from engine.play.game import Game
from engine.scoring.table import Table
from engine.simulation import play_game


def simulate(rules, players, seed):
    """A first game's setup, and its events with every hand shown. Nobody wins it at once."""
    random = Random(seed)
    while True:
        table = Table()
        table.apply(Tag("Rules", rules), 0)
        table.apply(Seats(tuple(players)), 0)
        setup = table.setup
        events = [e for e in play_game(table, random, clumping=0.5) if e != NewGame()]
        if table.game.plays:
            return setup, events


def as_the_table_saw(events):
    return [event for event in events if not isinstance(event, Deals | Holds)]


def written(events):
    return [write_line(Line(event)) for event in events]


def tap_in(phone, setup, events):
    game, passes = Game(setup), 0
    for event in events:
        if isinstance(event, Pass) and not game.deal.opened:
            # Only the players know who holds the lowest card.
            with phone.recording(taps=2):
                phone.tap(phone.seat(event.player))
                phone.tap(phone["#pass"])
        elif isinstance(event, Pass):
            passes += 1
        elif isinstance(event, Play):
            _tap_play(phone, game, event, passes)
            passes = 0
        elif isinstance(event, Left):
            _tap_left(phone, event)
        game.apply(event, 0)


def _tap_play(phone, game, play, passes):
    in_turn = game.trick.turn == play.player
    if passes > 1 and game.trick.lead_due:
        with phone.recording(taps=1):
            phone.tap(phone["#all-pass"])
    elif game.trick.lead_due or not in_turn:
        for _ in range(passes):
            with phone.recording(taps=1):
                phone.tap(phone["#pass"])
    elif passes:
        in_turn = False  # Tapping the later player stands for the passes.
    with phone.recording(taps=len(play.cards) + 1):
        phone.pick(codes(play.cards))
        has_passed = play.player in game.trick.passed
        if game.deal.opened and not (play.mark or in_turn or passes or has_passed):
            phone.press(f"{play.player} out of turn")
        elif play.mark or in_turn:
            phone.tap(phone[{"stacks": "#stack", "bombs": "#bomb", None: "#play"}[play.mark]])
        else:
            phone.tap(phone.seat(play.player))


def _tap_left(phone, left):
    phone.press("Cards left")
    if phone["#answers button"].count():
        phone.press(left.player)
    phone.pick(codes(left.cards))
    phone.press("Done")
    phone.saved()
