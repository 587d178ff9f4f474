"""The recorder, the viewer and a club's year at 320 px, and on a phone that lies on its side."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, FOUR
from tests.browser.games import simulate, written
from tests.browser.screens import PHONE, misfits
from tests.browser.year import READERS

SIZES = [(320, 568), (320, 480), (568, 320), (844, 390)]
LEAST_PX = 32
"""Eight keys of 44 px do not fit in 320, nor do seven rows of them."""

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize(
        "viewport",
        [{"width": width, "height": height} for width, height in SIZES],
        ids=[f"{width}x{height}" for width, height in SIZES],
    ),
]


def all_in_view(page, selector):
    targets = page.locator(selector).filter(visible=True).all()
    assert targets
    for target in targets:
        expect(target).to_be_in_viewport(ratio=0.98)


def test_the_dealer_and_the_whole_pad_are_in_view(club, scan, viewport):
    phone = scan(club.table(f"Result {', '.join(FOUR)}"), viewport=viewport)
    all_in_view(phone.page, ".duties li, #finishers button, #tabs button, #undo")
    assert misfits(phone.page) == []
    phone.press("Numbers")
    all_in_view(phone.page, "#amounts button, #digits button")
    phone.press("More", "Cards left")
    all_in_view(phone.page, ".pad .clear, [data-card='7'], #done, #question")
    assert misfits(phone.page, LEAST_PX) == []
    phone.press("Cancel", "Play by play")
    phone.pick("9S")
    all_in_view(phone.page, ".pad, #seats button, #play, #prompt")
    assert misfits(phone.page, LEAST_PX) == []


def test_eight_players_can_record_a_play(club, scan, viewport):
    table = club.table(f"{EIGHT[0]}: 3S", rules="san-jose", players=EIGHT)
    phone = scan(table, viewport=viewport)
    assert misfits(phone.page, LEAST_PX) == []
    with phone.recording(taps=2):
        phone.play("2H")
    assert len(table.lines()) == 2


def test_the_viewers_controls_fit_and_leave_the_table_clear(club, screens, viewport):
    table = club.table(*written(simulate("classic", FOUR, 1)[1]))
    table.sharing("share")
    page = screens.open(PHONE | {"viewport": viewport})
    page.goto(f"{club.url}{table.path}games/1/?at=6")
    expect(page.locator(".seat")).to_have_count(4)
    assert misfits(page, LEAST_PX) == []
    page.locator("#table").evaluate("(table) => table.scrollIntoView()")
    all_in_view(page, "#table, .transport button")
    felt, dock = (page.locator(each).bounding_box() for each in ("#table", ".dock"))
    assert dock["x"] >= felt["x"] + felt["width"] or dock["y"] >= felt["y"] + felt["height"] - 1


@pytest.mark.parametrize("reader", READERS)
def test_the_pages_of_a_clubs_year_fit(year, screens, viewport, reader):
    device = PHONE | {"viewport": viewport}
    assert year.faults(screens, device, reader, lambda page: misfits(page, LEAST_PX)) == {}
