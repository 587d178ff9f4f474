"""Stepping through a recorded game."""

import cmath
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, FOUR
from tests.browser.games import simulate, written
from tests.browser.screens import LAPTOP, PHONE, misfits

GAMES = [
    "An: 3S",
    "Bình: 9S # <b>too early</b>",
    "Chi: pass",
    "An: pass",
    "Bình: 4C 4H",
    "Result Bình, An, Chi",
    "Game",
    "Bình: KD",
    "Result Chi, An, Bình",
]
START, FIRST_LEAD, SECOND_LEAD = "A new game.", "An plays 3♠.", "Bình plays 4♣ 4♥."
END = "Result: Bình, An, Chi."

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(club):
    table = club.table(*GAMES, players=FOUR[:3])
    table.sharing("share")
    return f"{club.url}{table.path}games/1/"


@pytest.fixture
def page(screens, address):
    page = screens.open(PHONE)
    page.goto(address)
    says(page, START)
    return page


def says(page, text):
    """What a screen reader hears."""
    expect(page.get_by_role("status")).to_contain_text(text)


def test_the_buttons_step_by_play_trick_and_game_with_no_request(screens, address):
    page = screens.open(PHONE)
    with page.expect_request_finished(lambda request: "positions" in request.url):
        page.goto(address)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for button, text in [
        ("Next play", FIRST_LEAD),
        ("Next trick", SECOND_LEAD),
        ("Previous play", "An passes."),
        ("Previous trick", FIRST_LEAD),
        ("End of the game", END),
        ("Start of the game", START),
    ]:
        page.get_by_role("button", name=button).tap()
        says(page, text)
    assert [url for url in requests if "/static/" not in url] == []
    screens.expect_errors("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.get_by_role("button", name="Next game").tap()
    expect(page.locator("#title")).to_have_text("Game 2")
    expect(page.get_by_role("button", name="Next game")).to_be_disabled()


def test_the_keys_step_too(page):
    for key, text in [
        ("ArrowRight", FIRST_LEAD),
        ("ArrowDown", SECOND_LEAD),
        ("ArrowLeft", "An passes."),
        ("ArrowUp", FIRST_LEAD),
        ("End", END),
        ("Home", START),
    ]:
        page.keyboard.press(key)
        says(page, text)
    for key, title in [("PageDown", "Game 2"), ("PageUp", "Game 1")]:
        page.keyboard.press(key)
        expect(page.locator("#title")).to_have_text(title)


def test_a_swipe_steps_forward_or_back(page):
    screen = page.context.new_cdp_session(page)
    y = page.locator(".pile").bounding_box()["y"]
    for start, end, text in [(280, 80, FIRST_LEAD), (80, 280, START)]:
        for kind, xs in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
            points = [{"x": x, "y": y} for x in xs]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        says(page, text)


def test_autoplay_runs_at_the_chosen_speed_and_stops_at_the_end(screens, address):
    page = screens.open(PHONE)
    page.clock.install(time=0)
    page.goto(address)
    page.clock.pause_at(3600)
    page.get_by_label("Autoplay speed").select_option("Slow")
    autoplay = page.get_by_role("button", name="Autoplay")
    autoplay.tap()
    page.clock.run_for(2500)
    says(page, FIRST_LEAD)
    page.get_by_label("Autoplay speed").select_option("Fast")
    page.clock.run_for(2500)
    says(page, END)
    expect(autoplay).to_have_attribute("aria-pressed", "false")


def test_the_list_jumps_to_a_play_and_shows_its_comment_as_text(page):
    row = page.get_by_role("button", name="Bình plays 9♠. <b>too early</b>")
    row.tap()
    expect(row).to_have_attribute("aria-current", "step")
    says(page, "<b>too early</b>")
    expect(page.locator(".pile .top").get_by_role("img", name="9♠")).to_be_visible()


def test_each_view_shows_only_its_own_cards(page):
    faces = page.locator(".seat [class*=suit-]")
    for view, count in [("All hands", 4), ("As Bình saw it", 3), ("What the table saw", 0)]:
        page.get_by_label("Whose cards to show").select_option(view)
        expect(faces).to_have_count(count)


def test_every_position_has_an_address(page):
    page.keyboard.press("PageDown")
    expect(page.locator("#title")).to_have_text("Game 2")
    page.keyboard.press("ArrowRight")
    page.get_by_label("Whose cards to show").select_option("As Bình saw it")
    expect(page).to_have_url(re.compile(r"/games/2/\?at=1&view=1$"))
    page.reload()
    says(page, "Bình plays K♦.")
    expect(page.get_by_label("Whose cards to show")).to_have_value("1")


def test_a_position_can_be_embedded_in_another_page(page, screens, tmp_path):
    page.keyboard.press("ArrowRight")
    expect(page.locator("#embed")).to_have_value(re.compile("at=1"))
    blog = tmp_path / "blog.html"
    blog.write_text(page.locator("#embed").input_value())
    reader = screens.open(LAPTOP)
    reader.goto(blog.as_uri())
    frame = reader.frame_locator("iframe")
    says(frame, FIRST_LEAD)
    frame.get_by_role("button", name="Next trick").click()
    says(frame, SECOND_LEAD)


@pytest.mark.parametrize(("count", "rules"), [(2, "classic"), (5, "classic, deal=full"), (8, "lu")])
def test_the_buttons_stay_under_the_thumb_for_a_whole_game(club, screens, count, rules):
    players = EIGHT[:count]
    lines = written(simulate(rules, players, seed=1)[1])[: count + 15]
    table = club.table(*lines, rules=rules, players=players)
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto(f"{table.path}games/1/?at=0")
    says(page, START)
    assert misfits(page) == []
    expect(page.locator("#next")).to_be_in_viewport(ratio=1)
    heights = set()
    for _ in lines:
        page.keyboard.press("ArrowRight")
        heights.add(page.locator(".viewer .columns").bounding_box()["y"])
    assert len(heights) == 1


@pytest.mark.parametrize(
    ("count", "direction", "sense"),
    [(4, "clockwise", 1), (5, "clockwise", 1), (3, "anticlockwise", -1), (8, "anticlockwise", -1)],
)
def test_the_seats_go_round_in_the_direction_of_play(laptop, count, direction, sense):
    laptop.goto("/sessions/new/")
    laptop.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    for seat, name in enumerate(EIGHT, 1):
        laptop.get_by_label(f"Seat {seat}").fill(name if seat <= count else "")
    laptop.check("input[value=classic]")
    laptop.get_by_label("Play goes").select_option(direction)
    laptop.get_by_role("button", name="Draw the dealer").click()
    laptop.wait_for_url(re.compile(r"/sessions/\d+/$"))
    laptop.goto(f"{laptop.url}games/1/")
    expect(laptop.locator(".seat")).to_have_count(count)
    middle = _centre(laptop.locator(".pile"))
    angles = [cmath.phase(_centre(seat) - middle) for seat in laptop.locator(".seat").all()]
    turned = sum(sense * (b - a) % cmath.tau for a, b in pairwise([*angles, angles[0]]))
    assert turned == pytest.approx(cmath.tau)


def _centre(drawn):
    box = drawn.bounding_box()
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
