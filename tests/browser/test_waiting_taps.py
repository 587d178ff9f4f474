"""Taps that wait on a phone: none is lost, and each is mended by tapping."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.club import FOUR

pytestmark = pytest.mark.slow

FIRST = "Result An, Bình, Chi, Dũng"
HAND = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS 2S"


@pytest.fixture(autouse=True)
def _requests_may_fail(screens):
    screens.expect_errors("net::ERR_")


@pytest.fixture
def refused(club, scan):
    """A phone whose second waiting tap was too low."""
    table = club.table("An: 3S")
    phone = scan(table)
    phone.go_offline()
    for card, player in [("9S", "Bình"), ("4D", "Chi"), ("KH", "Dũng")]:
        phone.play(card, by=player)
    phone.go_online()
    expect(phone["#held-why"]).to_contain_text("4♦")
    return table, phone


def test_a_refused_tap_is_kept_with_those_after_it_and_mended_by_tapping(refused):
    table, phone = refused
    phone.page.reload()
    expect(phone.waiting()).to_contain_text(["Chi plays", "Dũng plays"])
    expect(phone.waiting().first.get_by_role("img", name="4♦")).to_be_visible()
    phone.press("Change it", "Clear")
    phone.play("JD")
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 9S", "Chi: JD", "Dũng: KH"]


def test_the_rest_wait_after_a_discard_so_that_it_can_be_put_back(refused):
    table, phone = refused
    phone.press("Discard it", "Put back")
    expect(phone.waiting()).to_contain_text(["Chi plays", "Dũng plays"])
    phone.press("Discard it", "Send")
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 9S", "Chi: pass", "Dũng: KH"]


def test_discarding_them_all_asks_and_can_be_taken_back_after_a_reload(refused):
    table, phone = refused
    phone.tap(phone["summary:text('Discard them all')"])
    phone.press("Yes, discard these 2 taps")
    phone.saved()
    phone.page.reload()
    phone.press("More", "Waiting and discarded taps", "Put back", "Send", "Change it", "Clear")
    phone.play("JD")
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 9S", "Chi: JD", "Dũng: KH"]


def test_a_missed_tap_is_added_and_nothing_opens_over_pass(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    phone.go_offline()
    # Dũng's pass was missed, so An's new lead looks like Dũng's answer.
    phone.press("Pass", "Pass")
    for rank in "456789TJQ":
        phone.play(f"{rank}D {rank}H")
    spot = phone["#pass"].bounding_box()
    phone.go_online()
    expect(phone["#held-why"]).to_be_in_viewport(ratio=1)
    box = phone["#held-list"].bounding_box()
    assert box["y"] + box["height"] < spot["y"]
    phone.press("Add a missed tap before it", "Pass")
    phone.saved()
    assert table.lines()[3:6] == ["Dũng: pass", "An: 4D 4H", "Bình: 5D 5H"]
    assert len(table.lines()) == 13


def test_the_table_can_play_on_and_mend_a_refusal_later(refused):
    table, phone = refused
    phone.press("Close")
    phone.play("2H", by="An")
    phone.tap(phone["#trouble"])
    phone.press("Change it", "Clear", "Pass")
    phone.saved()
    assert table.lines()[2:] == ["Chi: pass", "Dũng: KH", "An: 2H"]


def test_a_forgotten_game_is_added_among_those_that_wait(club, scan):
    table = club.table(rules="southern")
    phone = scan(table)
    phone.go_offline()
    phone.press("An", "Bình", "Chi", "Chi", "Bình", "An")
    phone.chop(2, "An", "Chi", "red 2")
    phone.tap(phone["#unsent"])
    phone.tap(phone.waiting().nth(1))
    phone.press("Add a missed tap before it")
    expect(phone["#title"]).to_have_text("Game 2")
    phone.press("Dũng", "An", "Bình")
    expect(phone["#held-lines h3"]).to_have_text(["Game 1", "Game 2", "Game 3"])
    phone.go_online()
    phone.saved()
    later = ["Result Dũng, An, Bình, Chi", "Result Chi, Bình, An, Dũng", "An: chops Chi for red 2"]
    assert table.lines() == [FIRST, *later]


def test_an_officials_change_elsewhere_holds_nothing_up(club, scan):
    table = club.table(FIRST)
    phone = scan(table)
    phone.go_offline()
    phone.press("Chi", "An", "Dũng")
    table.record('Bình: penalty 1 "late"')
    phone.go_online()
    phone.saved()
    assert table.lines() == [FIRST, 'Bình: penalty 1 "late"', "Result Chi, An, Dũng, Bình"]


def test_results_move_on_by_a_game_when_somebody_else_has_entered_one(club, scan):
    table = club.table()
    phone = scan(table)
    phone.go_offline()
    phone.press("Chi", "An", "Dũng", "Dũng", "An", "Chi")
    table.record(FIRST)
    phone.go_online()
    phone.press("It is for game 2")
    phone.saved()
    assert table.lines() == [FIRST, "Result Chi, An, Dũng, Bình", "Result Dũng, An, Chi, Bình"]


def test_a_result_after_a_game_played_out_with_no_network_is_the_next_games(club, scan):
    table = club.table(players=FOUR[:2])
    phone = scan(table)
    phone.go_offline()
    phone.press("Play by play")
    place = phone["#all-pass"].bounding_box()
    phone.play(HAND, by="An")
    expect(phone["#new-game"]).to_be_visible()
    assert phone["#all-pass"].bounding_box() == place
    phone.press("Result", "Game 2", "An")
    phone.go_online()
    phone.saved()
    assert table.lines() == [f"An: {HAND}", "Result An, Bình"]
    assert [game["places"] for game in table.report()["games"]] == [{"An": 1, "Bình": 2}] * 2


def test_with_no_network_a_newcomer_plays_and_the_swaps_are_asked_for(club, scan):
    table = club.table(rules="san-jose")
    seats = {f"seat{n}": name for n, name in enumerate(FOUR, 1)}
    rotation = {"style": "loser_leaves", "waiting": "Em"}
    club.submit(f"{table.path}table/", preset="san-jose", stake="1", **seats, **rotation)
    phone = scan(table)
    phone.go_offline()
    phone.press("An", "Bình", "Chi", "Play by play", "Dũng")
    expect(phone["#prompt"]).to_contain_text("Chi gives Bình")
    phone.press("Skip all the swaps")
    expect(phone["#prompt"]).to_have_text("An leads.")
    phone.play("3S")
    phone.play("9D", by="Em")
    phone.go_online()
    phone.saved()
    swaps = ["Chi: gives ?? to Bình", "Bình: gives ?? to Chi"]
    assert table.lines() == [FIRST, *swaps, "An: 3S", "Bình: pass", "Chi: pass", "Em: 9D"]


def test_next_game_asks_for_the_result_where_the_swaps_depend_on_it(club, scan):
    table = club.table(rules="classic, swap=tribute", players=FOUR[:2])
    phone = scan(table)
    phone.go_offline()
    phone.press("Play by play")
    phone.play(HAND, by="An")
    phone.press("Next game", "An", "Play by play")
    expect(phone["#prompt"]).to_contain_text("Bình gives An")
    phone.press("Skip all the swaps")
    phone.play("3S")
    phone.go_online()
    phone.saved()
    assert table.lines()[-3:] == ["Bình: gives ?? ?? to An", "An: gives ?? ?? to Bình", "An: 3S"]


def test_a_chop_noted_after_unsent_plays_that_hold_it_is_asked_about(club, scan):
    table = club.table("An: 3S", "Bình: 2H", rules="southern")
    phone = scan(table)
    phone.go_offline()
    phone.play("4S 4C 5S 5C 6S 6C")
    phone.press("More")
    phone.chop(1, "Chi", "Bình", "red 2")
    phone.go_online()
    expect(phone["#held-why"]).to_have_text("Game 1 already counts this: Chi chopped Bình: red 2.")
    phone.press("It is another chop: count both")
    phone.saved()
    assert table.lines()[-1] == "Chi: chops Bình for red 2"


def test_a_result_undone_with_no_network_is_entered_again_for_the_same_game(club, scan):
    table = club.table()
    phone = scan(table)
    phone.press("An", "Bình", "Chi")
    phone.saved()
    phone.go_offline()
    phone.press("Undo")
    expect(phone["#title"]).to_have_text("Game 1")
    expect(phone["#summary"]).not_to_contain_text("Dũng deals")
    phone.press("Dũng", "Bình", "Chi")
    phone.go_online()
    phone.saved()
    assert table.lines() == ["Result Dũng, Bình, Chi, An"]


def test_a_latecomer_takes_a_seat_between_two_games_that_wait(club, scan):
    table = club.table(FIRST)
    phone = scan(table)
    phone.go_offline()
    phone.tap(phone["#game-1"])
    phone.tap(phone.page.get_by_role("link", name="Correct"))
    expect(phone["#toast"]).to_contain_text("needs the network")
    phone.press("Dũng", "An", "Bình", "More")
    phone.tap(phone["#to-seats"])
    phone["#reason"].fill("Em (Béo)")
    phone.press("Done", "Dũng")
    for _ in range(2):
        phone.press("Em (Béo)", "An", "Bình")
    phone.go_online()
    phone.saved()
    later = ['Result "Em (Béo)", An, Bình, Chi'] * 2
    assert table.lines() == [FIRST, "Result Dũng, An, Bình, Chi", *later]


def test_taps_that_the_first_release_left_waiting_are_sent(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    name = f"tienlen-outbox-{phone['#recorder'].get_attribute('data-log')}"
    seq = table.report()["seq"]
    queue = [
        {"line": "Bình: 5♦", "cards": [10], "key": "1-2-3-4"},
        {"line": FIRST, "same_game": True, "key": "2-3-4-5"},
        {"line": "Result Chi, An, Dũng, Bình", "same_game": False, "key": "3-4-5-6"},
    ]
    state = {"title": "Game 1", "seq": seq, "finished": 0, "offers": [], "csrf": "old"}
    stored = json.dumps({"state": state, "queue": queue, "held": None, "base": seq})
    phone.page.goto(table.link.split("/t/")[0] + table.path)
    phone.page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, stored])
    phone.open(table.link).saved()
    assert table.lines() == ["An: 3S", "Bình: 5D", FIRST, "Result Chi, An, Dũng, Bình"]


def test_one_answer_gives_every_waiting_game_to_whoever_took_the_seat(club, scan):
    table = club.table(rules="southern", players=("An", "Bình", "Chi Em", "Em"))
    phone = scan(table)
    phone.go_offline()
    phone.press("Em", "An", "Bình")
    phone.chop(2, "Em", "Chi Em", "red 2")
    phone.press("An", "Bình", "Em", "Bình", "Em", "An")
    table.record("Seats An, Bình, Chi Em, Dũng")
    phone.go_online()
    expect(phone["#reseating h3"]).to_have_text("Did Dũng play in place of Em?")
    phone.press("Yes, in all the waiting games")
    phone.saved()
    assert table.lines() == [
        "Result Dũng, An, Bình, Chi Em",
        "Dũng: chops Chi Em for red 2",
        "Result An, Bình, Dũng, Chi Em",
        "Result Bình, Dũng, An, Chi Em",
    ]
