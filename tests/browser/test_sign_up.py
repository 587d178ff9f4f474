"""Signing up from phones, against a real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, misfits

pytestmark = pytest.mark.slow


def open_sign_up(club, laptop, cap):
    """Returns the tournament's id, and leaves the laptop on its sign-ups."""
    stages = [{"kind": "rotation", "length": 3, "games": 4}]
    made = club.api("tournaments/", name="Cúp Mùa Xuân", entry_fee="5", stages=stages).json()
    laptop.goto(f"/tournaments/{made['id']}/sign-ups/")
    laptop.get_by_label("Where").fill("Quán Mây, 12 Nguyễn Huệ")
    laptop.get_by_label("Starts at").fill("19:00")
    laptop.get_by_label("Most players").fill(str(cap))
    laptop.get_by_role("button", name="Make the page").click()
    expect(laptop.locator("#public-page")).to_be_visible()
    return made["id"]


def test_a_place_that_is_given_up_goes_to_the_next_phone(club, laptop, screens):
    open_sign_up(club, laptop, cap=1)
    address = laptop.locator("#public-page").get_attribute("href")
    first, second = screens.open(PHONE), screens.open(PHONE)
    for phone, name in ((first, "Lý Xuân Mai"), (second, "Tạ Xuân Đào")):
        phone.goto(address)
        assert not misfits(phone)
        phone.get_by_label("Your name").fill(name)
        phone.keyboard.press("Enter")
        expect(phone.locator(".state")).to_be_visible()
    expect(second.locator(".state")).to_have_text("Number 1 on the waiting list")
    first.get_by_role("link", name="I cannot come").press("Enter")
    first.get_by_role("button", name="Yes, withdraw").press("Enter")
    expect(first.locator(".state")).to_have_text("You are no longer signed up")
    second.reload()
    expect(second.locator(".state")).to_have_text("You are in")
    assert not misfits(second)

    laptop.reload()
    for button in ("Tick all", "Remove those ticked", "Remove"):
        laptop.get_by_role("button", name=button, exact=True).press("Enter")
    expect(laptop.get_by_text("Sign-ups removed: 2.")).to_be_visible()


def test_people_who_sign_up_at_once_never_pass_the_cap(club, laptop):
    path, token = f"tournaments/{open_sign_up(club, laptop, cap=5)}/sign-ups/", club.server.token()

    def sign_up(number):
        return club.server.api(token, path, {"name": f"Xuân {number}"}).json()

    with ThreadPoolExecutor(6) as pool:
        made = list(pool.map(sign_up, range(12)))
    assert [each["state"] for each in made].count("entered") == 5
    numbers = [each["number"] for each in club.api(path).json()["results"]]
    assert numbers == [None] * 5 + [1, 2, 3, 4, 5, 6, 7]
