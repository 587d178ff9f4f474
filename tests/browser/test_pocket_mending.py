"""Correcting a game in the pocket app, with no host."""

import pytest
from playwright.sync_api import expect

from tests.browser.pocket import PocketPhone, totals
from tests.browser.screens import PHONE, misfits
from tests.browser.test_mending import choose, tap

pytestmark = pytest.mark.slow


def test_a_game_is_corrected_once_and_the_recorder_goes_on(screens, host):
    phone = PocketPhone(screens.open(PHONE))
    phone.tab.goto(host.app)
    phone.installed()
    host.stop()
    phone.start(host.app, rules="southern")
    phone.result("An", "Bình", "Chi")
    phone.result("An", "Bình", "Chi")
    phone.tap(phone["#game-1 button"])
    phone.link("Correct")
    page = phone.page
    tap(page, "Chi")
    tap(page, "Dũng")
    expect(page.get_by_role("status")).to_have_text("Dũng +1 Chi −1")
    tap(page, "Chop")
    choose(page, "Who bombed last?", "Dũng")
    choose(page, "Who was bombed last?", "An")
    tap(page, "red 2 · 2")
    expect(page.get_by_role("status")).to_have_text("Dũng +3 Chi −1 An −2")
    with page.expect_navigation():
        page.get_by_role("button", name="Tapped wrongly").evaluate("b => { b.click(); b.click(); }")
    expect(totals(phone)).to_have_text(["+2", "+2", "−3", "−1"])
    expect(phone.notice("refused")).to_have_count(0)
    phone.result("Dũng", "Chi", "Bình")
    phone.tab.reload()
    expect(totals(phone)).to_have_text(["0", "+1", "−2", "+1"])
    [evening] = phone.stored()
    assert "".join(evening["parts"]).count("#: correction") == 1


def test_no_name_is_broken_beside_cards_left_on_the_narrowest_phone(screens, host):
    names = ("Nguyễn Thị Hương", "Trần Văn Khánh", "Bé Út", "Ông Ngoại")
    phone = PocketPhone(screens.open(PHONE | {"viewport": {"width": 320, "height": 568}}))
    phone.start(host.app, names, rules="dem-la", stake="5000")
    with phone.recording(taps=4):
        phone.press(names[0], "3", "10", "13")
    phone.tap(phone["#game-1 button"])
    phone.link("Correct")
    expect(phone[".finish .count"]).to_have_count(3)
    broken = """(keys) => keys.flatMap(({ firstChild: text }) =>
      [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
      }))"""
    assert phone[".finish [data-seat]"].evaluate_all(broken) == []
    assert misfits(phone.page) == []
