import pytest

from engine import Scoresheet
from engine.cards import TWO, codes
from engine.combinations import PAIR, QUAD, SINGLE, pairs
from engine.endgame.positions import Hindsight
from engine.events import Play
from engine.notation.lines import read_line
from engine.play.ranks import rank_answers, rank_leads, ranks_left, twos_left
from engine.play.secrecy import face_down
from engine.play.setup import Setup
from engine.scoring.table import Table
from tests.engine.helpers import (
    FIVE,
    allows,
    cards,
    dragon,
    findings,
    outcome,
    passes,
    places,
    played,
    refusal,
    say,
    spread,
    suit,
    then,
    transfers,
    turn,
)


def filled_in(game):
    return [codes(play.cards) for play in game.table.game.certain_plays]


def unchecked(game):
    assert not any("{" in say(gap) for gap in outcome(game).unchecked)
    return [gap.code for gap in outcome(game).unchecked]


def chops(game):
    return [paid[:3] for paid in transfers(game) if paid[3] == "chop"]


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [("9?9?", "9? 9?"), ("10?", "T?"), ("j?, 9h-10?", "9H T? J?"), ("???? 4?", "4? ?? ??")],
)
def test_half_seen_cards_are_read_as_people_type_them(typed, tidy):
    assert str(Scoresheet(f"Seats A, B\nA: {typed}")).endswith(f"A: {tidy}\n")


def test_a_rank_that_can_be_only_one_card_is_filled_in_and_cannot_be_played_again():
    game = played("A: 3S", "B: 9D", "C: 9?", *passes("AB"))
    refused = refusal(game, "C: 9H")
    assert filled_in(game)[-1] == "9H"
    assert (refused.code, refused.facts["other"], refused.facts["since"]) == (
        "card_not_held",
        "C",
        3,
    )
    assert "C’s 9? on line 3" in str(refused)


def test_a_later_line_narrows_an_earlier_one():
    game = played("A: 3S", "B: 9?", "C: 9C")
    assert filled_in(game) == ["3S", "9S", "9C"]
    assert codes(outcome(then(game, "A: K?")).hands["A"]).startswith("3S K? ??")


def test_a_card_that_was_played_names_its_play():
    facts = refusal(played("A: 3S", "B: 9D", *passes("CA")), "B: 9D").facts
    assert (facts["other"], facts["top"], facts["since"]) == ("B", cards("9D"), 2)


def test_two_decks_have_eight_of_a_rank():
    quad = ["A: 9? 9? 9? 9?", *passes("BCDE")]
    game = played("A: 3S", *passes("BCDE"), *quad, *quad, seats=FIVE)
    assert refusal(game, "A: 9?").code == "card_not_held"


def test_a_hand_can_be_certain_of_both_copies_although_no_play_is():
    lines = [line for _ in range(8) for line in ("A: 9?", *passes("BCDE"))]
    game = played("A: 3S", *passes("BCDE"), *lines, seats=FIVE)
    assert filled_in(game)[1:] == ["9?"] * 8
    assert codes(outcome(game).hands["A"][:9]) == "3S 9S 9S 9C 9C 9D 9D 9H 9H"


def test_a_last_lead_is_stranded_only_if_it_is_known_to_be_a_two():
    def after(last):
        lines = f"A: {dragon('?')}", "B: pass", f"A: {last}"
        return places(played(*lines, seats="A, B", rules="classic, out_on_twos=no"))

    assert after("2?") == {"B": 1, "A": 2}
    assert after("??") == {"A": 1, "B": 2}


def test_northern_ranks_follow_suit():
    game = played("A: 3S", "B: 9?", rules="northern")
    assert refusal(game, "C: KH").code == "does_not_beat"
    assert filled_in(then(game, "C: K?")) == ["3S", "9S", "KS"]


def test_a_card_that_was_given_must_be_among_the_plays():
    gifts = ["B: gives 2D 2H to A", "A: gives 3S 9H to B"]
    game = played(*gifts, "A: 3D", "B: 4?", "A: pass", seats="A, B", rules="san-jose", after="A, B")
    then(game, f"B: {spread('3', 'Q', '?')}", "A: pass")
    assert allows(game, "B: K? K?")
    game = played(
        *gifts, "A: 3D", "B: 9?", "A: 9D", "B: T?", seats="A, B", rules="san-jose", after="A, B"
    )
    then(game, "A: pass", f"B: {spread('3', '8', '?')}", "A: pass", "B: J? Q? K? A?", "A: pass")
    assert refusal(game, "B: K?").code == "card_not_held"
    assert allows(game, "B: 9?")


def test_an_unseen_play_keeps_its_size_kind_and_order():
    game = played("A: 3S", "B: KD", "C: ??")
    assert refusal(game, "A: Q?").code == refusal(game, "A: ?? ??").code == "does_not_beat"
    assert refusal(game, "A: KH").code == "does_not_beat"
    assert filled_in(then(game, "A: AS"))[2] == "KH"


def test_a_bomb_shows_that_an_unseen_card_was_a_two():
    assert filled_in(played("A: 3S", "B: ??", "C: 7? 7? 7? 7?"))[1] == "2?"


def test_a_play_that_may_beat_the_top_is_an_answer_and_one_that_cannot_is_a_lead():
    def after(*lines):
        lead = f"A: {spread('3', 'A', '?')}"
        return played(lead, *lines, "B: 2?", implied=True).table.game.plays[-1].move.name

    assert after("A: 2D") == "ANSWER"
    assert after("A: 2H") == "LEAD"


@pytest.mark.parametrize("lead", ["K?", "KH", "??", "4? 4? 5? 5? 6? 6?"])
def test_whoever_has_passed_and_inherits_the_lead_is_not_taken_to_answer(lead):
    game = played(f"A: {dragon('?')}", "A: 9?", "B: pass", f"B: {lead}", implied=True)
    assert game.table.game.plays[-1].move.name == "LEAD"


def test_whoever_has_passed_and_inherits_the_lead_may_still_bomb():
    game = played(f"A: {dragon('?')}", "A: 2?", "B: pass", "B: 4? 4? 5? 5? 6? 6?", implied=True)
    assert game.table.game.plays[-1].move.name == "BOMB"


def test_a_ruling_lets_a_half_seen_play_stand_and_settles_nothing():
    game = played("A: 3S", "B: 9D", 'C: 9? stands "too low"', 'A: 4? 6? ?? stands "no run"')
    assert filled_in(game)[2:] == ["9?", "4? 6? ??"]


def test_a_chopped_two_needs_its_colour_and_no_more():
    refused = refusal(played("A: 3S", "B: 2?", rules="southern"), "C: 7? 7? 7? 7?")
    assert (refused.code, refused.facts["since"]) == ("price_unseen", 2)
    game = played("A: 2C 2S", *passes("BC"), "A: 2?", "B: 7? 7? 7? 7?", rules="southern")
    assert chops(then(game, "Result A, B, C")) == [("A", "B", "2")]


def test_a_two_that_costs_the_same_in_either_colour_needs_no_suit():
    game = played("A: 3S", "B: 2?", "C: ?? ?? ?? ??", rules="southern, red_two=1")
    assert chops(then(game, "Result A, B, C")) == [("B", "C", "1")]


def test_a_play_that_may_have_been_a_chop_is_charged_only_once_that_is_certain():
    lines = ["A: ?? ?? ?? ??", "B: ?? ?? ?? ??"]
    game = played(*lines, "Result A, B, C", rules="southern")
    assert chops(game) == []
    assert "unseen_chop" in unchecked(game)
    game = played(*lines, "C: 9? 9? 9? 9?", "Result A, B, C", rules="southern")
    assert chops(game) == [("B", "C", "8")]
    assert "unseen_chop" not in unchecked(game)


def test_leftovers_count_bombs_by_rank_and_twos_by_colour():
    game = played(f"A: {dragon('?')}", "B: pass", "A: 3?", seats="A, B", rules="southern")
    assert refusal(game, "B: left 2?").code == "price_unseen"
    then(game, "B: left 7? 7? 8? 8? 9? 9? 2H", "B: left 7S")
    assert ("B", "A", "5", "leftovers", 3) in transfers(game)


def test_a_leftover_two_of_unknown_colour_stops_the_last_play():
    hand = f"B: holds {spread('3', 'K', 'C')} 2C 2H"
    game = played(
        hand,
        "A: 3S",
        "B: 2?",
        "A: pass",
        "B: 3?",
        "A: 4?",
        "B: pass",
        seats="A, B",
        rules="southern",
    )
    refused = refusal(game, f"A: {spread('4', 'A', '?')}")
    assert (refused.code, refused.facts["since"]) == ("price_unseen", 3)


def test_a_game_replays_face_down_although_a_hand_settled_the_price():
    table = Table(
        Setup(played(rules="southern").table.setup.rules, seats=("A", "B"), face_down=True)
    )
    lines = [f"A: holds {suit('S')}", "A: 3?", "B: 4?", "A: 2?", "B: 7? 7? 8? 8? 9? 9?"]
    assert allows(played(*lines[:-1], seats="A, B", rules="southern"), lines[-1])
    for number, line in enumerate(map(read_line, lines), 1):
        if event := face_down(line).event:
            table.apply(event, number)
    assert len(table.game.plays) == 4


def test_findings_need_certainty():
    assert findings(played("A: 3?", "B: 4?", *passes("CA"), "B: 3?")) == []
    assert findings(played("A: 4?", "B: 5?", *passes("CA"), "B: 3?")) == [("wrong_opening", "A", 1)]
    start = ["C: gives KC 2H to A", "A: gives 3S 4S to C", "A: 5?", "B: pass"]
    assert findings(played(*start, "C: K?", rules="san-jose", after="A, B, C")) == []
    assert findings(played(*start, "C: A?", rules="san-jose", after="A, B, C")) == [
        ("short_tribute", "C", 1)
    ]


@pytest.mark.parametrize(("gift", "found"), [("AS AC", [("short_tribute", "C", 1)]), ("AC AH", [])])
def test_a_tribute_is_short_if_every_suit_that_is_left_is_higher(gift, found):
    lines = [f"C: gives {gift} to A", "A: gives 3S 4S to C", "A: 5?", "B: pass", "C: A?"]
    assert findings(played(*lines, rules="san-jose", after="A, B, C")) == found


def test_a_player_can_go_out_with_cards_on_the_record():
    game = played("A: 3S", "B: 9?", "B: out", "C: K?", "A: pass")
    assert turn(game) == "C"
    assert refusal(game, "B: out").code == "out_of_turn"
    then(game, "C: out")
    assert places(game) == {"B": 1, "C": 2, "A": 3}
    assert filled_in(game) == ["3S", "9?", "K?"]
    assert unchecked(game).count("missing_plays") == 2
    assert findings(game) == []
    assert refusal(played(), "A: out").code == "out_of_turn"


def test_the_lead_moves_on_from_a_player_who_is_found_to_be_out():
    assert turn(played("A: 3S", *passes("BC"), "A: out")) == "B"
    assert turn(played("A: 3S", "B: out")) == "C"


def test_the_audit_and_the_json_say_what_was_not_checked():
    report = Scoresheet("Seats A, B\nA: 3S\nB: 9?\nA: ??\nResult A, B").report()
    gaps = [(gap["code"], gap["line"]) for gap in report["games"][0]["unchecked"]]
    assert gaps == [("unseen_play", 4), ("suits", None), ("plays", 5)]


def test_legal_plays_follow_a_half_seen_top():
    sheet = Scoresheet(f"Seats A, B\nB: holds {suit('H')}\nA: 3?\nB: K?\nA: A?")
    assert sheet.legal_plays("B") == ["B: pass", "B: AH", "B: 2H"]


def test_the_ranks_that_can_be_played():
    game = played("A: 3S", "B: AD", "C: A?").table.game
    assert [(play.shape, play.rank) for play in rank_answers(game, "A")] == [(SINGLE, TWO)]
    assert ranks_left(game, "A") == [3, *[4] * 10, 2, 4]
    assert (QUAD, 0, False) not in rank_leads(game, "A")
    assert (PAIR, 11, False) in rank_leads(game, "A")
    game = played("A: 3S", "B: pass", "C: 2H").table.game
    assert {play.shape for play in rank_answers(game, "B")} == {QUAD, pairs(3)}
    assert twos_left(game, "B") == list(cards("2S 2C 2D"))


def test_the_endgame_is_solved_only_once_every_card_is_certain():
    def hindsight(*plays):
        hands = [f"A: holds {suit('S')}", f"B: holds {spread('3', '8', 'CD')} 9C"]
        lines = map(read_line, [*hands, *plays])
        return Hindsight(Setup(seats=("A", "B")), enumerate(line.event for line in lines))

    assert not hindsight("A: 3?", "B: 4?").hands_known
    assert hindsight("A: 3?", "B: 9?").moments[0].move == Play("B", cards("9C"))
