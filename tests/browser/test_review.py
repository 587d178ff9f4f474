"""Asking for the review of an ending, and stepping through a win that was missed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import FOUR
from tests.browser.screens import PHONE, misfits
from tests.browser.test_viewer import says
from tests.engine.games_with_slips import MISSED_WIN
from tests.servers import PATIENCE_SECONDS

MARK = "An could have forced going out next, and let it slip."


@pytest.mark.slow
def test_a_review_marks_the_slip_and_steps_through_the_win_and_back(club, screens):
    table = club.table(*MISSED_WIN, "Game", "Bình: 3S", "Result An, Bình", players=FOUR[:2])
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto(f"{table.path}games/1/")
    page.get_by_role("button", name="Review the ending").tap()
    slip = page.locator("#slips").get_by_role("button", name=MARK)
    slip.tap(timeout=PATIENCE_SECONDS * 1000)
    step = page.locator("#steps .slipped [aria-current] > span").first.text_content()
    expect(slip).to_contain_text(f"Step {step}:")
    says(page, f"An plays 4♥.{MARK}")
    assert misfits(page) == []

    page.get_by_role("button", name="Show the winning line").tap()
    expect(page.locator("#detour")).to_contain_text("hindsight with every hand open")
    expect(page.get_by_role("button", name="Back to the game")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Next play").tap()
    says(page, "An plays 2♥.")
    expect(page).to_have_url(re.compile(r"\?at=1&slip=\d+$"))
    page.reload()
    says(page, "An plays 2♥.")
    line = page.request.get(f"{table.path}games/1/positions/").json()["review"]["slips"][-1]["line"]
    page.goto(f"{table.path}games/1/?line={line}")
    says(page, f"An plays 4♥.{MARK}")
    page.goto(f"{table.path}games/1/?at=1&instead={line}")
    says(page, "An plays 2♥.")
    page.keyboard.press("End")
    expect(page.locator(".seat").first).to_contain_text("1st")
    assert misfits(page) == []

    page.keyboard.press("Escape")
    says(page, MARK)
    page.get_by_label("Whose cards to show").select_option("What the table saw")
    expect(page.get_by_role("status")).to_have_text("An plays 4♥.")

    page.get_by_role("button", name="Next game").tap()
    expect(page.locator("#review")).to_contain_text("Not all the hands are known")
    expect(page.get_by_role("button", name="Review the ending")).to_be_hidden()
