"""Following a table on its page, and reading its sheet on a phone."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, FOUR, shown_totals
from tests.browser.screens import PHONE, misfits


@pytest.mark.slow
def test_a_spectator_follows_the_table_and_sees_no_swapped_card(club, scan, screens):
    table = club.table(rules="san-jose")
    table.sharing("share")
    spectator = screens.open(PHONE, base_url=club.url)
    spectator.goto(table.path)
    phone = scan(table)
    phone.press("An", "Bình", "Chi")
    expect(spectator.locator(".duties")).to_contain_text("Dũng deals.")
    assert shown_totals(spectator) == {"An": 1, "Bình": 1, "Chi": 1, "Dũng": -3}
    phone.press("Play by play")
    phone.pick("AH 2S")
    phone.press("Give", "Skip all the swaps")
    phone.saved()
    phone.play("5D")
    expect(spectator.locator("#live")).to_contain_text("An plays 5♦.")
    spectator.get_by_role("link", name="Watch the game").click()
    expect(spectator.locator("#steps")).to_contain_text("Dũng gives")
    expect(spectator.locator("#steps")).not_to_contain_text("A♥")


def games(count, players=FOUR, *, cards_left=False):
    """The first player wins every second game, so that the totals grow long."""
    for number in range(count):
        turn = number % 2 * (number % len(players))
        winner, *others = players[turn:] + players[:turn]
        counts = [f" ({n + 6})" if cards_left else "" for n in range(len(others))]
        yield "Game"
        yield f"Result {winner}, {', '.join(map(''.join, zip(others, counts, strict=True)))}"


def watched(club, screens, table, **device):
    table.sharing("share")
    page = screens.open(PHONE | device, base_url=club.url)
    page.goto(table.path)
    return page


_CRAMPED = """() => [...document.querySelectorAll("#sheet data, #players span")]
  .filter((each) => each.offsetWidth > each.parentNode.clientWidth
    || each.scrollWidth > each.clientWidth + 1
    || parseFloat(getComputedStyle(each).fontSize) < 10.5)
  .map((each) => each.textContent)"""


@pytest.mark.slow
@pytest.mark.parametrize(("stake", "rules"), [("0.25", "lu"), ("5000", "lu"), ("50000", "classic")])
def test_thirty_games_of_eight_players_fit_a_phone_under_pinned_totals(club, screens, stake, rules):
    lines = games(30, EIGHT, cards_left=rules == "lu")
    table = club.table('Void "misdeal"', players=EIGHT)
    table.record(f'[Rules "{rules}"]', f'[Stake "{stake}"]', *lines)
    page = watched(club, screens, table)
    assert page.evaluate(_CRAMPED) == []
    assert [fault for fault in misfits(page, least=0) if "side" in fault] == []
    page.locator("#game-1").scroll_into_view_if_needed()
    expect(page.locator("#game-31")).not_to_be_in_viewport()
    for pinned in ("#players", "#totals"):
        expect(page.locator(pinned)).to_be_in_viewport(ratio=0.95)
    assert shown_totals(page) == {n: Decimal(t) for n, t in table.report()["totals"].items()}


@pytest.mark.slow
def test_news_leaves_an_open_row_where_it_was_and_brings_a_new_name(club, screens, laptop):
    table = club.table(*list(games(30))[1:])
    page = watched(club, screens, table)
    row, opened = page.locator("#game-12"), page.locator("#game-12 + tr")
    row.dblclick()
    expect(opened).to_contain_text("pays")
    place = row.bounding_box()["y"]
    table.record(*games(2), "Game", "Bình: 5S")
    expect(page.locator("#game-32")).to_be_attached()
    expect(page.locator("#now")).to_contain_text("Bình plays 5♠.")
    expect(opened).to_be_visible()
    assert row.bounding_box()["y"] == pytest.approx(place, abs=1)

    page.locator("#menu summary").click()
    laptop.goto(f"{table.path}edit/")
    laptop.get_by_label("Name").fill("Tất niên")
    laptop.get_by_role("button", name="Save").click()
    expect(page.locator("h1")).to_have_text("Tất niên")
    expect(page).to_have_title("Tất niên · Tiến Lên")
    expect(page.get_by_role("link", name="Export .tln")).to_be_visible()
    page.locator("h1").click()
    expect(page.get_by_role("link", name="Export .tln")).to_be_hidden()


@pytest.mark.slow
def test_the_menu_closes_a_session_and_then_offers_to_reopen_it(club, laptop):
    laptop.goto(club.table("Result An, Bình, Chi, Dũng").path + "#game-1")
    expect(laptop.get_by_role("link", name="Correct")).to_be_visible()
    for button, heading in [("Close session", "Closed"), ("Reopen session", "Game 2")]:
        laptop.locator("#menu summary").click()
        laptop.get_by_role("button", name=button).click()
        expect(laptop.locator("#now h2")).to_have_text(heading)
