"""Correcting a game with one thumb."""

import pytest
from playwright.sync_api import expect

from tests.browser.club import EIGHT
from tests.browser.screens import PHONE, misfits
from tests.browser.test_accessibility import faults

pytestmark = pytest.mark.slow

RESULT = "Result An, Bình, Chi, Dũng"


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def choose(page, question, label):
    page.get_by_role("group", name=question).get_by_label(label, exact=True).tap()


@pytest.fixture
def table(club):
    return club.table(RESULT, "Game", RESULT, rules="southern")


@pytest.fixture
def page(table, scan):
    """The table's own phone, on its way from the recorder to game 1."""
    page = scan(table).page
    page.goto(f"{table.link.partition('/t/')[0]}{table.path}games/1/correct/?from=recorder")
    return page


def test_two_places_are_swapped_in_three_taps(table, page):
    tap(page, "Chi")
    tap(page, "Dũng")
    expect(page.get_by_role("status")).to_have_text("Dũng +1 Chi −1")
    expect(page.get_by_role("status")).to_be_in_viewport()
    assert table.lines()[0] == RESULT
    tap(page, "Tapped wrongly")
    page.wait_for_url(table.link)
    assert table.lines() == ["Result An, Bình, Dũng, Chi", RESULT]


def test_a_forgotten_chop_takes_five_taps_and_outlasts_a_lost_network(table, page, screens):
    screens.expect_errors("ERR_INTERNET_DISCONNECTED")
    tap(page, "Chop")
    choose(page, "Who bombed last?", "Dũng")
    choose(page, "Who was bombed last?", "An")
    tap(page, "red 2 · 2")
    expect(page.get_by_role("status")).to_have_text("Dũng +2 An −2")
    page.context.set_offline(True)
    tap(page, "It was left out")
    expect(page.get_by_role("alert")).to_contain_text("Your changes are still here")
    page.context.set_offline(False)
    tap(page, "It was left out")
    page.wait_for_url(table.link)
    assert table.lines() == [RESULT, "Dũng: chops An for red 2", RESULT]


def test_a_double_tap_on_done_does_not_save(table, page):
    tap(page, "Plain numbers")
    page.get_by_role("button", name="One more").first.tap()
    page.get_by_role("button", name="One less").last.tap()
    box = page.get_by_role("button", name="Done").bounding_box()
    page.clock.install(time=0)
    page.clock.pause_at(60_000)
    tap(page, "Done")
    page.get_by_role("status").wait_for()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.clock.resume()
    expect(page.get_by_role("status")).to_have_text("An +1 Dũng −1")
    tap(page, "Penalty")
    expect(page.get_by_role("heading", name="Penalty")).to_be_visible()
    assert table.lines() == [RESULT, RESULT]


def test_enter_answers_a_panel_and_saves_a_typed_reason(table, page):
    tap(page, "Void this game")
    page.get_by_label("Another reason").fill("wet cards")
    assert faults(page) == []
    page.get_by_label("Another reason").press("Enter")
    expect(page.get_by_text("This game is void.")).to_be_visible()
    assert faults(page) == []
    page.get_by_label("Another reason").fill("we forgot")
    page.get_by_label("Another reason").press("Enter")
    page.wait_for_url(table.link)
    assert table.lines() == [RESULT, 'Void "wet cards"', RESULT]


def test_a_ruling_made_meanwhile_is_explained_in_the_drafts_place(club, table, page, screens):
    screens.expect_errors("status of 403")
    tap(page, "An")
    tap(page, "Chi")
    page.get_by_role("status").wait_for()
    seq = table.report()["seq"]
    club.api(f"{table.path[1:]}games/1/correct/", stake="2", seq=seq, reason="misread")
    tap(page, "Tapped wrongly")
    expect(page.get_by_role("alert")).to_contain_text("An official has ruled on game 1")
    assert table.lines() == [RESULT, RESULT]


def test_eight_long_names_and_two_decks_fit_a_small_phone(club, screens):
    counted = ", ".join(f"{name} ({n})" for n, name in enumerate(EIGHT[1:], 1))
    lines = [f"{EIGHT[0]}: 3S", f"Result {EIGHT[0]}, {counted}"]
    table = club.table(*lines, rules="lu", players=EIGHT)
    small = PHONE | {"viewport": {"width": 320, "height": 568}}
    page = screens.open(small, base_url=club.url, storage_state=club.signed_in)
    page.goto(f"{table.path}games/1/correct/")
    tap(page, EIGHT[1])
    tap(page, EIGHT[2])
    expect(page.get_by_role("status")).to_be_visible()
    assert misfits(page) == []
    page.get_by_text("The deal and the plays").tap()
    page.get_by_role("button", name="plays 3♠").tap()
    page.get_by_label("3♠").nth(1).wait_for()
    assert misfits(page, least=20) == []
    tap(page, "Remove")
    expect(page.get_by_role("button", name="plays 3♠")).to_have_count(0)


def test_a_suit_is_added_in_one_tap_and_an_unseen_play_is_given_its_rank(club, scan):
    table = club.table("An: 3? 3?", "Bình: 9? 9?", "Chi: ?? ??", RESULT)
    page = scan(table).page
    page.goto(f"{table.link.partition('/t/')[0]}{table.path}games/1/correct/?from=recorder")
    page.get_by_text("The deal and the plays").tap()
    page.get_by_role("button", name="Bình plays").tap()
    page.get_by_role("checkbox", name="9♥").tap()
    expect(page.locator(".chosen .card")).to_have_count(2)
    assert faults(page) == []
    tap(page, "Done")
    page.get_by_role("button", name="Chi plays").tap()
    jack = page.get_by_role("button", name="J, suit not noted")
    jack.tap()
    jack.tap()
    expect(page.locator(".chosen .card")).to_have_text(["J", "J"])
    tap(page, "Done")
    tap(page, "It was left out")
    page.wait_for_url(table.link)
    assert table.lines() == ["An: 3? 3?", "Bình: 9H 9?", "Chi: J? J?", RESULT]


def test_a_panel_with_a_bad_answer_in_it_can_be_cancelled(table, laptop):
    laptop.goto(f"{table.path}games/1/correct/")
    laptop.get_by_role("button", name="The rules or the stake").click()
    laptop.get_by_label("Stake", exact=True).fill("")
    laptop.get_by_role("button", name="Cancel").click()
    expect(laptop.get_by_text("Tap two players")).to_be_visible()
