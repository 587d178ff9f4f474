"""A network that comes and goes, a slip of the finger, and two phones at one table."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.browser.club import HALL
from tests.browser.phone import Phone
from tests.servers import wait_until

GONE = re.compile("gone")

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _requests_may_fail(screens):
    screens.expect_errors("net::ERR_")


def test_taps_made_offline_survive_a_reload_and_a_closed_tab_and_go_in_once(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    fetched_again = "performance.getEntriesByName(location.href).length > 1"
    wait_until(lambda: phone.page.evaluate(fetched_again), "the page to be cached")
    phone.go_offline()
    phone.play("5D")
    phone.press("Pass")
    expect(phone["#sync"]).to_have_text("2 unsent")

    # Chromium's offline mode lets requests through while a tab opens, reloads or closes.
    no_network = "fetch = () => Promise.reject(new TypeError())"
    phone.page.evaluate(f"() => {{ {no_network} }}")
    phone.page.add_init_script(no_network)
    # Over plain HTTP a reload needs the server, but the link opens from the browser's cache.
    with pytest.raises(Error, match="ERR_INTERNET_DISCONNECTED"):
        phone.page.reload()
    closed, phone = phone, Phone(phone.page.context.new_page())
    closed.page.close()
    phone.page.add_init_script(no_network)
    phone.open(table.link)
    expect(phone["#sync"]).to_have_text("2 unsent")
    expect(phone.key("5D")).to_have_class(GONE)
    phone.play("KH")
    assert table.lines() == ["An: 3S"]

    phone.go_online()
    Phone(phone.page.context.new_page()).open(table.link).saved()
    assert table.lines() == ["An: 3S", "Bình: 5D", "Chi: pass", "Dũng: KH"]


def test_several_games_are_kept_by_result_with_no_network(club, scan):
    table = club.table()
    phone = scan(table)
    phone.go_offline()
    phone.press("An", "Bình", "Chi", "Chi", "An", "Dũng")
    results = ["Result An, Bình, Chi, Dũng", "Result Chi, An, Dũng, Bình"]
    expect(phone["#title"]).to_have_text("Game 3")
    expect(phone[".duties li"]).to_have_text(["Bình deals.", "Chi leads."])
    expect(phone["#unsent"]).to_have_text("2 unsent, and not in the totals")
    phone.go_online()
    phone.saved()
    assert table.lines() == results


def test_an_undo_with_no_network_gives_the_cards_back(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    phone.go_offline()
    phone.play("5D")
    phone.press("Undo")
    expect(phone.key("5D")).not_to_have_class(GONE)
    phone.play("6D")
    phone.go_online()
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 6D"]


def test_undoing_an_illegal_play_with_no_network_takes_back_no_other_line(club, scan):
    table = club.table("An: 3S", "Bình: 9S")
    phone = scan(table)
    phone.go_offline()
    for _ in range(2):
        phone.play("4D")
        phone.press("Undo")
    phone.play("KH")
    phone.go_online()
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 9S", "Chi: KH"]


def test_on_a_secure_origin_the_recorder_reloads_with_no_network(club, laptop):
    table = club.table("An: 3S")
    phone = Phone(laptop).open(f"{table.path}record/")
    laptop.evaluate("navigator.serviceWorker.ready.then(() => {})")
    phone.go_offline()
    laptop.keyboard.type("p\n")
    assert laptop.reload().from_service_worker
    expect(phone["#sync"]).to_have_text("1 unsent")
    phone.go_online()
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: pass"]


def test_a_tap_whose_reply_is_lost_is_recorded_once(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)

    def lose_the_reply(route):
        # Only the browser knows the hall's name.
        url = route.request.url.replace(HALL, "127.0.0.1")
        headers = route.request.all_headers() | {"origin": club.url}
        assert route.fetch(url=url, headers=headers).ok
        route.abort()

    phone.page.route("**/taps/", lose_the_reply, times=1)
    with phone.page.expect_response("**/taps/") as retry:
        phone.press("Pass")
    assert retry.value.status == 200
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: pass"]


def test_a_double_tap_is_recorded_once_and_three_quick_passes_are_three(club, scan):
    table = club.table("An: 3S")
    phone = scan(table)
    phone.pick("5D")
    # The second lands on a button that has taken the place of Play.
    phone.double_tap(phone["#play"])
    phone.saved()
    phone.double_tap(phone["#pass"], times=3)
    phone.saved()
    assert table.lines() == ["An: 3S", "Bình: 5D", "Chi: pass", "Dũng: pass", "An: pass"]


def test_of_two_racing_phones_the_slower_is_told_and_overwrites_nothing(club, scan):
    table = club.table("An: 3S")
    quick, slow = scan(table), scan(table)
    slow.go_offline()
    slow.play("9S")
    quick.play("5D")
    quick.saved()
    slow.go_online()
    expect(slow["#held"]).to_contain_text("Somebody else got there first")
    expect(slow["#held-why"]).to_contain_text("5♦")
    slow.press("Discard it")
    slow.play("KH")
    expect(quick["#toast"]).to_contain_text(re.compile("Recorded elsewhere.*K♥"))
    expect(quick["#prompt"]).to_have_text("Dũng to play")
    assert table.lines() == ["An: 3S", "Bình: 5D", "Chi: KH"]


def test_a_revoked_link_records_nothing_and_the_new_one_sends_what_waited(club, scan, screens):
    screens.expect_errors("status of 403")
    table = club.table("An: 3S")
    phone = scan(table)
    table.sharing("revoke")
    phone.press("Pass")
    expect(phone["#stopped"]).to_contain_text("code has been replaced or withdrawn")
    expect(phone["#stopped"]).to_contain_text("Unsent taps are kept")
    expect(phone["body"]).not_to_contain_text("Offline", use_inner_text=True)
    assert table.lines() == ["An: 3S"]
    del table.link
    phone.open(table.link).saved()
    assert table.lines() == ["An: 3S", "Bình: pass"]
