"""The same taps on the site and in the pocket app leave the same evening."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.browser.pocket import PocketPhone, follow_link, start_table, totals
from tests.browser.screens import PHONE

pytestmark = pytest.mark.slow

PLAYERS = ("Hạnh", "Khôi", "Mỹ Linh", "Quân")


def name_the_dealer(phone):
    """Each home has drawn its own."""
    phone.press("Undo")
    phone.saved()
    phone.press("More", "Dealer", "Hạnh")
    phone.saved()


def results_numbers_and_a_chop(phone):
    phone.press("Result", "Khôi", "Hạnh", "Quân")
    phone.chop(1, "Quân", "Khôi", "red 2")
    phone.press("Numbers")
    phone.numbers(3, -1, 4)
    phone.press("Done")
    phone.saved()
    phone.press("Result", "Quân", "Khôi", "Hạnh")
    phone.saved()
    phone.press("Undo")
    phone.saved()


def plays_and_their_replay(phone):
    phone.press("Play by play")
    phone.play("5S 5H", by="Mỹ Linh")
    phone.saved()
    phone.play("9C 9D", by="Hạnh")
    phone.saved()
    phone.press("Result", "Hạnh", "Mỹ Linh", "Khôi")
    phone.saved()
    phone.tap(phone["#game-3 button"])
    follow_link(phone, "Replay")
    for said in ("Mỹ Linh", "Quân", "Hạnh"):
        phone["#next"].click()
        expect(phone["#caption"]).to_contain_text(said)
    phone.page.wait_for_url(re.compile("at=3$"))
    follow_link(phone, "Audit this game")
    expect(phone["main"]).to_contain_text("Nothing wrong was seen.")
    phone.page.go_back()
    expect(phone["#caption"]).to_contain_text("Hạnh")
    phone.page.go_back()


def a_correction(phone):
    phone.tap(phone["#game-1 button"])
    follow_link(phone, "Correct")
    for name in ("Hạnh", "Quân"):
        phone.button(name).click()
    expect(phone.page.get_by_role("status")).to_contain_text("Quân +")
    with phone.page.expect_navigation():
        phone.button("Tapped wrongly").click()


def a_latecomer(phone):
    phone.press("More")
    follow_link(phone, "Seats and latecomers")
    phone["[name=name]"].fill("Xuyến")
    with phone.page.expect_navigation():
        phone.button("Khôi").click()
    follow_link(phone, "Done")
    phone.press("Xuyến", "Quân", "Hạnh")
    phone.saved()


def settling_up(phone):
    phone.tap(phone["#tabs [data-tab=more]"])
    follow_link(phone, re.compile("The (session|evening)’s page"))
    shown = totals(phone).all_inner_texts()
    follow_link(phone, "Settle up")
    with phone.page.expect_navigation():
        phone.button("Mark as paid").first.click()
    expect(phone[".transfers .badge"]).to_have_count(1)
    return shown, phone[".transfers li > div"].all_inner_texts()


def play_the_evening(phone):
    start_table(phone, PLAYERS, rules="southern", stake="0,5")
    name_the_dealer(phone)
    results_numbers_and_a_chop(phone)
    plays_and_their_replay(phone)
    a_correction(phone)
    a_latecomer(phone)
    return settling_up(phone)


def less_its_id(export):
    """And less the notes in which a phone hands in who it is and what was paid."""
    return re.sub(r'(?m)^(\[Id ".*"\]|#: (phone|evening) .*)\n', "", export)


def test_both_homes_show_and_export_the_same_evening(screens, club, host, tmp_path):
    site = Phone(screens.open(PHONE, base_url=club.url, storage_state=club.signed_in))
    site.page.goto("/sessions/new/")
    site["#clear-seats"].evaluate("(button) => button.click()")
    on_the_site = play_the_evening(site)
    session = re.search(r"/sessions/\d+/", site.page.url)[0]
    from_the_site = site.page.request.get(f"{session}log.tln").text()

    pocket = PocketPhone(screens.open(PHONE))
    workers = []
    pocket.tab.on("worker", lambda worker: workers.append(worker))
    pocket.tab.goto(host.app)
    pocket.link("Start a table")
    # With no club, the app has another name for an evening.
    pocket["[name=name]"].evaluate("(field) => (field.value = 'Club night')")
    assert play_the_evening(pocket) == on_the_site
    pocket.link("Score sheet")
    pocket.link("Share or hand in")
    from_the_app = pocket.download("#download", tmp_path).read_text("utf-8")

    assert less_its_id(from_the_app) == less_its_id(from_the_site)
    assert "Result Khôi, Quân, Hạnh, Mỹ Linh\nQuân: chops Khôi for red 2\n" in from_the_app
    assert '#: evening {"payments":[["Khôi","Xuyến","1"]]}' in from_the_app
    expect(pocket.tab.locator("[data-notice]:visible")).to_have_count(0)
    assert len(workers) == 1, "The engine started again."
