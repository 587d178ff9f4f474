"""A weekly league and a cup, from picking the members to the table on a visitor's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import claim
from tests.browser.screens import LAPTOP, PHONE, misfits
from tests.servers import Server

pytestmark = pytest.mark.slow

MEMBERS = ["Đỗ Quyên Ánh", "Đỗ Quyên Bảo", "Lý Quyên Cúc", "Lý Quyên Dần", "Tạ Quyên Én"]


def test_members_are_picked_put_in_teams_and_ticked_off_for_next_week(screens, club):
    for name in MEMBERS:
        club.api("players/", name=name)
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    search = page.get_by_role("searchbox")

    def tick_all(words, count):
        search.fill(words)
        page.get_by_role("button", name="Tick all", exact=True).click()
        expect(page.locator(".picker output")).to_have_text(str(count))

    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Tuần 1")
    page.get_by_text("Pick members").click()
    tick_all("quyen do", 2)
    tick_all("LÝ quyên", 4)
    search.fill("quyen ta en")
    search.press("Enter")
    expect(search).to_have_value("")
    expect(page.locator(".picker output")).to_have_text("5")
    page.get_by_role("button", name="Create the tournament").click()

    page.locator(".tabs").get_by_role("link", name="Players").click()
    page.get_by_role("link", name="Put players in teams").click()
    for team, family, left in [("Huế", "do", 3), ("Cà Mau", "ly", 1)]:
        page.get_by_label("Team", exact=True).fill(team)
        tick_all(family, 2)
        page.get_by_role("button", name="Put in this team").click()
        expect(page.get_by_text(f"Players with no team: {left}.")).to_be_visible()

    page.locator(".tabs").get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Same as last week").click()
    page.get_by_label("Đỗ Quyên Bảo").uncheck()
    page.get_by_role("button", name="Create the tournament").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuần 2")
    page.locator(".tabs").get_by_role("link", name="Teams").click()
    expect(page.locator(".teams a")).to_have_text([*MEMBERS[2:4], MEMBERS[0]])
    assert misfits(page) == []


@pytest.fixture
def new_club(tmp_path):
    """A season counts every event in its dates, so other tests' events must stay out."""
    with Server(tmp_path, "--processes=1", "--no-worker") as server:
        yield server


def press(page, name, role="button"):
    """With the keyboard, since a page ignores a tap that comes too soon after the last."""
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).last.press("Enter")


def create(page, name, *, games, players=(), final=False):
    page.goto("/tournaments/new/")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Players", exact=True).fill("\n".join(players))
    page.locator("[name=length]").fill("1")
    page.get_by_label("Games in a round").fill(str(games))
    page.get_by_label("End with a final").set_checked(final)
    press(page, "Create the tournament")


def play_round(page, *games, tables=1):
    """Each game is a finishing order of the whole field, which every table follows."""
    press(page, "Publish")
    press(page, "Key in results", "link")
    for _table in range(tables):
        seats = page.locator(".seated li").all_inner_texts()
        sheet = (f"Result {', '.join(sorted(seats, key=order.index))}" for order in games)
        page.locator("textarea").fill("\n".join(sheet))
        press(page, "Save")
    expect(page.locator("#next")).to_contain_text("Every table has finished")


def three_weeks(page):
    create(page, "Tuần 1", games=1, players=["An", "Bình", "Chi", "Dũng"])
    play_round(page, ["An", "Bình", "Chi", "Dũng"])
    press(page, "Finish and award the places")
    for week, order in [(2, ["Chi", "An", "Bình"]), (3, ["Dũng", "Bình", "An", "Chi"])]:
        press(page, "Same as last week", "link")
        page.get_by_label("Dũng").set_checked("Dũng" in order)
        press(page, "Create the tournament")
        expect(page.get_by_role("heading", level=1)).to_have_text(f"Tuần {week}")
        press(page, "Draw round 1")
        play_round(page, order)
        press(page, "Finish and award the places")


def cup_with_sign_up(page, phone):
    create(page, "Cúp Tết", games=2, final=True)
    today = page.url
    page.goto(f"{today}sign-ups/")
    page.get_by_label("Most players").fill("8")
    page.get_by_label("Ask for a team").check()
    press(page, "Make the page")
    address = page.locator("#public-page").get_attribute("href")

    def sign_up(name, team, state, button="Sign up"):
        phone.context.clear_cookies()
        phone.goto(address)
        phone.get_by_label("Your name").fill(name)
        phone.get_by_label("Team").fill(team)
        press(phone, button)
        expect(phone.locator(".state")).to_have_text(state)
        return phone.url

    for member, team in [("Bình", "Huế"), ("Chi", "huế"), ("An", "Cà Mau")]:
        sign_up(member, team, "Your place is kept")
    for name, team in [("Giang", "Huế"), ("Khoa", "Huế"), ("Lan", "Cà Mau"), ("Minh", "Cà Mau")]:
        sign_up(name, team, "You are in")
    leaver = sign_up("Phúc", "Cà Mau", "You are in")
    sign_up("Nga", "Cà Mau", "Number 1 on the waiting list", "Join the waiting list")
    phone.goto(leaver)
    press(phone, "I cannot come", "link")
    press(phone, "Yes, withdraw")
    page.reload()
    for member in ("Bình", "Chi", "An"):
        press(page, f"It is {member}")

    # A match seats two of each team. So whatever the draw, each of Huế has 3 + 2 and is in the
    # final, and each of Cà Mau has 1 + 0.
    hue, ca_mau = ["Giang", "Bình", "Khoa", "Chi"], ["An", "Lan", "Minh", "Nga"]
    page.goto(today)
    press(page, "Draw round 1")
    play_round(page, hue + ca_mau, hue[::-1] + ca_mau[::-1], tables=2)
    press(page, "Draw the final")
    play_round(page, hue, hue)
    press(page, "Finish and award the places")
    page.goto(f"{today}teams/")
    # 4 × 5 and the final's 2 × 6, against 4 × 1.
    expect(page.locator(".teams h2")).to_have_text(["1 Huế 32", "2 Cà Mau 4"])


def shared_season(page):
    page.goto("/seasons/new/")
    page.get_by_label("Name").fill("Giải năm")
    page.get_by_label("First day").fill("2020-01-01")
    page.get_by_label("Last day").fill("2099-12-31")
    press(page, "Save")
    press(page, "Let anybody read it")
    press(page, "Events", "link")
    press(page, "Cúp Tết", "link")
    page.get_by_label("Weight").fill("2")
    press(page, "Save")


def test_three_weeks_and_a_cup_make_the_table_on_a_visitors_phone(new_club, screens):
    laptop = screens.open(LAPTOP, base_url=new_club.url)
    claim(laptop, new_club)
    three_weeks(laptop)
    cup_with_sign_up(laptop, screens.open(PHONE))
    shared_season(laptop)

    # Place p of n earns 100 × (n + 1 − p) ÷ (n + 1). The cup's eight earn 88.9, 77.8, 66.7, 55.6
    # and four times 27.8, all doubled.
    table = [
        "1 Bình 4 300.6",  # 60 + 25 + 60 + 155.6
        "2 Chi 4 246.2",  # 40 + 75 + 20 + 111.2
        "3 An 4 225.6",  # 80 + 50 + 40 + 55.6
        "4 Giang 1 177.8",
        "5 Khoa 1 133.4",
        "6 Dũng 2 100.0",  # 20 + 80
        "7 Lan 1 55.6",
        "7 Minh 1 55.6",
        "7 Nga 1 55.6",
    ]
    visitor = screens.open(PHONE)
    rows = visitor.locator(".league tbody tr")
    visitor.goto(new_club.url)
    expect(rows).to_have_text(table[:5])
    press(visitor, "The whole table", "link")
    expect(rows).to_have_text(table)
    assert misfits(visitor) == []
