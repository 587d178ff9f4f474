"""Expected points, the deal and the play, and which plays are marked."""

from itertools import cycle
from random import Random

import pytest

from engine import Rules
from engine.cards import all_exact, codes, without
from engine.events import Holds, Pass, Play
from engine.play.game import Game
from engine.play.plays import legal_plays
from engine.play.setup import Setup
from engine.review.choices import cards_of, choices
from engine.review.whole_game import points_of, review_game
from engine.rules.rule_set import PRESETS
from engine.scoring.table import Table
from engine.simulation import blur, play_game
from tests.engine.games_with_slips import MISSED_WIN, SLIP, events_of
from tests.engine.helpers import spread
from tests.engine.review.advisers import preferring

TWO = Setup(Rules(), seats=("An", "Bình"))
BY_RANKS = [
    "An: 3S",
    "Bình: 9?",
    "An: 2S",
    "Bình: pass",
    "An: 4? 5? 6? 7? 8? 9? T? J? Q?",
    "Bình: pass",
    "An: 9?",
    "Bình: pass",
    "An: A?",
]
"""An answers a 9 with the 2, holding an ace and two 9s that may or may not beat it."""


def reviewed(lines, setup=TWO):
    return review_game(setup, events_of(lines), budget=500)


def simulated(rules, seed=4, seats="ABCD"):
    setup = Setup(rules, seats=tuple(seats))
    return setup, play_game(Table(setup), Random(seed))


def test_a_costly_play_is_marked_with_the_better_one_and_every_choice(monkeypatch):
    preferring(monkeypatch, "2H", to="4H")
    mark = reviewed(MISSED_WIN).marks[-1]
    assert (mark.line, codes(mark.hand)) == (MISSED_WIN.index(SLIP) + 1, "4H 2H")
    judged = [(codes(each.move.cards), each.verdict) for each in mark.choices]
    assert judged == [("2H", "best"), ("4H", "costly")]
    assert mark.reason.code == "one_card"


@pytest.mark.parametrize(("loss", "error"), [(0.5, 0.3), (0.1, 0)])
def test_a_loss_within_the_error_or_too_small_to_matter_is_not_marked(monkeypatch, loss, error):
    preferring(monkeypatch, "2H", to="4H", loss=loss, error=error)
    assert reviewed(MISSED_WIN).marks == []


def test_a_play_that_stood_by_a_ruling_is_not_marked(monkeypatch):
    preferring(monkeypatch, "2H", to="4H")
    ruled = [f'{SLIP} stands "seen late"' if line == SLIP else line for line in MISSED_WIN]
    assert reviewed(ruled).marks == []


def test_the_forced_wins_are_kept():
    assert reviewed(MISSED_WIN).ending.slips[-1].line == MISSED_WIN.index(SLIP) + 1


def test_a_sure_win_is_certain_on_the_graph_until_it_is_let_slip():
    an = dict(reviewed(MISSED_WIN).players[0].expected)
    before_the_slip = MISSED_WIN.index(SLIP)
    assert [an[before_the_slip - back] for back in range(3)] == pytest.approx([1] * 3, abs=0.002)
    assert an[before_the_slip + 1] < 0.99


def test_a_game_that_is_not_over_is_refused():
    with pytest.raises(ValueError, match="finished"):
        reviewed(MISSED_WIN[:-1])


def test_a_players_figures_do_not_change_with_the_cards_that_they_never_saw():
    plays = [f"An: {spread('3', 'A', 'S')}", "Bình: pass", "An: 2S"]
    hands = f"{spread('3', '2', 'H')}", "3H 3D 3C 4H 4D 4C 5H 5D 5C 6H 6D 6C 7H"
    first, second = (reviewed([f"Bình: holds {hand}", *plays]).players[0] for hand in hands)
    assert (first.player, first.expected) == ("An", second.expected)


def test_ranks_alone_are_enough_and_no_suit_is_made_up(monkeypatch):
    preferring(monkeypatch, "A?", to="2S")
    found = reviewed(BY_RANKS)
    mark = found.marks[0]
    assert (found.guessed, found.ending) == (True, None)
    assert codes(mark.hand) == "4? 5? 6? 7? 8? 9? 9? T? J? Q? A? 2S"
    assert all(not without(cards_of(each.move), mark.hand) for each in mark.choices)


def test_a_play_that_may_not_have_been_legal_is_never_the_better_one(monkeypatch):
    preferring(monkeypatch, "9?", to="2S")
    assert reviewed(BY_RANKS).marks == []
    preferring(monkeypatch, "A?", to="2S")
    verdicts = {codes(cards_of(c.move)): c.verdict for c in reviewed(BY_RANKS).marks[0].choices}
    assert verdicts["9?"] == "unknown"


def test_a_hand_that_is_known_only_because_it_won_is_shown_but_not_counted():
    [an] = reviewed(BY_RANKS).players
    assert (an.player, an.counts) == ("An", False)
    assert [each.counts for each in reviewed(MISSED_WIN).players] == [True, True]


def test_an_equal_place_is_no_point():
    places = {"A": 1, "B": 2, "C": 2, "D": 4}
    assert [points_of(player, places) for player in places] == [3, 1, 1, 0]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_the_choices_of_a_known_hand_are_its_legal_plays(rules):
    setup, events = simulated(rules, seats="ABC")
    game = Game(setup)
    for event in events[1:]:
        if isinstance(event, Play | Pass):
            listed = choices(game, event.player, game.hands.held(event.player))
            assert listed == legal_plays(game, event.player)
        game.apply(event, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "unseen"), list(zip(PRESETS.values(), cycle([None, 0.15, 0]))), ids=PRESETS
)
def test_the_deal_and_the_play_add_up_to_the_result_under_every_preset(rules, unseen):
    setup, events = simulated(rules)
    if unseen is not None:
        kept = [event for event in events if isinstance(event, Holds)][:1] if unseen else []
        events = [*kept, *blur(events, Random(1), unseen=unseen)]
    found = review_game(setup, enumerate(events), budget=300)
    assert found.players
    for each in found.players:
        assert each.deal + each.play == pytest.approx(each.expected[-1][1] - 1.5)
        assert all(0 <= points <= 3 for _line, points in each.expected)
    for mark in found.marks:
        assert not without(cards_of(mark.choices[0].move), mark.hand)
        assert rules.suits == "any" or all_exact(mark.hand)
