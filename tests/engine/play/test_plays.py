from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from engine import Refusal
from engine.cards import codes
from engine.combinations import classify
from engine.events import Pass, Play
from engine.play.plays import legal_plays, usable_cards
from engine.play.trick import Move
from engine.scoring.table import Table
from tests.engine.helpers import played, spread, suit
from tests.engine.random_play import RULE_SETS, evening, quick, seeds


def subsets(hand):
    return {cards for size in range(len(hand)) for cards in combinations(hand, size + 1)}


def judged(game, move):
    try:
        return game.judge(move) or "pass"
    except Refusal:
        return None


def positions(rule_set, seed):
    """Some moments of a game, each with a player whose hand is small enough to try whole."""
    table, random = Table(), Random(seed)
    for event in evening(rule_set, seed, games=1):
        table.apply(event, 0)
        game = table.game
        if game and game.plays and not game.over and random.random() < 0.3:
            yield from ((game, p) for p in game.seats if 0 < game.hands.count(p) <= 9)


@pytest.mark.parametrize("rule_set", RULE_SETS)
@quick(3)
@given(seed=seeds)
def test_the_legal_plays_are_those_that_trying_every_subset_finds(rule_set, seed):
    for game, player in positions(rule_set, seed):
        regular = [c for c in subsets(game.hands.held(player)) if classify(c).shape.width]
        tried = [Play(player, c, mark) for c in regular for mark in (None, "stacks", "bombs")]
        expected = {(getattr(m, "cards", ()), judged(game, m)) for m in [*tried, Pass(player)]}
        found = [(getattr(m, "cards", ()), judged(game, m)) for m in legal_plays(game, player)]
        assert len(found) == len(set(found))
        assert set(found) == {(cards, kind) for cards, kind in expected if kind}


@pytest.mark.parametrize("rule_set", RULE_SETS)
@quick(3)
@given(seed=seeds)
def test_the_usable_cards_of_a_player_in_turn_are_those_of_the_legal_plays(rule_set, seed):
    for game, player in positions(rule_set, seed):
        if player == game.trick.turn or player in game.trick.passed:
            plays = [move for move in legal_plays(game, player) if isinstance(move, Play)]
            if player in game.trick.out:
                assert plays == []
            else:
                assert usable_cards(game)[player] == {c for play in plays for c in play.cards}


def usable(game, player):
    return codes(sorted(usable_cards(game.table.game)[player]))


def test_a_hidden_hand_can_use_any_unplayed_card_that_helps_to_beat_the_top():
    assert usable(played("A: AD"), "B") == f"AH {spread('2', '2', 'SCDH')}"
    assert usable(played("A: QD KD AD", rules="pang"), "B") == "QS QC QH KS KC KH AH"


def test_a_hidden_hand_that_passed_can_use_only_cards_for_a_bomb():
    assert usable(played("A: AD", "B: pass"), "B") == ""
    assert "8S" in usable(played("A: 2D", "B: pass"), "B")


def test_the_opener_may_only_play_what_holds_the_lowest_card():
    game = played(f"A: holds {suit('S')}", seats="A, B").table.game
    moves = legal_plays(game, "A")
    assert [len(move.cards) for move in moves] == [1, *range(3, 14)]
    assert all(game.judge(move) is Move.LEAD and move.cards[0] == 0 for move in moves)


def test_nothing_can_be_played_while_a_swap_is_owed_or_once_the_game_is_over():
    holds = f"A: holds {suit('S')}"
    for game in (played(holds, rules="san-jose", after="A, B, C"), played(holds, "Result A, B, C")):
        assert legal_plays(game.table.game, "A") == []


def test_cards_that_make_no_combination_but_stand_are_answered_by_as_many():
    assert "KS" in usable(played('A: 3S 5D stands "seen late"'), "B")
