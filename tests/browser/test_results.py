"""Games kept by their result."""

import pytest
from playwright.sync_api import expect

from engine import Scoresheet
from tests.browser.club import FOUR

pytestmark = pytest.mark.slow


def test_a_result_of_four_takes_three_taps_and_can_be_undone(club, scan):
    table = club.table()
    phone = scan(table)
    assert phone.page.evaluate("isSecureContext") is False
    expect(phone["#summary"]).to_contain_text("tap the players in the order")
    with phone.recording(taps=3):
        phone.press("Chi", "An", "Dũng")
    assert table.lines() == ["Result Chi, An, Dũng, Bình"]
    expect(phone[".duties li"]).to_have_text(["Bình deals.", "Chi leads."])
    expect(phone["#game-1"]).to_be_in_viewport(ratio=1)
    with phone.recording(taps=1):
        phone.press("Undo")
    assert table.lines() == []
    expect(phone["#undo"]).to_be_disabled()


def test_the_loser_leaves_even_with_no_network(club, scan, screens):
    screens.expect_errors("net::ERR_")
    table = club.table()
    seats = {f"seat{n}": name for n, name in enumerate(FOUR, 1)}
    rotation = {"style": "loser_leaves", "waiting": "Em"}
    club.submit(f"{table.path}table/", preset="classic", stake="1", **seats, **rotation)
    phone = scan(table)
    phone.press("An", "Bình", "Chi", "Dũng")
    expect(phone[".reseat"]).to_contain_text("Dũng leaves, and Em takes that seat.")
    expect(phone["#finishers button"]).to_have_text(["An", "Bình", "Chi", "Em"])
    phone.go_offline()
    phone.press("Em", "Chi", "Bình", "An")
    expect(phone["#unknown-prompt"]).to_have_text("Who sits out game 3?")
    phone.press("An")
    expect(phone["#finishers button"]).to_have_text(["Dũng", "Bình", "Chi", "Em"])
    phone.press("Dũng", "Em", "Chi", "Bình")
    # Bình lost, but Chi wants a rest.
    phone.press("Chi", "An", "Bình", "Em")
    phone.go_online()
    phone.saved()
    assert table.lines()[1:] == [
        "Result Em, Chi, Bình, An",
        "Result Dũng, Em, Chi, Bình",
        "Result An, Bình, Em, Dũng",
    ]
    expect(phone["#finishers button"]).to_have_text(["Chi", "Bình", "An", "Em"])
    expect(phone[".queue"]).to_have_text("Waiting: Dũng")


def test_cards_left_take_one_tap_a_player(club, scan):
    table = club.table(rules="lu")
    phone = scan(table)
    with phone.recording(taps=4):
        phone.press("Bình", "9", "2", "13")
    assert table.lines() == ["Result Bình, Chi (2), An (9), Dũng (13)"]


def test_a_southern_result_with_its_extras_pays_as_the_played_game_does(club, scan):
    played = Scoresheet("""
        [Rules "southern"]
        [Passes "implied"]
        Seats An, Bình, Chi, Dũng
        An: 3S
        Bình: 2H
        Chi: 4S 4C 5S 5C 6S 6C
        Chi: 7S 8S 9S TS JS QS KS
        An: pass
        Bình: pass
        An: 3C 4D 5D 6D 7D 8D 9D TD JD QD KD AD
        Dũng: left 2S 2D
    """)
    table = club.table(rules="southern")
    phone = scan(table)
    phone.press("Chi", "An", "Bình")
    phone.saved()
    with phone.recording(taps=2):
        phone.press("Frozen", "Dũng")
    with phone.recording(taps=3):
        phone.chop(1, "Chi", "Bình", "red 2")
    phone.press("Leftovers")
    if phone.button("Dũng", within="#answers").count():
        phone.press("Dũng")
    with phone.recording(taps=3):
        phone.priced("black 2", "red 2")
        phone.press("Done")
    assert table.report()["totals"] == played.report()["totals"]


def test_an_instant_win_is_noted_with_or_without_its_cards(club, scan):
    table = club.table(rules="viet-cong")
    phone = scan(table)
    with phone.recording(taps=2):
        phone.press("Instant win", "Chi")
    phone.press("More", "Instant win, with its cards", "An")
    phone.pick("2S 2C 2D 2H")
    phone.press("Done")
    phone.saved()
    assert table.lines() == ["Chi: wins instantly", "An: claims 2S 2C 2D 2H"]


def test_a_recorder_who_falls_behind_closes_the_game_with_its_result(club, scan):
    out = "An: 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS 2S"
    table = club.table(out)
    phone = scan(table)
    phone.press("Result")
    expect(phone.button("An")).to_be_disabled()
    with phone.recording(taps=2):
        phone.press("Dũng", "Bình")
    assert table.lines() == [out, "Result An, Dũng, Bình, Chi"]


def test_a_player_is_penalised_and_a_misdeal_is_voided(club, scan):
    table = club.table("Result An, Bình, Chi, Dũng")
    phone = scan(table)
    phone.press("More")
    phone.offer(1, "Penalty")
    phone.press("Chi", "2")
    phone["#reason"].fill('said "<b>heo</b>"')
    phone.press("Done")
    expect(phone["#game-1 + tr"]).to_contain_text('said "<b>heo</b>"')
    phone.press("More")
    phone.offer(2, "Void or misdeal")
    phone["#reason"].fill("14 cards")
    phone.press("Done")
    expect(phone["#game-2 + tr"]).to_contain_text("Void: 14 cards")
    assert table.lines()[1:] == [r'Chi: penalty 2 "said \"<b>heo</b>\""', 'Void "14 cards"']
    assert table.report()["totals"] == {"An": "3", "Bình": "3", "Chi": "-5", "Dũng": "-1"}


def test_undo_in_half_a_result_takes_back_only_the_last_finisher(club, scan):
    table = club.table("Result An, Bình, Chi, Dũng")
    phone = scan(table)
    phone.press("Chi", "An", "Undo", "Dũng", "Bình")
    phone.saved()
    assert table.lines() == ["Result An, Bình, Chi, Dũng", "Result Chi, Dũng, Bình, An"]


def test_tapping_the_last_finisher_too_begins_no_result(club, scan):
    table = club.table()
    phone = scan(table, locale="vi")
    phone.press("Chi", "An", "Dũng")
    places = phone["#finishers button"].evaluate_all("(keys) => keys.map((key) => key.title)")
    assert places == ["Nhì", "Bét", "Nhất", "Ba"]
    phone.press("Bình", "An", "Chi", "Dũng", "Bình")
    phone.saved()
    assert table.lines() == ["Result Chi, An, Dũng, Bình", "Result An, Chi, Dũng, Bình"]
    expect(phone["#finishers [aria-pressed=true]"]).to_have_count(0)


def test_a_game_is_entered_as_numbers_with_the_last_filled_in(club, scan):
    table = club.table()
    phone = scan(table)
    phone.press("Numbers")
    phone.numbers("0.1", "0.2", -11)
    expect(phone["#amounts b"]).to_have_text(["0.1", "0.2", "−11", "+10.7"])
    phone.press("Next player", "9")
    expect(phone["#numbers-prompt"]).to_have_text("These add up to −1.7, and must add up to 0.")
    expect(phone["#numbers-done"]).to_be_disabled()
    phone.press("Undo", "Done")
    phone.saved()
    assert table.lines() == ["Scores An +0.1, Bình +0.2, Chi -11, Dũng +10.7"]


def test_no_number_is_filled_in_where_a_game_is_played_for_points(club, scan):
    table = club.table(rules="classic, payout=points")
    phone = scan(table)
    phone.press("Numbers")
    phone.numbers(5, 0, 3)
    expect(phone["#numbers-done"]).to_be_disabled()
    phone.press("Next player", "1", "Done")
    phone.saved()
    assert table.report()["totals"] == {"An": "5", "Bình": "0", "Chi": "3", "Dũng": "1"}


def test_a_chop_goes_to_the_game_named_beside_it_and_to_its_players(club, scan):
    table = club.table("Result An, Bình, Chi, Dũng", "Seats An, Bình, Chi, Em", rules="southern")
    phone = scan(table)
    phone.chop(1, "An", "Dũng", "black 2")
    phone.offer(2, "Chop")
    expect(phone["#asked-for"]).to_have_text("Game 2 · Chop")
    expect(phone["#answers"]).not_to_contain_text("Dũng")
    phone.press("Em chopped An")
    expect(phone['#answers [value="red 2, red 2"] .price']).to_have_text("4")
    phone.priced("red 2")
    expect(phone["#noted"]).to_have_text("Em chopped An: red 2.")
    phone.press("An", "Bình", "Chi")
    phone.saved()
    first, second = (game["payouts"] for game in table.report()["games"])
    assert first == {"An": "3", "Bình": "1", "Chi": "-1", "Dũng": "-3"}
    assert second == {"An": "0", "Bình": "1", "Chi": "-1", "Em": "0"}


def test_a_chop_that_the_plays_count_is_shown_and_noted_again_only_after_asking(club, scan):
    plays = ["An: 3S", "Bình: 2H", "Chi: 4S 4C 5S 5C 6S 6C"]
    table = club.table(*plays, rules="southern")
    phone = scan(table)
    phone.press("Result")
    phone.offer(1, "Chop")
    expect(phone["#counted"]).to_contain_text("Chi chopped Bình: red 2.")
    phone.press("Chi chopped Bình")
    phone.priced("red 2")
    phone.press("No, it is that one")
    assert table.lines() == plays
    phone.chop(1, "Chi", "Bình", "black 2")
    phone.press("Yes, count both")
    phone.saved()
    assert table.lines() == [*plays, "Chi: chops Bình for black 2"]


def test_each_of_a_clubs_own_extras_has_a_button(club, scan):
    rules = "classic, extras=Out on {0}: 2 from each | Caught with 3♠: 1 to winner"
    table = club.table(rules=rules)
    phone = scan(table)
    phone.press("Out on {0}", "Chi", "Chi", "An", "Bình")
    phone.offer(1, "Caught with 3♠")
    phone.press("Dũng")
    phone.saved()
    assert table.report()["totals"] == {"An": "-1", "Bình": "-1", "Chi": "8", "Dũng": "-6"}


def test_the_rest_of_a_result_that_another_phone_finished_starts_no_game(club, scan):
    table = club.table()
    phone = scan(table)
    phone.press("An", "Bình")
    table.record("Result An, Bình, Chi, Dũng")
    expect(phone["#result-prompt"]).to_have_text("Game 1 has its result already.")
    phone.press("Chi", "Dũng")
    expect(phone["#result-prompt"]).to_have_text("Who went out first?")
    with phone.recording(taps=3):
        phone.press("An", "Dũng", "Chi")
    assert table.lines() == ["Result An, Bình, Chi, Dũng", "Result An, Dũng, Chi, Bình"]


def test_a_penalty_and_a_misdeal_need_no_typing(club, scan):
    table = club.table("Result An, Bình, Chi, Dũng", rules="southern")
    phone = scan(table)
    phone.press("More")
    phone.offer(1, "Penalty")
    phone.press("Chi", "2")
    phone.press("Showed a card", "More")
    phone.offer(2, "Void or misdeal")
    phone.press("Misdeal")
    phone.saved()
    assert table.lines()[1:] == ['Chi: penalty 2 "Showed a card"', 'Void "Misdeal"']
    assert table.report()["totals"] == {"An": "4", "Bình": "3", "Chi": "-7", "Dũng": "0"}
