"""Members start their own table from a phone, and seat a latecomer, each on one screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, FOUR, HALL, shown_totals
from tests.browser.phone import Phone
from tests.browser.screens import PHONE, misfits
from tests.browser.test_accessibility import faults

pytestmark = pytest.mark.slow


@pytest.fixture
def start_link(club):
    return (
        club.api("club/start-link/", suggests_names=False).json()["url"].replace("127.0.0.1", HALL)
    )


def start(page, names):
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Seat {seat}").fill(name)
    page.get_by_role("button", name="Draw the dealer").click()


def in_sight(page, *selectors):
    """Whole, at the top of the page, and not under the button that stays at the foot."""
    page.evaluate("scrollTo(0, 0)")
    dock = page.locator(".dock")
    foot = dock.bounding_box()["y"] if dock.count() else page.viewport_size["height"]
    boxes = [page.locator(selector).bounding_box() for selector in selectors]
    return all(box["y"] + box["height"] <= foot + 1 for box in boxes)


@pytest.mark.parametrize("locale", ["en", "vi"])
def test_the_start_form_fits_one_screen(screens, club, locale):
    club.table(rules="southern", players=EIGHT[:4])
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in, locale=locale)
    page.goto("/sessions/new/")
    expect(page.locator("[name=seat4]")).to_have_value(EIGHT[3])
    expect(page.locator("input[value=southern]")).to_be_checked()
    expect(page.locator("input[value=viet-cong]")).to_be_hidden()
    assert in_sight(page, "#more > summary")
    assert faults(page) == misfits(page) == []
    page.locator("#clear-seats").click()
    page.locator(".dock button").click()
    expect(page.locator("form .notice.error")).to_be_in_viewport(ratio=1)


def test_back_at_the_start_form_its_rules_are_those_that_were_chosen(club, screens, start_link):
    club.table(rules="southern, frozen=9")
    page = screens.open(PHONE)
    page.goto(start_link)
    page.locator("input[value=southern]").check()
    start(page, FOUR)
    page.locator("#finishers button").first.wait_for()
    page.go_back()
    expect(page.locator("[name=preset]:checked")).to_have_value("southern")


def test_members_start_a_table_and_seat_a_latecomer(screens, start_link):
    page = screens.open(PHONE)
    page.goto(start_link)
    page.locator("input[value=classic]").check()
    page.locator("[name=stake]").fill("1")
    start(page, FOUR)
    page.wait_for_url(lambda url: not url.endswith("/start/"))
    phone = Phone(page)
    phone.press("An", "Bình", "Chi")
    phone.saved()

    page.goto(start_link)
    page.get_by_role("link", name="Your table").click()
    phone.press("More")
    page.get_by_role("link", name="Seats and latecomers").click()
    page.get_by_label("An", exact=True).check()
    page.get_by_label("A latecomer’s name").fill("Hà")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Joins the queue").dblclick()
    expect(page.locator("#waiting .tile")).to_have_text(["Hà"])
    assert in_sight(page, ".places")
    assert faults(page) == misfits(page) == []

    page.get_by_label("Hà").check()
    page.get_by_role("button", name="Chi").click()
    expect(page.locator("#seated .tile")).to_have_text(["An", "Bình", "Hà", "Dũng"])
    expect(page.locator("#waiting .tile")).to_have_text(["Chi"])
    page.get_by_role("link", name="Done").click()
    phone.press("Hà", "Dũng", "Bình")
    phone.saved()

    phone.press("More")
    page.get_by_role("link", name="Let the others follow").click()
    friend = screens.open(PHONE)
    friend.goto(page.locator("#follow-link").inner_text())
    assert shown_totals(friend) == {"An": -2, "Bình": 2, "Chi": 1, "Dũng": -2, "Hà": 1}
    expect(friend.get_by_role("link", name="Record", exact=True)).to_have_count(0)
