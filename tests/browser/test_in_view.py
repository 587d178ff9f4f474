"""What the recorder has to say can be seen, and is true."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT
from tests.browser.screens import PHONE

pytestmark = pytest.mark.slow

RESULT = "Result An, Bình, Chi, Dũng"


def test_a_tapped_row_opens_where_it_can_be_seen(club, scan):
    phone = scan(club.table(RESULT, *["Game", RESULT] * 5, rules="southern"))
    phone.tap(phone["#game-2"])
    opened = phone["#game-2 + tr"]
    expect(opened.get_by_role("link", name="Correct")).to_be_in_viewport(ratio=1)
    expect(opened.locator(".paid li").first).to_be_in_viewport()


def test_a_notice_covers_no_part_of_the_banner_and_moves_no_button(club, scan):
    table = club.table(RESULT)
    phone = scan(table)
    buttons = phone["#finishers"].bounding_box()
    table.record("Game", RESULT)
    expect(phone["#toast"]).to_contain_text("Recorded elsewhere")
    banner = phone["#summary"].bounding_box()
    assert phone["#toast"].bounding_box()["y"] >= banner["y"] + banner["height"]
    assert phone["#finishers"].bounding_box() == buttons


def test_what_the_phone_did_on_another_page_is_no_news(club, scan):
    phone = scan(club.table(RESULT))
    phone.tap(phone["#game-1"])
    phone.follow(phone["#game-1 + tr"].get_by_role("link", name="Correct"))
    for name in ("An", "Dũng", "Tapped wrongly"):
        phone.button(name).tap()
    expect(phone["#summary"]).to_contain_text("Dũng leads")
    assert phone["#toast"].is_hidden()


def test_a_long_banner_leaves_the_totals_in_view(club, scan):
    table = club.table(f"Result {', '.join(EIGHT)}", rules="san-jose", players=EIGHT)
    phone = scan(table, viewport={"width": 320, "height": 568})
    expect(phone["#totals"]).to_be_in_viewport(ratio=0.95)


def test_a_session_set_aside_says_so_and_keeps_the_tap(club, scan, screens):
    screens.expect_errors("403")
    table = club.table()
    phone = scan(table)
    club.submit(f"{table.path}edit/", action="set-aside")
    phone.press("An", "Bình", "Chi")
    expect(phone["#stopped"]).to_contain_text("This session has been set aside")
    expect(phone["#sync"]).to_have_text("1 unsent")


def test_four_seats_are_typed_clockwise(club, screens):
    club.table()  # The form remembers the last players, and long names get one column.
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto("/sessions/new/")
    one, two, three, four = (s.bounding_box() for s in page.locator(".ring input").all()[:4])
    assert one["x"] == four["x"] < two["x"] == three["x"]
    assert one["y"] == two["y"] < three["y"] == four["y"]
    page.locator(".ring input").nth(2).press("Enter")
    expect(page.locator(".ring input").nth(3)).to_be_focused()
