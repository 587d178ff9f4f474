"""A page that polls recovers by itself, and says when it is behind."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

BEHIND = "This page may be behind"


@pytest.fixture(autouse=True)
def _failed_polls(screens):
    screens.expect_errors("htmx:", "version=")


def test_a_hung_poll_is_told_of_and_given_up(club, laptop):
    table = club.table()
    laptop.goto(table.path)
    hung = []
    laptop.route("**/*version=*", lambda route: route.continue_() if hung else hung.append(route))
    expect(laptop.get_by_text(BEHIND)).to_be_visible()
    table.record("An: 3S")
    expect(laptop.get_by_text("An plays 3♠.")).to_be_visible()
    expect(laptop.get_by_text(BEHIND)).to_be_hidden()


def test_a_page_says_that_it_has_lost_the_server(club, laptop):
    laptop.goto(club.table().path)
    laptop.context.set_offline(True)
    expect(laptop.get_by_text(BEHIND)).to_be_visible()
    with laptop.expect_response("**/*version=*") as first:
        laptop.context.set_offline(False)
    assert first.value.request.headers["prefer"] == "wait=0"
    expect(laptop.get_by_text(BEHIND)).to_be_hidden()
    with laptop.expect_request("**/*version=*") as later:
        assert "prefer" not in later.value.headers


def test_no_sign_in_form_appears_in_a_page_whose_visitor_has_signed_out(club, laptop):
    table = club.table()
    laptop.goto(table.path)
    laptop.context.clear_cookies()
    table.record("An: 3S")
    expect(laptop.get_by_text("no longer kept up to date for you")).to_be_visible()
    expect(laptop.get_by_label("Password")).to_have_count(0)
