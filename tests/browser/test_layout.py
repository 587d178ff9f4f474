"""Every screen of the recorder, the viewer and a club's year suits a 360 × 640 phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT, FOUR
from tests.browser.screens import PHONE, misfits
from tests.browser.year import READERS


@pytest.mark.parametrize(
    ("players", "rules"),
    [(FOUR, "southern, swap=tribute"), (EIGHT, "san-jose, out_of_turn=tolerate")],
    ids=["four", "eight"],
)
@pytest.mark.slow
def test_every_target_of_the_recorder_is_large_and_in_reach(club, scan, players, rules):
    phone = scan(club.table(f"Result {', '.join(players)}", rules=rules, players=players))
    assert misfits(phone.page) == []
    for name in ("Numbers", "Result", "More"):
        phone.press(name)
        assert misfits(phone.page) == [], name
    phone.offer(1, "Penalty")
    for name in (players[0], "Cancel", "More", "Cards left"):
        assert misfits(phone.page) == [], name
        phone.press(name)
        assert misfits(phone.page) == [], name
    for name in ("Cancel", "Play by play", "Skip all the swaps"):
        phone.press(name)
        assert misfits(phone.page) == [], name
    phone.saved()
    phone.play("9S")
    phone.saved()
    pad = phone[".pad:visible"].bounding_box()
    phone.pick("4D")
    assert misfits(phone.page) == []
    assert phone[".pad:visible"].bounding_box() == pad
    expect(phone["#play"]).to_be_in_viewport(ratio=1)
    phone.press("Play")
    expect(phone["#held-close"]).to_be_enabled()
    phone.tap(phone["#ruling summary"])
    expect(phone["#ruling-reason"]).to_be_visible()
    assert misfits(phone.page) == []


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.slow
def test_every_target_of_a_clubs_year_is_large_and_in_reach(year, screens, reader):
    assert year.faults(screens, PHONE, reader, misfits) == {}


def test_the_numbers_of_cards_left_fit(club, scan):
    phone = scan(club.table(rules="lu", players=EIGHT[:3]))
    phone.press(EIGHT[0])
    expect(phone["#finishers button"]).to_have_count(17)
    assert misfits(phone.page) == []


@pytest.mark.slow
def test_a_long_name_is_shown_by_its_end(club, scan):
    phone = scan(club.table(players=EIGHT[:2]))
    expect(phone["#seats span"]).to_have_text(["Thảo", "Trang"])


def test_a_picked_card_stands_out_in_a_high_contrast_theme(club, scan):
    phone = scan(club.table("An: 3S"), forced_colors="active")
    phone.pick("9S")
    expect(phone.key("9S")).to_have_css("outline-style", "solid")
    expect(phone.key("9H")).to_have_css("outline-style", "none")
