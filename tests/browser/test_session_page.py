"""Following a table, and correcting it afterwards."""

from playwright.sync_api import expect

from tests.browser.club import shown_totals
from tests.browser.screens import PHONE


def test_a_spectator_follows_the_table_and_sees_no_swapped_card(club, scan, screens):
    table = club.table(rules="san-jose")
    table.sharing("share")
    spectator = screens.open(PHONE, base_url=club.url)
    spectator.goto(table.path)
    phone = scan(table)
    phone.press("An", "Bình", "Chi")
    expect(spectator.locator(".duties")).to_contain_text("Dũng deals.")
    assert shown_totals(spectator) == {"An": 1, "Bình": 1, "Chi": 1, "Dũng": -3}
    phone.press("Play by play")
    phone.pick("AH 2S")
    phone.press("Give", "Skip all the swaps")
    phone.saved()
    phone.play("5D")
    expect(spectator.locator("#live")).to_contain_text("An plays 5♦.")
    spectator.get_by_role("link", name="Replay so far").click()
    expect(spectator.locator("#steps")).to_contain_text("Dũng gives")
    expect(spectator.locator("#steps")).not_to_contain_text("A♥")


def test_a_correction_is_previewed_before_it_is_saved(club, laptop):
    games = ["Result An, Bình, Chi, Dũng", "Game", "Result Chi, An, Dũng, Bình"]
    table = club.table(*games)
    laptop.goto(table.path)
    laptop.locator("#game-1").get_by_role("link", name="Correct").click()
    laptop.get_by_label("Place 3").select_option("Dũng")
    laptop.get_by_label("Place 4").select_option("Chi")
    laptop.get_by_label("Reason").fill("tapped in the wrong order")
    laptop.get_by_role("button", name="Preview").click()
    rows = laptop.locator("tbody tr")
    expect(rows).to_have_text(["Chi +1 −3", "Dũng −3 +1"])
    assert table.lines()[0] == games[0]
    laptop.get_by_role("button", name="Save the correction").click()
    expect(laptop.get_by_role("status")).to_have_text("The game has been corrected.")
    laptop.goto(table.path)
    assert shown_totals(laptop) == {"An": 2, "Bình": -2, "Chi": -2, "Dũng": 2}
    laptop.get_by_role("link", name="History").click()
    expect(laptop.locator("q").first).to_have_text("tapped in the wrong order")
