"""The reason given for a better play is a fact about the cards."""

import pytest

from engine.messages.wording import Wording
from engine.notation.lines import read_line
from engine.review.reasons import reason
from tests.engine.helpers import played


def why(hand, made, better):
    held, *moves = (read_line(f"A: {cards or 'pass'}").event for cards in (hand, made, better))
    return Wording().say(reason(played().table.game, held.cards, *moves))


@pytest.mark.parametrize(
    ("hand", "made", "better", "words"),
    [
        ("5S 5H", "5S", "5S 5H", "It plays the last cards."),
        ("5S 5H KS", "5S 5H", "KS", "It plays the higher cards first, and saves 5♠ 5♥ for last."),
        ("5S 6S 7H 8D KS", "6S", "KS", "It keeps the straight 5♠ 6♠ 7♥ 8♦ whole."),
        ("5? 6? 7? K?", "6?", "", "It keeps the straight 5 6 7 whole."),
        ("5S 5C 5D 5H 2S", "5S", "2S", "It keeps the quad 5♠ 5♣ 5♦ 5♥ whole."),
        ("5S 5C 6S 6C 7S 7C", "6S", "", "It keeps the run of pairs 5♠ 5♣ 6♠ 6♣ 7♠ 7♣ whole."),
        ("5S 5C 5D 9S", "5S", "9S", "It keeps the triple 5♠ 5♣ 5♦ whole."),
        ("5S 5C 9S", "5S", "9S", "It keeps the pair 5♠ 5♣ whole."),
        ("4S 9S 2H", "2H", "9S", "It saves 2♥ for later."),
        ("4S 4C 9S", "", "9S", "It gets rid of 9♠, which is in no combination."),
        ("4S 4C 9S", "", "4S 4C", "It gets rid of 4♠ 4♣, and stays in the trick."),
        ("4S 4C 9S KS", "4S 4C", "9S", "It leaves fewer cards that are in no combination."),
        ("4S 9S KS", "4S", "KS", "It is harder to beat."),
        ("4S 9S KS", "KS", "4S", "It gets rid of lower cards, and keeps K♠."),
        ("4S 4C 9S", "4S 4C", "", "It keeps 4♠ 4♣ for another trick."),
    ],
)
def test_the_most_telling_reason_is_given(hand, made, better, words):
    assert why(hand, made, better) == words


def test_a_straight_that_has_a_spare_card_is_not_said_to_be_broken():
    assert why("5S 6S 6H 7H KS", "6S", "KS") == "It keeps the pair 6♠ 6♥ whole."
