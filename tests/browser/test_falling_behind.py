"""Missed plays are mended from a refusal, or from the list of the game's plays."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import misfits

pytestmark = pytest.mark.slow

FREE = "classic, opening=free"


def told(table):
    return "; ".join(table.lines()).replace(": pass", "-")


def open_move(phone, number):
    """Plays and passes are counted from 1."""
    phone.keys("#to-plays")
    phone.tap(phone["#tricks button"].nth(number - 1))


def answer(phone, *names, within="#earlier"):
    for name in names:
        phone.tap(phone.button(name, within=within))


def test_one_tap_mends_an_implied_pass_and_records_the_refused_play(club, scan):
    table = club.table("An: 5?", rules=FREE)
    phone = scan(table)
    phone.play("7S", by="Chi")
    phone.play("9S", by="Bình")
    with phone.recording(taps=1):
        answer(phone, "They did play, and I missed it", within="#held")
    assert told(table) == "An: 5?; Bình: ??; Chi: 7S; Dũng-; An-; Bình: 9S"
    for then in ("An: 5?; Bình: ??; Chi: 7S", "An: 5?; Bình-; Chi: 7S", "An: 5?"):
        with phone.recording(taps=1):
            phone.press("Undo")
        assert told(table) == then


def test_a_card_already_played_names_its_player_and_is_blurred(club, scan):
    table = club.table("An: 9H", "Bình: pass", "Chi: pass", "Dũng: pass", "An: 3S", rules=FREE)
    phone = scan(table)
    phone.play("9H")
    expect(phone["#held-why"]).to_contain_text("An")
    answer(phone, "I am not sure of the suit in An’s 9♥", within="#held")
    phone.saved()
    assert told(table) == "An: 9?; Bình-; Chi-; Dũng-; An: 3S; Bình: 9H"


def test_a_bomb_waits_for_the_suit_of_its_two(club, scan):
    table = club.table("An: 2?", rules="southern, opening=free")
    phone = scan(table)
    phone.play("8S 8C 8D 8H")
    answer(phone, "It was 2♥", within="#held")
    phone.saved()
    assert told(table) == "An: 2H; Bình: 8S 8C 8D 8H"


def test_any_earlier_play_is_mended_and_the_later_ones_stay(club, scan):
    table = club.table("An: 5? 5?", "Bình: 9? 9?", "Chi: pass", "Dũng: K? K?", rules=FREE)
    phone = scan(table)

    def mend(number, *names):
        open_move(phone, number)
        answer(phone, *names)
        phone.saved()
        return told(table)

    assert mend(2, "Another player", "Chi") == "An: 5? 5?; Bình-; Chi: 9? 9?; Dũng: K? K?"
    missed = "A play was missed before it", "Bình", "I did not see the cards"
    assert mend(3, *missed) == "An: 5? 5?; Bình: ?? ??; Chi: 9? 9?; Dũng: K? K?"
    open_move(phone, 2)
    answer(phone, "Other cards")
    phone.keys("#earlier [data-rank='4']")
    phone.saved()
    assert mend(1, "Not sure of the cards") == "An: ?? ??; Bình: 7? 7?; Chi: 9? 9?; Dũng: K? K?"
    assert mend(3, "Remove") == "An: ?? ??; Bình: 7? 7?; Chi-; Dũng: K? K?"

    open_move(phone, 1)
    answer(phone, "Remove")
    phone.saved()
    assert told(table) == "Bình: 7? 7?; Chi-; Dũng: K? K?"


def test_a_mend_that_later_plays_forbid_says_why_and_changes_nothing(club, scan):
    table = club.table("An: 5?", "Bình: 7?", "Chi: 9?", rules=FREE)
    phone = scan(table)
    open_move(phone, 2)
    answer(phone, "Other cards")
    phone.keys("#earlier [data-rank='10']")
    expect(phone["#held-why"]).to_contain_text("cannot stand: “Chi plays 9”")
    answer(phone, "Discard it", within="#held")
    phone.saved()
    assert told(table) == "An: 5?; Bình: 7?; Chi: 9?"


def test_a_mend_waits_with_no_network_and_shields_the_plays_after_it(club, scan, screens):
    screens.expect_errors("net::ERR_")
    table = club.table("An: 5?", "Bình: pass", "Chi: 9?", rules=FREE)
    phone = scan(table)
    phone.go_offline()
    open_move(phone, 2)
    answer(phone, "They did play, and I missed it")
    phone.keys("#to-plays")
    expect(phone["#tricks button:enabled"]).to_have_count(1)
    phone.tap(phone["#tricks button"].first)
    answer(phone, "5♦", "Save these suits")
    phone.go_online()
    phone.saved()
    assert told(table) == "An: 5D; Bình: ??; Chi: 9?"


def test_a_play_that_another_phone_mends_is_put_back_in_the_list(club, scan):
    table = club.table("An: 5?", "Bình: 7?", rules=FREE)
    phone, other = scan(table), scan(table)
    open_move(phone, 2)
    open_move(other, 2)
    answer(other, "Another player", "Chi")
    expect(phone["#earlier-note"]).to_have_text("The plays have just changed. Look again.")
    expect(phone["#tricks button"]).to_have_count(3)


def test_somebody_who_went_out_a_while_ago_is_put_in_their_place(club, scan):
    table = club.table("An: 5?", "Bình: 7?", "Chi: 9?", rules=FREE)
    phone = scan(table)
    phone.keys("#to-plays", "#went-out")
    answer(phone, "Bình", "With their last recorded play: 7")
    phone.saved()
    assert told(table) == "An: 5?; Bình: 7?; Bình: out; Chi: 9?"


def test_somebody_whose_last_play_was_missed_comes_after_those_who_are_out(club, scan):
    table = club.table("An: 5?", "Bình: 7?", "Chi: 9?", "Chi: out", "Dũng: K?", rules=FREE)
    phone = scan(table)
    for name in ("Bình", "Dũng"):
        phone.keys("#to-plays", "#went-out")
        answer(phone, name, "Just now, with a play that I missed")
        phone.saved()
    assert table.report()["games"][0]["places"] == {"Chi": 1, "Bình": 2, "Dũng": 3, "An": 4}


def test_the_box_fits_a_narrow_screen(club, scan):
    table = club.table("An: 3? 4? 5? 6? 7? 8? 9? T? J? Q? K? A?", "Bình: pass", rules=FREE)
    narrow = {"width": 320, "height": 568}
    phone = scan(table, viewport=narrow, locale="vi", color_scheme="dark")
    phone.keys("#to-plays")
    assert not [fault for fault in misfits(phone.page) if "side" in fault]
    phone.tap(phone["#tricks button"].first)
    assert not [fault for fault in misfits(phone.page) if "side" in fault]
    expect(phone["#earlier .options button"].last).to_be_in_viewport()
