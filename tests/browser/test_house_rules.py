import re
from decimal import Decimal

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.club import FOUR, shown_totals
from tests.browser.phone import Phone
from tests.browser.screens import PHONE, misfits

LONGEST = (
    "southern, deal=17, swap=tribute, opening=lowest_or_pass, suits=follow_triples, stacking=yes,"
    " out_of_turn=tolerate, out_on_twos=no, four_threes=yes, one_colour=yes, first_place=1000,"
    " second_place=500, black_two=100, red_two=200, three_pairs=300, quad=400, four_pairs=600"
)


def sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert Axe().run(page).generate_snapshot() == ""


@pytest.mark.slow
def test_house_rules_are_made_on_a_phone_and_offered_for_a_session(screens, club):
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto("/rules/")
    page.get_by_role("link", name="Make your own").click()
    page.get_by_role("link", name="Counting cards").click()
    page.get_by_label("Name", exact=True).fill("Hội quán Thứ Sáu")
    page.get_by_role("group", name="Four 3s").get_by_label("Yes").check()
    page.get_by_label("A red 2").fill("5")
    sound(page)
    page.get_by_role("button", name="Save these rules").click()
    page.get_by_text("these rules are written").click()
    expect(page.get_by_text('[Rules "dem-la, four_threes=yes, red_two=5"]')).to_be_visible()
    sound(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("tbody th")).to_have_text(["Four 3s win a first game", "A red 2"])
    sound(page)
    page.goto("/sessions/new/")
    expect(page.get_by_label("Hội quán Thứ Sáu")).to_be_visible()


@pytest.mark.slow
def test_the_longest_rule_sheet_prints_on_one_page(laptop):
    laptop.goto(f"/rules/sheet/{LONGEST}/")
    expect(laptop.get_by_text("An instant win costs each player")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", laptop.pdf(format=paper))) == 1


@pytest.mark.slow
def test_in_vietnamese_a_club_makes_its_own_dem_la_and_is_paid_by_it(screens, club):
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto("/rules/")
    page.get_by_role("button", name="Tiếng Việt").click()
    page.get_by_role("link", name="Tạo luật riêng").click()
    page.get_by_role("link", name=re.compile("^Đếm lá")).click()
    page.get_by_label("Tên", exact=True).fill("Luật xóm Chiếu")
    page.get_by_label("Heo đỏ").fill("5")
    page.get_by_label("Người bị cóng trả cho mỗi lá").fill("3")
    page.get_by_role("button", name="Lưu luật này").click()

    page.goto("/sessions/new/")
    for seat, name in enumerate(FOUR, 1):
        page.get_by_label(f"Chỗ {seat}").fill(name)
    page.get_by_label("Luật xóm Chiếu").check()
    page.get_by_label("Mức cược").fill("0,5")
    page.get_by_role("button", name="Bốc thăm người chia và bắt đầu").click()
    session = page.url

    phone = Phone(page).open(f"{session}record/")
    phone.press("An", "2", "7", "13")
    phone.saved()
    phone.press("Thối", "Chi")
    phone.priced("red 2")
    phone.press("Xong")
    phone.saved()
    assert misfits(page) == []

    stake = Decimal("0.5")
    owed = {"Bình": 2 * stake, "Chi": (7 + 5) * stake, "Dũng": 13 * 3 * stake}
    page.goto(session)
    expect(page.locator("#totals")).to_contain_text("+26,5")
    assert shown_totals(page) == {"An": sum(owed.values())} | {n: -x for n, x in owed.items()}
    page.get_by_role("button", name="Ván 1", exact=True).click()
    expect(page.get_by_text("Thối: heo đỏ, giá 5 cược.")).to_be_visible()
