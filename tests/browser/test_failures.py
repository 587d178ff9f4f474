"""A script that fails says so, and the recorder needs nothing that an older phone lacks."""

import pytest
from playwright.sync_api import expect

from tests.browser.phone import Phone
from tests.browser.screens import PHONE

pytestmark = pytest.mark.slow

_OLDER_PHONE = """
  delete AbortSignal.timeout;
  for (const name of ["at", "findLast", "findLastIndex"]) delete Array.prototype[name];
  delete HTMLDialogElement.prototype.showModal;
"""


def serving(body):
    return lambda route: route.fulfill(body=body, content_type="text/javascript")


@pytest.mark.parametrize(
    ("answer", "error"),
    [
        (lambda route: route.abort(), "ERR_FAILED"),
        (serving("export const = ;"), "Unexpected token"),
        (serving("export const keepForNoNetwork = 1; throw Error('broken');"), "broken"),
    ],
    ids=["does not load", "does not parse", "throws"],
)
def test_a_module_that_fails_is_shown_and_a_reload_mends_it(club, screens, answer, error):
    screens.expect_errors(error)
    page = screens.open(PHONE)
    page.route("**/recorder/keep*.js*", answer)
    page.goto(club.table().link)
    expect(page.locator("#failure")).to_be_visible()
    page.unroute_all()
    page.get_by_role("button", name="Reload the page").tap()
    expect(page.locator("#finishers button")).to_have_count(4)
    expect(page.locator("#failure")).to_be_hidden()
    expect(page.locator("#starting")).to_have_count(0)


def test_a_fault_in_the_outbox_is_not_passed_off_as_a_lost_network(club, screens):
    screens.expect_errors("AbortController")
    page = screens.open(PHONE)
    page.add_init_script("delete window.AbortController")
    page.goto(club.table().link)
    expect(page.locator("#failure")).to_contain_text("AbortController")
    expect(page.locator("#failure")).to_be_visible()


def test_a_lost_network_is_no_failure(club, screens, scan):
    screens.expect_errors("ERR_INTERNET_DISCONNECTED")
    phone = scan(club.table())
    phone.go_offline()
    expect(phone["#failure"]).to_be_hidden()


@pytest.mark.slow
def test_a_recorder_with_no_script_at_all_says_so(club, screens):
    page = screens.open(PHONE, java_script_enabled=False)
    page.goto(club.table().link)
    expect(page.get_by_text("This page has not started")).to_be_visible()


def test_an_older_phone_records_and_is_refused_in_a_box_that_keeps_the_focus(club, screens):
    table = club.table("An: 3S")
    page = screens.open(PHONE)
    page.add_init_script(_OLDER_PHONE)
    phone = Phone(page).open(table.link)
    phone.play("4D 6D")
    expect(phone["#held-title"]).to_be_focused()
    expect(phone["#held-close"]).to_be_enabled()
    for stop in ("#held-close", "#ruling summary", "#held-lines li > button"):
        page.keyboard.press("Tab")
        expect(phone[stop]).to_be_focused()
    page.keyboard.press("Escape")
    with phone.recording(taps=2):
        phone.play("KD")
    assert table.lines() == ["An: 3S", "Bình: KD"]
