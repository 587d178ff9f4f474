from random import Random

import pytest

from engine import PRESETS, Rules
from engine.events import Gives, Holds
from engine.play.half_seen import agreed
from engine.play.setup import Ranking
from tests.engine.blurred_games import check_against_every_suit, check_blurring
from tests.engine.helpers import cards

HOUSE_RULES = (
    "classic, swap=trade, out_of_turn=tolerate",
    "northern, suits=follow_triples, stacking=yes, swap=trade",
    "pang, out_on_twos=no, deal=full",
    "southern, out_on_twos=no, bombs=lu",
)
LENGTHS = [1, pytest.param(12, marks=pytest.mark.slow)]
LOW_HAND = cards("3C 3H 4S 4D 5C 5H 9S TS JS QS KS AS 2S")
TABLES = {
    "four": ("classic", 4, (), None),
    "three": ("classic", 3, (), None),
    "two decks": ("classic", 5, (), None),
    "northern": ("northern", 4, (), None),
    "northern, two decks": ("northern", 5, (), None),
    "a known hand": ("classic", 3, (Holds("B", LOW_HAND),), None),
    "a known hand, two decks": ("northern", 5, (Holds("B", LOW_HAND),), None),
    "a tribute": (
        "san-jose",
        3,
        (Gives("C", cards("2D 2H"), "A"), Gives("A", cards("3D 4C"), "C")),
        Ranking(("A", "B", "C")),
    ),
}


@pytest.mark.parametrize("rounds", LENGTHS)
@pytest.mark.parametrize("rules", [*PRESETS, *HOUSE_RULES])
def test_a_blurred_game_stays_legal_with_the_same_places(rules, rounds):
    random = Random(f"{rules} {rounds}")
    most = 4 if Rules.parse(rules).tariff.has_extras else 8
    for _ in range(rounds):
        for seats in (4, random.randint(2, most)):
            check_blurring(rules, seats, random)


@pytest.mark.parametrize("rounds", LENGTHS)
@pytest.mark.parametrize("table", TABLES)
def test_ranks_alone_are_judged_as_by_trying_every_suit(table, rounds):
    rules, seats, before, previous = TABLES[table]
    random = Random(f"{table} {rounds}")
    for _ in range(rounds):
        check_against_every_suit(rules, seats, random, before, previous, most=12 + 4 * rounds)


@pytest.mark.parametrize("table", ["northern", "northern, two decks", "a tribute"])
def test_the_same_is_certain_where_there_are_too_many_choices_to_sweep(table, monkeypatch):
    monkeypatch.setattr(agreed, "_WIDEST", 0)
    monkeypatch.setattr("engine.play.half_seen.certain.agreed", agreed.agreed.__wrapped__)
    rules, seats, before, previous = TABLES[table]
    check_against_every_suit(rules, seats, Random(table), before, previous, most=16)
