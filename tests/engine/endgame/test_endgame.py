"""The exact search of an ending, and the review that is made of it."""

from random import Random

import pytest

from engine import PRESETS, Rules
from engine.endgame.review import review
from engine.endgame.search import NotSolved, Search
from engine.events import Line
from engine.notation.lines import read_line
from engine.notation.writer import write_line
from tests.engine.endgame.exhaustive import Exhaustive, after, position_of, random_ending, staged
from tests.engine.games_with_slips import FAILED_TO_BOMB, MISSED_WIN, SLIP, WON_ANYWAY, looked_back
from tests.engine.helpers import cards, passes, spread

HOUSE_RULES = ["pang, out_of_turn=tolerate", "northern, out_on_twos=no", "classic, out_on_twos=no"]


def ending(*lines, rules="classic", **hands):
    game = staged(Rules.parse(rules), {player: cards(text) for player, text in hands.items()})
    for line in lines:
        game.apply(read_line(line).event, 0)
    return game


def written(moves):
    return moves and [write_line(Line(move)) for move in moves]


def win(game, player):
    return written(Search(10_000).winning_line(position_of(game), player))


def slips(lines, **table):
    found = review(looked_back(lines, **table), 3000).slips
    return [(lines[s.line], s.player, written(s.winning_line), s.costly) for s in found]


@pytest.mark.parametrize("rules", [*PRESETS, *HOUSE_RULES])
@pytest.mark.slow
def test_the_search_agrees_with_trying_every_move_in_a_real_game(rules):
    random, wins = Random(rules), 0
    for _ in range(6):
        game = random_ending(Rules.parse(rules), random, loose_cards=5)
        search, plain = Search(10_000), Exhaustive(game)
        lines = {p: search.winning_line(position_of(game), p) for p in game.finish.still_in}
        assert {player for player, line in lines.items() if line} == plain.winners(game)
        for player in plain.winners(game):
            wins += 1
            later = game
            for move in lines[player]:
                later = after(later, move)
                assert plain.winners(later) == {player}
            assert later.finish.went_out[len(game.finish.went_out)] == player
    assert wins


def test_the_high_card_goes_first_to_keep_the_lead():
    game = ending(A="3S 2H", B="KD")
    assert win(game, "A") == ["A: 2H", "B: pass", "A: 3S"]
    assert win(game, "B") is None


def test_a_player_who_passed_can_still_stop_a_win_with_a_bomb():
    trick = ["A: 5S", "B: pass", "C: 6S"]
    hands = {"A": "5S 4S 2H", "C": "6S 7S"}
    assert win(ending(*trick, A=hands["A"], B="9S 9C 9D", C=hands["C"]), "A")
    assert not win(ending(*trick, A=hands["A"], B="9S 9C 9D 9H", C=hands["C"]), "A")


def test_four_pairs_win_ahead_of_turn_only_where_the_rules_allow_it():
    hands = {"A": "2S 3S", "B": "2H", "C": spread("5", "8", "SC")}
    assert win(ending("A: 2S", rules="southern", **hands), "C") == [f"C: {hands['C']}"]
    assert not win(ending("A: 2S", rules="thirteen", **hands), "C")


def test_stacking_sheds_a_card_that_a_new_lead_would_lose():
    trick, hands = ["A: 5S", "B: pass"], {"A": "3S 5S 7S", "B": "KD"}
    assert win(ending(*trick, rules="pang", **hands), "A") == ["A: stacks 7S", "A: 3S"]
    assert not win(ending(*trick, **hands), "A")


def test_with_two_decks_an_equal_card_does_not_beat():
    game = ending(A="3S AH", B="AH", C="4S", D="4S", E="5S")
    assert win(game, "A") == ["A: AH", *passes("BCDE"), "A: 3S"]


def test_a_higher_card_of_another_suit_is_no_threat_in_the_north():
    hands = {"A": "3S 4C", "B": "KD"}
    assert win(ending(rules="northern", **hands), "A")
    assert not win(ending(**hands), "A")


def test_leading_a_last_2_is_no_way_out_where_that_is_banned():
    hands = {"A": "2S 2H", "B": "3S 4C", "C": "5D 7D"}
    assert win(ending(**hands), "A")
    assert not win(ending(rules="classic, out_on_twos=no", **hands), "A")


def test_past_its_budget_the_search_gives_no_answer():
    position = position_of(ending(A="3S 5S 7S 2H", B="4D 6D KD", C="8C 9H JH"))
    ample = Search(10_000)
    ample.winning_line(position, "A")
    Search(ample.searched).winning_line(position, "A")
    with pytest.raises(NotSolved):
        Search(ample.searched - 1).winning_line(position, "A")


def test_a_review_finds_the_play_that_let_a_win_slip():
    assert slips(MISSED_WIN) == [(SLIP, "An", ["An: 2H", "Bình: pass", "An: 4H"], True)]


def test_a_slip_costs_nothing_if_the_win_is_handed_back():
    assert [(line, player, costly) for line, player, _, costly in slips(WON_ANYWAY)] == [
        (SLIP, "An", False),
        ("Bình: pass", "Bình", True),
    ]


def test_a_bomb_held_back_after_passing_is_a_slip_at_the_next_move():
    found = slips(FAILED_TO_BOMB, seats=("An", "Bình", "Chi"))
    assert found[-1] == ("An: 4D", "Bình", ["Bình: 6S 6C 6D 6H"], True)


def test_a_play_that_stood_by_a_ruling_is_nobodys_slip():
    assert slips([f'{line} stands "agreed"' if line == SLIP else line for line in MISSED_WIN]) == []


def test_a_review_out_of_budget_says_where_it_stopped_and_marks_nothing_there():
    found = review(looked_back(MISSED_WIN), budget=3)
    assert found.slips == []
    assert found.not_solved >= MISSED_WIN.index(SLIP)


def test_a_frozen_players_cards_are_out_of_the_ending():
    lines = [
        f"An: holds {spread('3', 'A', 'S')} 2S",
        f"Bình: holds {spread('3', 'A', 'C')} 2D",
        f"Chi: holds {spread('3', 'A', 'D')} 2C",
        f"Dũng: holds {spread('3', 'A', 'H')} 2H",
        *["An: 3S", "Bình: 3C", "Chi: 3D", "Dũng: pass", "An: 2S", "Bình: pass", "Chi: pass"],
        *[f"An: {spread('4', 'A', 'S')}", "Bình: pass", "Chi: pass"],
        *[f"Bình: {spread('5', 'A', 'C')}", "Chi: pass"],
    ]
    last = looked_back(lines, ("An", "Bình", "Chi", "Dũng"), "southern").moments[-1].after
    assert last.still_in == ["Bình", "Chi"]
    line = written(Search(10_000).winning_line(last, "Bình"))
    assert line[-1] in ("Bình: 4C", "Bình: 2D")  # Dũng's 2♥ would have stopped either.


def test_a_game_with_an_unknown_card_has_no_positions_to_review():
    hidden = looked_back([line for line in MISSED_WIN if "holds" not in line])
    assert not hidden.hands_known
    assert hidden.moments == []
    with pytest.raises(ValueError, match="every hand"):
        review(hidden)
