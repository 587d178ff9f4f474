from dataclasses import replace

import pytest

from engine import PRESETS, Refusal, Rules
from engine.rules.rule_set import OPTIONS
from tests.engine.helpers import FIVE, played, refusal, then

NO_TWOS = {"twos_in_runs": "no", "twos_in_pair_runs": "no"}
PANG = {**NO_TWOS, "opening": "lowest_or_pass", "stacking": "yes"}
SOUTHERN = {**NO_TWOS, "bombs": "southern", "payout": "southern", "instant_wins": "southern"}
DIFFERENCES = {
    "classic": {},
    "pang": PANG,
    "san-jose": {**PANG, "swap": "tribute"},
    "lu": {
        "deal": "17",
        "opening": "free",
        "bombs": "lu",
        "ending": "first_out",
        "payout": "per_card",
    },
    "viet-cong": {
        "opener": "lowest",
        "twos_in_runs": "no",
        "bombs": "viet-cong",
        "instant_wins": "four_twos",
    },
    "thirteen": {**NO_TWOS, "bombs": "thirteen"},
    "southern": SOUTHERN,
    "dem-la": {**SOUTHERN, "ending": "first_out", "payout": "dem-la"},
    "northern": {**NO_TWOS, "suits": "follow", "pair_runs": "no", "bombs": "northern"},
}


def test_each_preset_differs_from_classic_as_the_rule_book_says():
    found = {name: replace(rules, preset="classic").changes for name, rules in PRESETS.items()}
    assert found == DIFFERENCES


def test_classic_takes_the_first_value_of_every_option():
    assert all(getattr(Rules(), option) == values[0] for option, values in OPTIONS.items())


@pytest.mark.parametrize(
    ("written", "tidy"),
    [
        ("pang, swap=tribute", "pang, swap=tribute"),
        (" San Jose ", "san-jose"),
        ("Việt Cộng; Out of turn = Tolerate", "viet-cong, out_of_turn=tolerate"),
        ("stacking=yes", "classic, stacking=yes"),
        ("pang, stacking=yes,", "pang"),
        ("Đếm lá, Red two = 04, quad=4, frozen=1000", "dem-la, red_two=4, frozen=1000"),
        ("southern, instant_win_pays=0", "southern, instant_win_pays=0"),
    ],
)
def test_a_rule_set_is_a_preset_plus_changes(written, tidy):
    assert str(Rules.parse(written)) == tidy
    assert Rules.parse(tidy) == Rules.parse(written)


def test_a_rule_set_made_in_code_is_spelt_tidily_too():
    assert Rules(bombs="Viet Cong") == Rules(bombs="viet-cong")


@pytest.mark.parametrize(
    "written",
    [
        "",
        "poker",
        "pang, jokers=yes",
        "pang, swap=steal",
        "pang, lu",
        "pang, swap=trade, swap=none",
        "classic, payout=per_card",
        "lu, ending=last_player",
        "southern, ending=first_out",
        "dem-la, ending=last_player",
        "southern, quad=-1",
        "southern, quad=1.5",
        "southern, quad=1001",
        "southern, quad=",
        "southern, quad=٣",
        "southern, quad=1, quad=2",
    ],
)
def test_unknown_or_clashing_rules_are_refused(written):
    assert refusal(played(), f'[Rules "{written}"]').code == "bad_rules"


@pytest.mark.parametrize(
    ("written", "meant"),
    [("suthern", "southern"), ("pang, stakcing=no", "stacking"), ("pang, swap=tribut", "tribute")],
)
def test_a_misspelling_gets_its_near_match(written, meant):
    with pytest.raises(Refusal, match=f"Did you mean “{meant}”"):
        Rules.parse(written)


def test_southern_payouts_are_for_at_most_four_players():
    assert refusal(played(rules="southern"), f"Seats {FIVE}").code == "bad_rules"
    game = then(played(seats=FIVE), '[Rules "southern"]')
    assert refusal(game, "A: 3S").code == "bad_rules"
