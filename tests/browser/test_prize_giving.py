"""A hall waits for the standings, and the organiser shows them with one tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, misfits

NAMES = ["Nguyễn Thị Thanh Hương", "Trần Văn Bảo", "Lê Hoàng Yến", "Đặng Quốc Khánh"]


@pytest.mark.slow
def test_the_phones_and_the_big_screen_get_the_podium_when_it_is_shown(laptop, screens, club):
    def click(name, role="button"):
        laptop.get_by_role(role, name=name, exact=True).last.click()

    laptop.goto("/tournaments/new/")
    laptop.get_by_label("Players", exact=True).fill("\n".join(NAMES))
    laptop.get_by_label("Games in a round").fill("1")
    laptop.locator("[name=length]").fill("1")
    click("Create the tournament")
    click("Publish")
    home = laptop.url
    click("Key in results", "link")
    expect(laptop.locator("textarea")).to_be_focused()
    winner = laptop.locator(".seated li").first.inner_text()
    laptop.keyboard.type("1234\n\n")
    expect(laptop.locator("#next")).to_contain_text("Every table has finished")
    laptop.goto(home + "settings/")
    laptop.locator("[name=shared]").check()
    laptop.locator("[name=standings_hidden]").check()
    click("Save")
    click("Finish and award the places")
    expect(laptop.locator("#next")).to_contain_text("The tournament is over")

    phone = screens.open(PHONE | {"viewport": {"width": 320, "height": 640}})
    projector = screens.open(LAPTOP, storage_state=club.signed_in)
    for page, address in ((phone, "standings/"), (projector, "screen/")):
        page.goto(home + address)
        expect(page.get_by_text("hidden until the prize-giving")).to_be_visible()
        expect(page.locator(".podium")).to_have_count(0)

    click("Show the standings")
    for page in (phone, projector):
        expect(page.locator(".podium li").first).to_contain_text(winner)
    phone.wait_for_load_state()
    assert misfits(phone) == []
