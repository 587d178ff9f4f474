"""Picking members, giving them teams and copying the week, on the organiser's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, misfits

pytestmark = pytest.mark.slow

MEMBERS = ["Đỗ Quyên Ánh", "Đỗ Quyên Bảo", "Lý Quyên Cúc", "Lý Quyên Dần", "Tạ Quyên Én"]


def test_members_are_picked_put_in_teams_and_ticked_off_for_next_week(screens, club):
    for name in MEMBERS:
        club.api("players/", name=name)
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    search = page.get_by_role("searchbox")

    def tick_all(words, count):
        search.fill(words)
        page.get_by_role("button", name="Tick all", exact=True).click()
        expect(page.locator(".picker output")).to_have_text(str(count))

    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Tuần 1")
    page.get_by_text("Pick members").click()
    tick_all("quyen do", 2)
    tick_all("LÝ quyên", 4)
    search.fill("quyen ta en")
    search.press("Enter")
    expect(search).to_have_value("")
    expect(page.locator(".picker output")).to_have_text("5")
    page.get_by_role("button", name="Create the tournament").click()

    page.locator(".tabs").get_by_role("link", name="Players").click()
    page.get_by_role("link", name="Put players in teams").click()
    for team, family, left in [("Huế", "do", 3), ("Cà Mau", "ly", 1)]:
        page.get_by_label("Team", exact=True).fill(team)
        tick_all(family, 2)
        page.get_by_role("button", name="Put in this team").click()
        expect(page.get_by_text(f"Players with no team: {left}.")).to_be_visible()

    page.locator(".tabs").get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Same as last week").click()
    page.get_by_label("Đỗ Quyên Bảo").uncheck()
    page.get_by_role("button", name="Create the tournament").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuần 2")
    page.locator(".tabs").get_by_role("link", name="Teams").click()
    expect(page.locator(".teams a")).to_have_text([*MEMBERS[2:4], MEMBERS[0]])
    assert misfits(page) == []
