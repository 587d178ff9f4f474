import os
import subprocess
import sys
from random import Random
from statistics import fmean

import pytest

from benchmarks import arena
from benchmarks.arena_styles import fewest
from engine import PRESETS, Refusal, Scoresheet
from engine.advice.estimates import advise, expected_points
from engine.advice.plans import plan
from engine.advice.sight import Sight
from engine.cards import blurred, codes
from engine.events import Holds, Line, Play, Tag
from engine.notation.writer import write_line
from engine.play.game import Game
from engine.play.setup import Setup
from engine.simulation import blur
from tests.engine.blurred_games import replayed, simulated
from tests.engine.helpers import cards, dragon, passes, spread, suit
from tests.engine.random_play import RULE_SETS, evening

FOUR = "Seats A, B, C, D"
HAND = "4S 4H 5C 6D 7S 8H 9C 9D JH QS KC AH 2S"


def sheet(*lines):
    return Scoresheet("\n".join(lines))


def best(*lines, player="A"):
    return sheet(*lines).advice(player)[0]


def check_every_player(scoresheet, seats):
    for player in seats:
        advice = scoresheet.advice(player)
        points = [points for _, points in advice]
        assert sorted(line for line, _ in advice) == sorted(scoresheet.legal_plays(player))
        assert points == sorted(points, reverse=True)
        assert all(0 <= each <= len(seats) - 1 for each in points)


def check_an_evening(rule_set, seed, *, glanced, share):
    random, scoresheet = Random(seed), Scoresheet()
    events = evening(rule_set, seed)
    seats = events[2].players
    for event in events:
        if glanced and isinstance(event, Holds) and random.random() < 0.5:
            continue
        if glanced and isinstance(event, Play):
            [event] = blur([event], random, unseen=0.1)
        try:
            scoresheet.record(write_line(Line(event)))
        except Refusal:
            # Without every hand and suit, a price or who took the last card may be unknown.
            assert glanced
            return
        if not isinstance(event, Tag) and random.random() < share:
            check_every_player(scoresheet, seats)


@pytest.mark.parametrize("glanced", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_advice_ranks_exactly_the_legal_plays(rule_set, glanced):
    check_an_evening(rule_set, 1, glanced=glanced, share=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 8))
def test_advice_ranks_exactly_the_legal_plays_under_any_mixture_of_options(seed):
    check_an_evening("mixed", seed, glanced=seed % 2, share=0.5)


@pytest.mark.parametrize("glanced", [False, True])
@pytest.mark.parametrize("rules", ["classic", "san-jose", "northern", "classic, swap=trade"])
def test_the_other_hands_cannot_change_what_a_player_sees(rules, glanced):
    random = Random(rules)
    for setup, actions in simulated(rules, 4, random):
        if glanced:
            actions = [blur([a], random)[0] if isinstance(a, Play) else a for a in actions]
        told, untold = Game(setup), Game(setup)
        for number, action in enumerate(actions):
            told.apply(action, number)
            if not isinstance(action, Holds) or action.player == "A":
                untold.apply(action, number)
            so_far = actions[: number + 1]
            if told.deal.opened:
                assert Sight.of(told, so_far, "A") == Sight.of(untold, so_far, "A")


def test_the_other_hands_cannot_change_the_advice():
    start = [FOUR, f"B: holds {HAND}"]
    rest = [card for card in range(1, 52) if card not in cards(HAND)]
    alone = sheet(*start, "A: 3S").advice("B")
    assert len(alone) == 14
    for seed in range(5):
        pack = [0, *Random(seed).sample(rest, len(rest))]
        hands = [f"{p}: holds {codes(pack[13 * n : 13 * n + 13])}" for n, p in enumerate("ACD")]
        assert sheet(*start, *hands, "A: 3S").advice("B") == alone


def test_a_trade_between_two_others_tells_a_player_nothing():
    start = ['[Rules "classic, swap=trade"]', FOUR, f"B: holds {HAND}"]
    trades = ["C: trades 2H for 3C with D", "C: trades 5S for AS with D"]
    first, second = (sheet(*start, trade, "A: 3S").advice("B") for trade in trades)
    assert first == second


def test_advice_is_the_same_in_every_process_and_loads_only_when_asked_for():
    text = "\n".join([FOUR, f"B: holds {HAND}", "A: 3S", "B: 4S", "C: 8?", "D: ??", "A: pass"])
    script = (
        f"import sys, engine; sheet = engine.Scoresheet({text!r});"
        "print('engine.advice' in sys.modules, sheet.advice('B'))"
    )
    for seed in "12":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", script], env=environment, text=True
        )
        assert printed.strip() == f"False {Scoresheet(text).advice('B')}"


def test_asking_changes_nothing_and_earlier_games_do_not_count():
    game = [f"B: holds {HAND}", "A: 3S"]
    later = sheet(FOUR, "A: 3S", "B: pass", "Result A, B, C, D", "Game 2", *game)
    before = str(later), later.report()
    assert later.advice("B") == sheet(FOUR, *game).advice("B")
    assert (str(later), later.report()) == before


def test_there_is_no_advice_without_a_move_to_make():
    assert sheet(FOUR).advice("A") == []
    assert sheet(FOUR, f"C: holds {HAND}", "A: 3S").advice("C") == []
    assert sheet(FOUR, "Result A, B, C, D").advice("A") == []
    with pytest.raises(Refusal, match="Zed"):
        sheet(FOUR).advice("Zed")


def test_a_player_whose_hand_is_unknown_can_only_be_told_to_pass():
    [(line, points)] = sheet(FOUR, "A: 3S").advice("B")
    assert line == "B: pass"
    assert 0 < points < 3


def test_going_out_is_worth_a_point_for_each_player_still_in():
    assert best(FOUR, f"A: holds {suit('S')}") == (f"A: {suit('S')}", 3)
    second = [FOUR, f"B: holds {suit('C')}", f"A: {suit('S')}"]
    assert best(*second, player="B") == (f"B: {suit('C')}", 2)


def test_a_frozen_player_is_a_point_already_won():
    lines = ['[Rules "southern"]', FOUR, f"B: holds {dragon('C')} 2C", "A: 3S", "B: 2C", "C: 2D"]
    lines += ["D: pass", "A: 2H", *passes("BC"), f"A: {spread('4', 'A', 'S')}"]
    advice = sheet(*lines).advice("B")
    assert all(1 <= points <= 2 for _, points in advice)
    assert advice[0][1] > 1.5


def test_a_play_that_nobody_can_beat_comes_before_the_last_card():
    line, points = best('[Rules "thirteen"]', "Seats A, B", f"A: holds {dragon('H')} 2S")
    assert line == f"A: {dragon('H')}"
    assert points > 0.99


def test_a_player_who_passed_is_advised_on_a_bomb():
    hand = f"B: holds {spread('4', '6', 'SC')} 8S 9D TC JS KD AH AS"
    advice = sheet(FOUR, hand, "A: 3S", "B: pass", "C: 2S").advice("B")
    assert [line for line, _ in advice] == [f"B: {spread('4', '6', 'SC')}"]


def test_a_forced_win_between_the_last_two_is_exact():
    lines = [FOUR, f"C: holds {suit('D')}", f"A: {suit('S')}", f"B: {suit('C')}", *passes("CD")]
    lines += [f"C: {spread('4', 'K', 'D')}", f"D: {spread('4', 'K', 'H')}", "C: pass", "D: 3H"]
    # Whatever C does with 3♦ A♦ 2♦, D has A♥ and 2♥ left.
    assert all(points < 0.5 for _, points in sheet(*lines).advice("C"))
    lines[1] = f"D: holds {suit('H')}"
    assert best(*lines, "C: AD", player="D") == ("D: 2H", 1)


def test_nobody_is_advised_to_be_left_with_a_two_that_cannot_go_out():
    start = ['[Rules "thirteen, out_on_twos=no"]', "Seats A, B", f"A: holds {dragon('S')} 2S"]
    advice = sheet(*start, f"A: {spread('3', 'K', 'S')}", "B: pass").advice("A")
    assert [line for line, _ in advice] == ["A: 2S", "A: AS"]
    assert advice[-1][1] == 0


def test_a_hand_with_thousands_of_leads_gets_them_all_ranked():
    hand = f"{spread('3', 'T', 'SC')} {spread('J', 'A', 'H')}"
    large = sheet('[Rules "classic, deal=full, opening=free"]', f"{FOUR}, E", f"A: holds {hand}")
    assert len(large.advice("A")) == len(large.legal_plays("A")) > 2000


def test_a_plan_finds_the_fewest_plays_that_the_rules_allow():
    hand = cards("3S 4S 4H 5S 5D 6H KS AS 2S")
    assert plan(hand, PRESETS["classic"]).fewest == 3
    assert plan(hand, PRESETS["southern"]).fewest == 5
    assert plan(hand, PRESETS["northern"]).fewest == 7


def test_the_deals_of_a_table_of_equals_are_worth_par_on_average():
    random, rules, points = Random(1), PRESETS["classic"], []
    for _ in range(40):
        hands = arena.deal(rules, 4, random)
        game = Game(Setup(rules, seats=tuple(hands)))
        points += [expected_points(Sight.of(game, [], p, hand)) for p, hand in hands.items()]
    assert fmean(points) == pytest.approx(1.5, abs=0.08)
    assert min(points) < 0.7 < 2.3 < max(points)


def test_expected_points_end_as_the_points_won():
    setup, actions = next(simulated("classic", 4, Random(1)))
    game = replayed(setup, actions)
    for player, place in game.finish.places.items():
        assert expected_points(Sight.of(game, actions, player)) == 4 - place


def test_a_hand_known_by_its_ranks_alone_gets_nearly_the_same_estimates():
    actions = [Play("A", cards("3S"))]
    game = replayed(Setup(seats=tuple("ABCD")), actions)
    exact, by_ranks = (
        advise(Sight.of(game, actions, "B", seen(cards(HAND))), [Play("B", seen(cards("4S")))])
        for seen in (tuple, blurred)
    )
    assert by_ranks[0].points == pytest.approx(exact[0].points, abs=0.2)


@pytest.mark.slow
def test_advice_beats_the_rule_that_keeps_few_combinations():
    random, rules, points = Random(1), PRESETS["classic"], []
    for _ in range(50):
        hands = arena.deal(rules, 4, random)
        for hero in hands:
            styles = {player: fewest for player in hands if player != hero}
            points.append(arena.play(rules, hands, hero, styles, arena.Tally()))
    assert fmean(points) > 1.8
