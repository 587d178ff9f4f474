import pytest

from engine.cards import codes
from tests.engine.helpers import (
    allows,
    evidence,
    findings,
    outcome,
    places,
    played,
    refusal,
    spread,
    suit,
    then,
)

SEVENTEEN = "classic, deal=17"
WITH_LOWEST = f"{suit('S')} {spread('3', '7', 'H')}"
CLUBS = f"{suit('C')} {spread('8', 'J', 'H')}"
DIAMONDS = f"{suit('D')} {spread('Q', '2', 'H')}"


def sizes(game):
    return [len(hand) for hand in outcome(game).hands.values()]


@pytest.mark.parametrize(
    ("deal", "for_two_to_eight"),
    [
        ("13", [13, 13, 13, 13, 13, 13, 13]),
        ("full", [13, 17, 13, 20, 17, 14, 13]),
        ("17", [17, 17, 13, 13, 13, 13, 13]),
    ],
)
def test_the_deal_and_the_table_decide_the_size_of_a_hand(deal, for_two_to_eight):
    for seated, size in enumerate(for_two_to_eight, 2):
        game = played(seats=", ".join("ABCDEFGH"[:seated]), rules=f"classic, deal={deal}")
        assert sizes(game) == [size] * seated


def test_with_three_players_and_seventeen_cards_the_opener_takes_the_last_card():
    assert sizes(played("B: 3S", rules=SEVENTEEN)) == [17, 18, 17]
    assert sizes(played("C: 9S", rules=SEVENTEEN, after="C, A, B")) == [17, 17, 18]


def test_the_opener_may_lead_all_eighteen_cards():
    game = played(f"B: {spread('3', 'J', 'SH')}", rules="lu")
    assert places(game) == {"B": 1, "A": 2, "C": 2}


def test_the_hand_with_the_lowest_card_is_the_one_of_eighteen():
    game = played(rules=SEVENTEEN)
    assert refusal(game, f"A: holds {WITH_LOWEST.removesuffix(' 7H')}").code == "bad_hand"
    assert refusal(game, f"B: holds {CLUBS} 7H").code == "bad_hand"
    then(game, f"B: holds {CLUBS}", f"A: holds {WITH_LOWEST}")
    assert sorted(codes(outcome(game).hands["C"]).split()) == sorted(DIAMONDS.split())


def test_a_winner_who_leads_has_the_hand_of_eighteen():
    game = played(rules=SEVENTEEN, after="B, A, C")
    assert refusal(game, f"B: holds {CLUBS}").code == "bad_hand"
    assert allows(game, f"B: holds {CLUBS} 7H")


def test_the_last_placed_player_deals_next():
    assert played("Result B, C, A").table.next.dealer == "A"
    assert findings(played("A: deals", after="B, C, A")) == []


def test_another_dealer_is_a_finding_and_not_a_refusal():
    game = played("C: deals", after="B, C, A")
    assert findings(game) == [("wrong_dealer", "C", 1)]
    assert evidence(game) == ["C dealt, but A came last and should have."]


def test_anyone_deals_first_or_when_the_loser_has_left():
    assert findings(played("C: deals")) == []
    assert findings(played("Seats B, C, D", "C: deals", after="B, C, A")) == []


def test_a_game_is_dealt_once():
    assert refusal(played("A: deals"), "B: deals").code == "game_unfinished"
