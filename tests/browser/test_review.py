"""Asking for a review, its graph and marks, and stepping through a win that was missed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import FOUR
from tests.browser.screens import PHONE, misfits
from tests.browser.test_viewer import says
from tests.engine.games_with_slips import MISSED_WIN
from tests.servers import PATIENCE_SECONDS

MARK = "An could have forced going out next, and let it slip."


def ask_unless_reviewed(page):
    """The worker may have come to it in a lull."""
    expect(page.locator("#review")).to_be_visible()
    if page.locator("#ask").is_visible():
        page.get_by_role("button", name="Review this game").tap()


@pytest.mark.slow
def test_a_review_marks_the_slip_and_steps_through_the_win_and_back(club, screens):
    table = club.table(*MISSED_WIN, "Game", "Bình: 3S", "Result An, Bình", players=FOUR[:2])
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto(f"{table.path}games/1/")
    ask_unless_reviewed(page)
    slip = page.locator("#slips").get_by_role("button", name=MARK)
    slip.tap(timeout=PATIENCE_SECONDS * 1000)
    step = page.locator("#steps .slipped [aria-current] > span").first.text_content()
    expect(slip).to_contain_text(f"Step {step}:")
    says(page, MARK)
    assert page.locator("#caption").evaluate("box => box.scrollHeight <= box.clientHeight")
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
    says(page, MARK)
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
    expect(page.locator("#review")).to_contain_text("No player’s hand is known")
    expect(page.get_by_role("button", name="Review this game")).to_be_hidden()


@pytest.fixture
def reviewed(club, screens):
    """A table of two games, the viewer at the first, and that game's data with its review."""
    table = club.table(*MISSED_WIN, "Game", "Result An, Bình", players=FOUR[:2])
    page = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in)
    page.goto(f"{table.path}games/1/")
    ask_unless_reviewed(page)
    expect(page.locator("#graph")).to_be_visible(timeout=PATIENCE_SECONDS * 1000)
    return table, page, page.request.get(f"{table.path}games/1/positions/").json()


@pytest.mark.slow
def test_a_review_that_nobody_asked_for_appears_and_its_wait_outlasts_the_network(
    reviewed, screens
):
    screens.expect_errors("net::ERR_")
    table, page, game = reviewed
    game["review"] |= {"state": "possible", "summary": ["Not yet."], "players": [], "slips": []}
    answer = {"with": lambda route: route.fulfill(json=game)}
    page.route("**/games/1/positions/", lambda route: answer["with"](route))
    page.goto(f"{table.path}games/2/")
    page.get_by_role("button", name="Previous game").tap()
    expect(page.locator("#review")).to_contain_text("Not yet.")

    answer["with"] = lambda route: route.abort()
    expect(page.locator("#behind")).to_contain_text("This page may be behind")
    answer["with"] = lambda route: route.continue_()
    expect(page.locator("#graph")).to_be_visible()
    expect(page.locator("#behind")).to_be_hidden()


@pytest.fixture
def marked(reviewed):
    """The viewer at a game whose one mark is fixed here, whatever the model makes of it."""
    table, page, game = reviewed
    step = game["review"]["slips"][-1]["step"]
    four, two = hand = game["steps"][step - 1]["hands"][0]
    mark = {"step": step, "seat": 0, "player": "An", "mark": "It cost An.", "loss": 0.8}
    mark |= {"hand": hand, "reason": "It is harder to beat."}
    mark["played"] = {"cards": [four], "text": "An plays 4♥."}
    mark["better"] = {"cards": [two], "text": "An plays 2♥.", "kept": [four], "lead": True}
    mark["choices"] = [
        {"cards": [two], "loss": 0, "verdict": "best"},
        {"cards": [four], "loss": 0.8, "verdict": "costly"},
    ]
    game["review"]["marks"] = [mark]
    page.route("**/games/1/positions/", lambda route: route.fulfill(json=game))
    page.goto(f"{table.path}games/2/")
    page.get_by_role("button", name="Previous game").tap()
    expect(page.locator("#graph .costly")).to_have_count(1)
    return page


@pytest.mark.slow
def test_a_tap_on_the_graph_goes_to_the_mark_and_its_better_play_is_drawn(marked):
    page = marked
    page.locator("#graph .costly").tap(force=True)
    says(page, "An plays 4♥.It cost An.")
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", re.compile(r"An \d\.\d"))
    assert misfits(page) == []
    page.get_by_role("button", name="Show the better play").tap()
    says(page, "An plays 2♥.It is harder to beat.")
    expect(page.locator(".pile .top").get_by_label("2♥")).to_be_visible()
    expect(page.locator("#table")).not_to_contain_text("passed")
    expect(page.locator("#table").get_by_label("9♦")).to_have_count(0)
    page.keyboard.press("Escape")
    says(page, "It cost An.")


@pytest.mark.slow
def test_trying_it_yourself_hides_the_move_and_judges_each_choice(marked):
    page = marked
    page.locator("#marks").get_by_role("button", name="Try it yourself").tap()
    chooser, verdict = page.locator("#trying"), page.locator("#trying-verdict")
    expect(chooser).to_be_visible()
    assert not re.search("plays (4♥|9♦)|cost|forced", page.locator("main").inner_text())
    expect(page.locator("#graph")).to_be_hidden()
    expect(page.locator("#table").get_by_label("9♦")).to_have_count(0)
    assert misfits(page) == []

    expect(chooser.get_by_role("button", name="Pass")).to_be_disabled()
    for card, words in [
        ("4♥", "There is a better play.Your choice costs about 0.8 places."),
        ("2♥", "Those cards cannot be played here."),
        ("4♥", "That is the model’s choice too.It is harder to beat.In the game: An plays 4♥."),
    ]:
        chooser.get_by_role("button", name=card).tap()
        chooser.get_by_role("button", name="Play these cards").tap()
        expect(verdict).to_contain_text(words)
    page.get_by_role("button", name="Back to the game").tap()
    says(page, "An plays 4♥.It cost An.")


@pytest.mark.slow
def test_the_second_tap_of_a_double_tap_lands_on_nothing(marked):
    page = marked
    next_tap_lands = """button => {
        button.click();
        return getComputedStyle(document.getElementById("leave-line")).pointerEvents !== "none";
    }"""
    try_it = page.locator("#marks").get_by_role("button", name="Try it yourself")
    assert not try_it.evaluate(next_tap_lands)
    page.locator("#trying").get_by_role("button", name="4♥").tap()
    assert not page.locator("#trying-play").evaluate(next_tap_lands)
