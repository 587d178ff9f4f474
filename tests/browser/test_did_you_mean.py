"""A typed name that is nearly a player's, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, misfits


@pytest.mark.slow
def test_each_answer_is_one_tap_and_nothing_typed_is_lost(club, screens, laptop):
    club.table(players=["Huỳnh Ngọc Lan", "Tư (Cao)", "Tư (Béo)"])
    signed_in = laptop.context.storage_state()
    page = screens.open(PHONE, base_url=club.url, storage_state=signed_in)
    page.goto("/sessions/new/")
    for seat, name in enumerate(["Huynh Ngoc Lan", "Tư", "Sáu", ""], 1):
        page.fill(f"#id_seat{seat}", name)
    page.fill("#id_stake", "50k")
    page.get_by_role("button", name="Draw the dealer and start").click()
    expect(page.locator(".did-you-mean fieldset")).to_have_count(2)
    assert not misfits(page)
    page.wait_for_timeout(600)  # A page ignores taps at first.
    page.get_by_role("button", name="Huỳnh Ngọc Lan").click()
    expect(page.get_by_role("button", name="Huỳnh Ngọc Lan", pressed=True)).to_be_visible()
    expect(page.locator("#id_stake")).to_have_value("50k")
    page.wait_for_timeout(600)
    page.get_by_role("button", name="No, a new player").first.click()
    expect(page.locator(".did-you-mean")).to_have_count(0)
    expect(page.locator("main")).to_contain_text("50,000")
