"""A second tap does nothing, and the list under the finger holds still."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE

EIGHT = [f"Khách {name}" for name in "An Bình Chi Dũng Giang Hà Khoa Lan".split()]  # noqa: SIM905


@pytest.mark.slow
def test_settle_up_holds_still_and_ignores_a_tap_as_it_reloads(club, screens):
    table = club.table(f"Result {', '.join(EIGHT)}", players=EIGHT)
    phone = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    phone.clock.install(time=0)
    phone.goto(f"{table.path}settle/")
    phone.clock.pause_at(3600)
    rows = phone.locator(".transfers > li")
    rows.last.scroll_into_view_if_needed()
    places = [row.bounding_box() for row in rows.all()]
    button = rows.last.get_by_role("button").bounding_box()

    rows.nth(len(places) - 2).get_by_role("button").tap()
    expect(phone.locator(".paid")).to_have_count(1)
    phone.wait_for_load_state()
    assert [row.bounding_box() for row in rows.all()] == places

    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request))
    phone.mouse.click(button["x"] + 20, button["y"] + 20)
    phone.evaluate("fetch('/healthz').then(() => null)")
    assert sent == []
    phone.clock.resume()
    rows.last.get_by_role("button").tap()
    expect(phone.locator(".paid")).to_have_count(2)


@pytest.mark.slow
def test_a_form_works_again_after_back(laptop):
    laptop.goto("/players/")
    for name in ("Khách Trước", "Khách Sau"):
        laptop.locator("[name=name]").fill(name)
        laptop.locator("[name=name]").press("Enter")
        expect(laptop.get_by_role("status")).to_have_text(f"{name} has been added.")
        laptop.go_back()
