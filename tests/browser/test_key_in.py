"""Typing a game into a tournament table's page, as from a video."""

import pytest
from playwright.sync_api import expect

from engine.cards import RANKS, TWO, codes, rank_of
from engine.events import Pass, Play
from engine.play.game import Game
from tests.browser.club import FOUR
from tests.browser.games import simulate

pytestmark = pytest.mark.slow


def typed(events):
    """Ranks alone but for the 2s, and no name but the opener's."""
    for n, event in enumerate(each for each in events if isinstance(each, Play | Pass)):
        cards = event.cards if isinstance(event, Play) else ()
        ranks = "".join(codes([c]) if rank_of(c) == TWO else RANKS[rank_of(c)] for c in cards)
        yield (f"{event.player}: " if n == 0 else "") + (ranks.lower() or "p")


def test_a_game_is_typed_by_ranks_with_a_slip_that_is_seen_and_mended(club, laptop):
    stages = [{"kind": "rotation", "length": 1, "games": 1}]
    cup = f"tournaments/{club.api('tournaments/', name='Video', stages=stages).json()['id']}/"
    club.api(f"{cup}entries/", names=list(FOUR))
    club.api(f"{cup}rounds/", number=1)
    club.api(f"{cup}rounds/1/publish/", now=True)
    laptop.goto(f"/{cup}rounds/1/tables/1/")
    setup, events = simulate("classic", laptop.locator(".seated a").all_inner_texts(), seed=2)
    game = Game(setup)
    for event in events:
        game.apply(event, 0)
    lines, box = list(typed(events)), laptop.locator("textarea")

    expect(box).to_be_focused()
    laptop.keyboard.type("\n".join(lines[:10]) + "\n")
    expect(laptop.locator("#checked li[value]")).to_have_count(10)
    expect(laptop.locator("#checked .turn")).to_contain_text("to play")
    laptop.keyboard.type("\n".join(["3k", *lines[11:]]) + "\n")
    expect(laptop.locator("#checked .error")).to_contain_text("Line 11, game 1, “3k”")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_role("alert").filter(has_text="Line 11")).to_be_visible()
    laptop.wait_for_function("() => document.querySelector('textarea').selectionEnd > 0")
    laptop.keyboard.type(lines[10])
    expect(box).to_have_value("\n".join(lines) + "\n")
    expect(laptop.locator("#checked")).to_contain_text(f"Result: {game.finish.winner} 1st")
    laptop.get_by_role("button", name="Save", exact=True).click()
    expect(laptop.get_by_text("has been keyed in")).to_be_visible()
    session = club.api(f"{cup}rounds/1/tables/1/").json()["session"]
    assert club.api(f"sessions/{session}/").json()["games"][0]["places"] == game.finish.places
