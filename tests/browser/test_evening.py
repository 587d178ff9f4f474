"""Four friends and a latecomer keep a southern evening on one phone, and ask no official."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.club import shown_totals

PLAYERS = ("An", "Bình", "Chi", "Dũng", "Em")
OUT = None

# Places pay +2 +1 −1 −2. A black 2 is worth 1, a red 2 is 2, 3 pairs are 3 and a quad is 4.
# fmt: off
BY_HAND = {
    #    An          Bình      Chi         Dũng    Em
    1:  (+2,         +1,       -1,         -2,     OUT),
    2:  (-1,         +2,       -2,         +1,     OUT),
    3:  (+1 + 2,     -2 - 2,   +2,         -1,     OUT),  # An chops Bình's red 2.
    4:  (-2,         -1,       +1,         +2,     OUT),  # Tapped wrongly, and corrected later.
    5:  (+2,         -1 + 3,   +1,         -2 - 3, OUT),  # Dũng is left with a black and a red 2.
    6:  (+1,         +2,       -1,         -2,     OUT),  # A wrong finisher is undone.
    7:  (-1,         +1,       +2 + 4,     -2 - 4, OUT),  # Chi chops Dũng's quad.
    8:  (+2,         -2,       +1,         -1,     OUT),  # The network is down from here,
    9:  (-2 - 1,     +2,       -1,         +1 + 1, OUT),  # Dũng chops An's black 2,
    10: (+4,         +1,       -1,         -4,     OUT),  # Dũng is frozen,
    11: (+6,         -2,       -3,         -1,     OUT),  # this one is entered as numbers,
    12: (-1,         +1,       -2,         +2,     OUT),  # and this is the last with none.
    13: (+1,         -1,       +2,         OUT,    -2),   # Em has taken Dũng's seat.
    14: (-2,         +1 - 3,   -1,         OUT,    +2 + 3),  # Em chops Bình's two 2s.
    15: (+2,         -2,       +1,         OUT,    -1),
    16: (-4,         +4 * 3,   -4,         OUT,    -4),   # Bình wins at once.
    17: (-1 - 5,     +2,       +1 + 5,     OUT,    -2),   # An's 3 pairs on a red 2 fall to Chi.
    18: (+1,         -1,       -2,         OUT,    +2),
    19: (-2,         +1,       +2,         OUT,    -1),
    20: (+2,         -1,       +1,         OUT,    -2),
}
# fmt: on
TOTALS = {"An": 4, "Bình": 11, "Chi": 5, "Dũng": -15, "Em": -5}

_ROWS = """(rows) => rows.map((row) => [
  Number(row.id.replace("game-", "")),
  [...row.querySelectorAll("td")].map((cell) => cell.querySelector("data")?.value ?? null),
])"""


def shown_rows(page):
    rows = page.locator("#sheet tr.game").evaluate_all(_ROWS)
    return {game: tuple(cell and Decimal(cell) for cell in cells) for game, cells in rows}


@pytest.mark.slow
def test_a_southern_evening_of_twenty_games_equals_a_hand_calculation(club, scan, screens):
    screens.expect_errors("net::ERR_")
    table = club.table(rules="southern")
    phone = scan(table)

    def result(game, order):
        """These friends tap the last player too."""
        expect(phone["#title"]).to_have_text(f"Game {game}")
        phone.press(*order.split())

    result(1, "An Bình Chi Dũng")
    result(2, "Bình Dũng An Chi")
    with phone.recording(taps=3):
        phone.chop(3, "An", "Bình", "red 2")
    result(3, "Chi An Dũng Bình")
    result(4, "Dũng Chi An Bình")
    result(5, "An Chi Bình Dũng")
    phone.saved()
    phone.offer(5, "Leftovers")
    phone.priced("black 2", "red 2")
    phone.press("Done")
    result(6, "Bình Chi Undo An Chi Dũng")
    result(7, "Chi Bình An Dũng")
    phone.chop(7, "Chi", "Dũng", "quad")
    phone.saved()

    phone.tap(phone["#game-4"])
    phone.follow(phone["#game-4 + tr"].get_by_role("link", name="Correct"))
    for name in ("An", "Bình", "Tapped wrongly"):
        phone.button(name).tap()
    expect(phone["#game-4 .corrected"]).to_be_attached()

    phone.go_offline()
    result(8, "An Chi Dũng Bình")
    phone.chop(9, "Dũng", "An", "black 2")
    result(9, "Bình Dũng Chi An")
    result(10, "An Bình Chi Dũng")
    phone.offer(10, "Frozen")
    phone.press("Dũng", "Done", "Numbers")
    phone.numbers(6, -2, -3)
    phone.press("Done", "Result")
    result(12, "Dũng Bình An Chi")
    expect(phone[".duties li"]).to_have_text(["Chi deals.", "Dũng leads."])
    expect(phone["#unsent"]).to_have_text("7 unsent, and not in the totals")
    assert len(table.report()["games"]) == 7
    phone.go_online()
    phone.saved()

    phone.press("More")
    phone.follow(phone["#to-seats"])
    phone["[name=name]"].fill("Em")
    phone.follow(phone.button("Dũng"))
    expect(phone["#seated"]).to_contain_text("Em")
    phone.follow(phone.page.get_by_role("link", name="Done"))
    expect(phone["#finishers button"]).to_have_text(["An", "Bình", "Chi", "Em"])

    result(13, "Chi An Bình Em")
    phone.chop(14, "Em", "Bình", "black 2, red 2")
    result(14, "Em Bình Chi An")
    result(15, "An Chi Em Bình")
    phone.offer(16, "Instant win")
    phone.press("Bình")
    phone.offer(17, "Chop")
    phone.press("Chi chopped An", "Several, one on another")
    phone.priced("red 2", "3 pairs")
    phone.press("Done")
    result(17, "Bình Chi An Em")
    result(18, "Em An Bình Chi")
    result(19, "Chi Bình Em An")
    result(20, "An Chi Bình Em")
    phone.saved()

    columns = zip(PLAYERS, zip(*BY_HAND.values(), strict=True), strict=True)
    assert {name: sum(filter(None, column)) for name, column in columns} == TOTALS
    for seen in ("#totals", "#game-20", "#finishers"):
        expect(phone[seen]).to_be_in_viewport(ratio=0.98)
    assert (shown_rows(phone.page), shown_totals(phone.page)) == (BY_HAND, TOTALS)
    phone.follow(phone["header a"])
    expect(phone["#now"]).to_be_visible()
    assert (shown_rows(phone.page), shown_totals(phone.page)) == (BY_HAND, TOTALS)
