import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_a_list_is_read_another_way_edited_imported_and_undone(laptop):
    laptop.goto("/players/import/")
    laptop.get_by_label("Paste names").fill("Who,Town\nKhách Một,Huế\nKhách Hai,Vinh\nTotal,")
    laptop.get_by_role("button", name="Preview").click()
    with laptop.expect_navigation():
        laptop.get_by_label("Header row").select_option("1")
    laptop.get_by_role("button", name="Read it this way").click()
    laptop.get_by_label("Include: Khách Hai").uncheck()
    laptop.get_by_label("Line 4").fill("Khách Ba")
    laptop.get_by_role("button", name="Import these players").click()
    expect(laptop.get_by_text("Added 2 players to the club.")).to_be_visible()
    laptop.get_by_text("Undo this import").click()
    laptop.get_by_role("button", name="Yes, undo it").click()
    expect(laptop.get_by_role("status")).to_have_text("Removed from the club: 2.")
