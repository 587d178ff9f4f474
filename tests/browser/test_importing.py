"""A club's old spreadsheet, brought in on a phone."""

import pytest
from playwright.sync_api import expect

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
