"""Watching a game in the viewer while it is recorded."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.club import FOUR
from tests.browser.screens import PHONE, misfits
from tests.browser.test_viewer import says

pytestmark = pytest.mark.slow


@pytest.fixture
def table(club):
    table = club.table("An: 3?", "Bình: 9?", players=FOUR[:3])
    table.sharing("share")
    return table


@pytest.fixture
def watch(screens, club, table):
    def watch(path="games/1/"):
        page = screens.open(PHONE)
        page.goto(f"{club.url}{table.path}{path}")
        return page

    return watch


def call(club, table, path, **data):
    club.api(f"{table.path[1:]}{path}", seq=table.report()["seq"], **data)


@pytest.mark.parametrize("path", ["games/1/", "games/1/embed/"])
def test_it_opens_at_the_latest_play_and_stays_there(watch, table, path):
    page = watch(path)
    says(page, "Bình plays 9.")
    expect(page.locator(".pile .top").get_by_role("img", name="9, suit not noted")).to_be_visible()
    table.record("Chi: ??")
    expect(page.locator(".pile .top").get_by_role("img", name="nobody saw")).to_be_visible()
    table.record("An: K?")
    says(page, "An plays K.")
    expect(page).to_have_url(re.compile(f"{path}$"))
    assert misfits(page) == []


def test_whoever_has_stepped_back_keeps_their_step_through_plays_and_a_mend(watch, club, table):
    table.record("Chi: J?")
    page = watch("games/1/?at=2")
    says(page, "Bình plays 9.")
    table.record("An: K?")
    expect(page.locator("#steps li")).to_have_count(5)
    says(page, "Bình plays 9.")
    lines = club.api(f"{table.path[1:]}games/1/").json()["lines"]
    lines.insert(lines.index("An: 3?"), "Chi: deals")
    call(club, table, "games/1/correct/", lines=lines, reason="missed")
    expect(page.locator("#steps li")).to_have_count(6)
    says(page, "Bình plays 9.")
    page.get_by_role("button", name="Go to the latest play").tap()
    says(page, "An plays K.")


def test_it_outlasts_an_undo_and_the_end_and_offers_the_next_game(watch, club, table):
    page = watch()
    says(page, "Bình plays 9.")
    call(club, table, "undo/")
    says(page, "An plays 3.")
    table.record("Result Bình, An, Chi")
    says(page, "Result: Bình, An, Chi.")
    table.record("Game")
    page.get_by_role("button", name="Watch game 2").tap()
    table.record("Bình: Q?")
    says(page, "Bình plays Q.")
    call(club, table, "undo/")
    call(club, table, "undo/")
    expect(page.get_by_text("Game 2 was taken back.")).to_be_visible()
    says(page, "Result: Bình, An, Chi.")
    expect(page.get_by_role("button", name="Next game")).to_be_disabled()


def test_it_says_when_it_is_behind_and_catches_up(watch, table, screens):
    screens.expect_errors("ERR_INTERNET_DISCONNECTED", "403")
    page = watch()
    says(page, "Bình plays 9.")
    page.context.set_offline(True)
    expect(page.locator("#behind")).to_contain_text("may be behind")
    expect(page.get_by_text("Following the game.")).to_be_hidden()
    table.record("Chi: J?")
    page.context.set_offline(False)
    says(page, "Chi plays J.")
    expect(page.locator("#behind")).to_be_hidden()
    table.sharing("unshare")
    table.record("An: K?")
    expect(page.locator("#behind")).to_contain_text("no longer kept up to date")
    says(page, "Chi plays J.")
