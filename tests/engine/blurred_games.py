"""Simulated games with their cards blurred, and a judge that simply tries every suit."""

from copy import deepcopy
from dataclasses import replace
from itertools import product

from engine import Refusal, Rules
from engine.cards import TWO, UNSEEN, blurred, could_be, in_order, rank_of
from engine.events import Action, Holds, Left, Play, Seats, Tag
from engine.play.game import Game
from engine.play.setup import Setup
from engine.scoring.outcome import Outcome
from engine.scoring.table import Table
from engine.simulation import play_game


def simulated(rules, seats, random, games=2):
    """Each game's setup and actions, with every card given."""
    table = Table()
    for event in (Tag("Rules", rules), Seats(tuple("ABCDEFGH"[:seats]))):
        table.apply(event, 0)
    for _ in range(games):
        setup, events = table.setup, play_game(table, random, clumping=random.choice([0, 0, 0.7]))
        yield setup, [event for event in events if isinstance(event, Action)]


def glanced(cards, random, unseen, keep_twos):
    if keep_twos and any(rank_of(card) == TWO for card in cards):
        return cards
    if random.random() < unseen:
        return in_order(card if random.random() < 0.1 else UNSEEN for card in cards)
    return in_order(card if random.random() < 0.15 else blurred([card])[0] for card in cards)


def replayed(setup, actions):
    game = Game(setup)
    for line, action in enumerate(actions, 1):
        game.apply(action, line)
    return game


def is_within(known, true):
    """Whether the true cards can be matched one for one with what is said of them."""
    rest = list(true)
    for card in sorted(known, key=lambda card: len(could_be(card))):
        match = next((each for each in rest if each in could_be(card)), None)
        if match is None:
            return False
        rest.remove(match)
    return not rest


def check_blurring(rules, seats, random):
    """A true record is never refused, and nothing false is ever said to be certain."""
    for setup, actions in simulated(rules, seats, random):
        true = replayed(setup, actions)
        unseen, shown = random.choice([0, 0, 0.1, 0.6]), random.choice([0, 0, 0.5, 1])
        priced = setup.rules.tariff.has_extras or setup.rules.out_on_twos == "no"
        record = [
            replace(action, cards=glanced(action.cards, random, unseen, priced))
            if isinstance(action, Play)
            else replace(action, cards=glanced(action.cards, random, 0, priced))
            if isinstance(action, Left)
            else action
            for action in actions
            if not isinstance(action, Holds) or random.random() < shown
        ]
        exact = [a for a in actions if not isinstance(a, Holds) or a in record]
        try:
            game = replayed(setup, record)
        except Refusal as refusal:
            # Where a quad bombs any single, an unseen one may have been a 2.
            unpriced = refusal.code == "price_unseen" and setup.rules.bombs == "lu"
            # Some holds without the others can be refused in an exact record too.
            if not unpriced and accepts(setup, exact):
                raise
            continue
        outcome, truth = Outcome.of(game), Outcome.of(true)
        assert outcome.places == truth.places
        if not (priced and unseen):
            assert outcome.payouts == truth.payouts
        blamed = {(found.code, found.facts.get("player")) for found in outcome.findings}
        assert blamed <= {(found.code, found.facts.get("player")) for found in truth.findings}
        for player in setup.seats:
            assert is_within(outcome.hands[player], truth.hands[player])
            assert is_within(game.hands.held(player), true.hands.held(player))
        for play, true_play in zip(game.certain_plays, true.plays, strict=True):
            assert is_within(play.cards, true_play.cards)


def accepts(setup, actions):
    try:
        replayed(setup, actions)
    except Refusal:
        return False
    return True


def every_way(games, play, line):
    """The exact games that follow from these by some choice of suits."""
    found = []
    for game in games:
        for cards in {tuple(sorted(cards)) for cards in product(*map(could_be, play.cards))}:
            try:
                game.judge(exact := replace(play, cards=cards))
                game.hands.check(play.player, cards, extra=game.hands.last_card_waits)
            except Refusal:
                continue
            found.append(after := deepcopy(game))
            after.apply(exact, line)
    return found


def check_against_every_suit(rules, seats, random, before=(), previous=None, most=60):
    """Crowds random plays into three ranks, so that the suits soon run out. Counts the refusals."""
    setup = Setup(Rules.parse(rules), seats=tuple("ABCDEFGH"[:seats]), previous=previous)
    game, exact, refused = replayed(setup, before), [replayed(setup, before)], 0
    for line in range(100, 140):
        if game.over or len(exact) > most:
            break
        player = game.trick.turn or "A"
        top = None if game.trick.lead_due else game.trick.top.combination
        if top and random.random() < 0.4:
            for each in (game, *exact):
                each.trick.pass_turn(player, line)
            continue
        width, length = top.shape if top else random.choice([(1, 1)] * 4 + [(2, 1), (1, 3)])
        low = random.choice([0, 0, 1, 2] if length == 1 else [0, 1])
        cards = [4 * (low + n) + random.randrange(4) for n in range(length) for _ in range(width)]
        play = Play(
            player, in_order(c if random.random() < 0.35 else blurred([c])[0] for c in cards)
        )
        after = every_way(exact, play, line)
        try:
            game.apply(play, line)
        except Refusal:
            refused += 1
            assert not after, (game.plays, play)
            continue
        assert after, (game.plays, play)
        exact = after
        assert seats > 4 or not game.half_seen or game.half_seen.record.all_tried
        for number, filled in enumerate(game.certain_plays):
            ways = [each.plays[number].cards for each in exact]
            agreed = {c for c in ways[0] if all(c in way for way in ways)}
            assert agreed == {card for card in filled.cards if card < UNSEEN}, game.plays
    return refused
