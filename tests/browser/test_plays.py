"""Games kept play by play."""

import re

import pytest
from playwright.sync_api import expect

from engine import PRESETS
from tests.browser.club import EIGHT, FOUR
from tests.browser.games import as_the_table_saw, simulate, tap_in, written

FIRST_GAME = "Result An, Bình, Chi, Dũng"

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_a_whole_game_is_recorded_by_taps_alone(club, scan, seed, preset):
    setup, events = simulate(preset, FOUR, seed)
    events = as_the_table_saw(events)
    table = club.table(rules=preset)
    phone = scan(table)
    phone.press("Play by play")
    tap_in(phone, setup, events)
    assert table.lines() == written(events)
    expect(phone["#game-1"]).to_be_visible()


def test_tapping_a_later_player_implies_the_passes_between(club, scan):
    table = club.table("An: 3S 3C")
    phone = scan(table)
    with phone.recording(taps=3):
        phone.play("9S 9H", by="Dũng")
    assert table.lines()[1:] == ["Bình: pass", "Chi: pass", "Dũng: 9S 9H"]
    with phone.recording(taps=1):
        phone.press("Undo")
    assert table.lines() == ["An: 3S 3C"]


def test_a_player_who_passed_can_bomb(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    with phone.recording(taps=1):
        phone.press("Pass")
    with phone.recording(taps=2):
        phone.play("2H")
    with phone.recording(taps=5):
        phone.play("8S 8C 8D 8H", by="Bình")
    assert table.lines()[1:] == ["Bình: pass", "Chi: 2H", "Bình: 8S 8C 8D 8H"]


def test_the_winner_of_a_trick_can_stack(club, scan):
    table = club.table("An: 3S", rules="pang")
    phone = scan(table)
    with phone.recording(taps=1):
        phone.press("All pass")
    with phone.recording(taps=2):
        phone.pick("7D")
        phone.press("Stack")
    assert table.lines()[1:] == ["Bình: pass", "Chi: pass", "Dũng: pass", "An: stacks 7D"]


def test_a_play_out_of_turn_makes_nobody_pass(club, scan):
    table = club.table("An: 3S", rules="classic, out_of_turn=tolerate")
    phone = scan(table)
    with phone.recording(taps=2):
        phone.pick("7D")
        phone.press("Dũng out of turn")
    assert table.lines() == ["An: 3S", "Dũng: 7D"]


def test_the_opener_can_pass_where_the_rules_allow(club, scan):
    table = club.table(rules="pang")
    phone = scan(table)
    phone.press("Play by play")
    phone.tap(phone.seat("Chi"))
    phone.press("Pass")
    expect(phone["#prompt"]).to_have_text("Dũng leads")
    assert table.lines() == ["Chi: pass"]


def test_with_two_decks_a_second_tap_picks_the_twin(club, scan):
    table = club.table(players=EIGHT)
    phone = scan(table)
    phone.press("Play by play")
    with phone.recording(taps=3):
        phone.play("3S 3S", by=EIGHT[1])
    assert table.lines() == [f"{EIGHT[1]}: 3S 3S"]


def test_tributes_are_recorded_seen_or_unseen(club, scan):
    table = club.table(FIRST_GAME, rules="san-jose")
    phone = scan(table)
    phone.press("Play by play")
    expect(phone["#prompt"]).to_contain_text("Dũng gives An")
    with phone.recording(taps=3):
        phone.pick("AH 2S")
        phone.press("Give")
    with phone.recording(taps=1):
        phone.press("Not seen")
    with phone.recording(taps=1):
        phone.press("Skip all the swaps")
    expect(phone["#prompt"]).to_have_text("An leads")
    assert table.lines()[1:] == [
        "Dũng: gives AH 2S to An",
        "Chi: gives ?? to Bình",
        "An: gives ?? ?? to Dũng",
        "Bình: gives ?? to Chi",
    ]


def test_a_trade_is_recorded(club, scan):
    table = club.table(rules="classic, swap=trade")
    phone = scan(table)
    phone.press("More", "Trade", "An", "Chi")
    phone.pick("5D")
    phone.press("Done", "+ a card not seen", "Done")
    phone.saved()
    assert table.lines() == ["An: trades 5D for ?? with Chi"]


@pytest.mark.parametrize(
    ("rules", "own"),
    [
        ("classic", set()),
        ("san-jose", {"Tribute or return"}),
        ("classic, swap=trade", {"Trade"}),
        ("southern", {"Chop", "Leftovers", "Frozen", "Instant win", "Instant win, with its cards"}),
    ],
)
def test_only_what_the_rules_have_is_offered(club, scan, rules, own):
    phone = scan(club.table(FIRST_GAME, rules=rules))
    everywhere = {"Dealer", "A hand as dealt", "Cards left", "Penalty", "Void or misdeal"}
    assert set(phone["#offers button"].all_text_contents()) == everywhere | own


def test_classic_rules_have_no_stacking_and_no_plays_out_of_turn(club, scan):
    phone = scan(club.table("An: 3S"))
    phone.pick("7D")
    expect(phone["#moves button:visible"]).to_have_text(["Play"])


def test_cards_that_are_gone_or_too_low_are_dimmed(club, scan):
    phone = scan(club.table("An: 3S", "Bình: 9D"))
    expect(phone["#prompt"]).to_have_text("Chi to play")
    for card, look in {"3S": "gone", "9D": "gone", "9C": "dim", "9H": "", "2H": ""}.items():
        expect(phone.key(card)).to_have_js_property("className", look)


def test_an_illegal_play_is_refused_until_a_ruling_lets_it_stand(club, scan):
    table = club.table("An: 3S", "Bình: 9D")
    phone = scan(table)
    phone.play("8H")
    expect(phone["#held-why"]).to_have_text(re.compile("8♥.*9♦"))
    phone.tap(phone["#ruling summary"])
    phone["#ruling-reason"].fill("nobody noticed")
    phone.press("Let it stand")
    expect(phone["#prompt"]).to_have_text("Dũng to play")
    assert table.lines()[-1] == 'Chi: 8H stands "nobody noticed"'


def test_a_laptop_records_without_the_mouse(club, laptop):
    table = club.table()
    laptop.goto(f"{table.path}record/")
    expect(laptop.locator("#title")).to_have_text("Game 1")

    def enter(*lines):
        for line in lines:
            laptop.keyboard.type(f"{line}\n")

    enter("an: 3s4d5h", "p", "6c 7c 8c", "all pass", "undo", "dung: 4s 5s 6s")
    expect(laptop.locator("#held-lines input").first).to_be_focused()
    laptop.keyboard.press("ControlOrMeta+a")
    enter("dung: 9s 10s js")
    expect(laptop.locator("#prompt")).to_have_text("An to play")
    enter("2h")
    expect(laptop.locator("#held")).to_be_visible()
    laptop.keyboard.press("Escape")
    expect(laptop.locator("#typed")).to_be_focused()
    enter("result chi, an, dung, binh")
    expect(laptop.locator("#title")).to_have_text("Game 2")
    assert table.lines() == [
        "An: 3S 4D 5H",
        "Bình: pass",
        "Chi: 6C 7C 8C",
        "Dũng: 9S TS JS",
        "Result Chi, An, Dũng, Bình",
    ]
