"""A club's old spreadsheet, brought in on a phone."""

import pytest
from playwright.sync_api import expect

from replays.links import write_fragment
from tests.browser.club import shown_totals
from tests.browser.screens import PHONE

pytestmark = pytest.mark.slow

SHEET = """Sổ điểm 2023
Ngày;Ván;Ánh Xuân;Bảo Thu;Cẩm Hạ;Đức Đông
4/3/2023;1;2,5;1;-1;-2,5
;2;;-2;3;-1
11/3/2023;1;-2;;1;1
;Tổng;0,5;-1;3;-2,5
"""


def test_a_grid_is_asked_about_previewed_and_imported(screens, club, tmp_path):
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    (file := tmp_path / "so-diem.csv").write_text(SHEET, encoding="utf-8")
    page.goto("/import/")
    page.get_by_label("A spreadsheet of scores").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("The day: 04/03 is 4 March").check()
    page.get_by_role("button", name="Preview").first.click()
    expect(page.locator(".evenings li")).to_have_count(2)
    expect(page.locator(".evenings")).to_contain_text("Already settled")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#import")).to_contain_text("3 games were imported")


def test_a_link_is_handed_in_again_after_a_game_was_mended(screens, club):
    def paste(*games):
        text = '[Id "bếp"]\n[Event "Bếp"]\nSeats Lan Anh, Mai Chi, Thu Hà\n' + "\nGame\n".join(
            games
        )
        page.goto("/import/")
        page.get_by_label("a link from the phone app").fill(f"{club.url}/#{write_fragment(text)}")
        page.get_by_role("button", name="Preview").click()

    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    paste("Lan Anh: 3S\nResult Lan Anh, Mai Chi, Thu Hà")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#import")).to_contain_text("1 game was imported")
    paste("Lan Anh: 3S 3D\nResult Thu Hà, Mai Chi, Lan Anh", "Result Thu Hà, Lan Anh, Mai Chi")
    expect(page.get_by_label("Take the file’s")).to_be_checked()
    page.get_by_role("button", name="Preview").first.click()
    expect(page.locator(".evenings")).to_contain_text("Corrected to the file’s version: game 1.")
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Open the session").click()
    expect(page.locator("#game-2")).to_be_visible()
    assert shown_totals(page) == {"Lan Anh": -1, "Mai Chi": -1, "Thu Hà": 2}
