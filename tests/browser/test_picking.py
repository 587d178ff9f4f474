"""Finding a member in the list to tick."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_whole_name_finds_its_player_although_others_contain_it(laptop, club):
    an, anh, lan = names = ["Khuất Toàn An", "Khuất Toàn Anh", "Khuất Toàn Lan"]
    for name in names:
        club.api("players/", name=name)
    laptop.goto("/tournaments/new/")
    laptop.get_by_text("Pick members").click()
    search = laptop.get_by_role("searchbox")
    for typed, found in [("khuat a", [an, anh]), ("huat la", [lan]), ("khuat toan an", [an])]:
        search.fill(typed)
        expect(laptop.locator(".picker label:visible")).to_have_text(found)
    search.press("Enter")
    expect(laptop.get_by_role("checkbox", name=an, exact=True)).to_be_checked()
