"""A club's first evening, from an empty folder, and a file brought from elsewhere."""

import json
import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.club import FOUR, claim, shown_totals
from tests.browser.phone import Phone
from tests.browser.screens import PHONE
from tests.servers import Server, tienlen

SAVED_IN_NOTEPAD = """Tối thứ sáu ở nhà Chi
[Rules "san-jose"]
[Stake "0.5"]
Seats An, Bình, Chi
An: 3♠ 4♣ 5♦
Bình: 8♥ 9♥ 10♥
Result Bình, Chi, An
Game 2
Result Chi, Bình, An
""".replace("\n", "\r\n")


@pytest.mark.slow
def test_three_san_jose_games_are_settled_and_survive_a_restart(screens, tmp_path):
    with Server(tmp_path / "club") as server:
        page = screens.open(PHONE, base_url=server.url)
        claim(page, server)
        page.get_by_role("link", name="Start a session").click()
        for seat, name in enumerate(FOUR, 1):
            page.get_by_label(f"Seat {seat}").fill(name)
        page.locator("#more > summary").click()
        page.check("[value=san-jose]")
        page.get_by_role("button", name="Draw the dealer").click()
        expect(page.locator(".duties")).to_contain_text("deals.")
        session = page.url
        page.get_by_role("link", name="Record", exact=True).click()
        phone = Phone(page)

        phone.press("Bình", "An", "Dũng")
        expect(phone[".duties li"]).to_have_text(_duties("Bình", "An", "Dũng", "Chi"))

        phone.press("Play by play")
        for cards in ("2D 2H", "AH", "3S 4C", "5D"):
            phone.pick(cards)
            phone.press("Give")
            phone.saved()
        phone.press("Result", "An", "Chi", "Bình")
        expect(phone[".duties li"]).to_have_text(_duties("An", "Chi", "Bình", "Dũng"))

        phone.press("Play by play", "Skip all the swaps")
        for suit in "SCD":
            phone.saved()
            phone.play(" ".join(rank + suit for rank in "3456789TJQKA"))
            phone.press("All pass")
            phone.play(f"2{suit}")
            if suit != "D":
                phone.press("All pass")
        last = _duties("An", "Bình", "Chi", "Dũng")
        expect(phone[".duties li"]).to_have_text(last)

        page.goto("about:blank")
        server.stop()
        server.start()
        page.goto(session)
        assert shown_totals(page) == {"An": 3, "Bình": 3, "Chi": -1, "Dũng": -5}
        expect(page.locator(".duties li")).to_have_text(last)
        expect(page.locator("#sheet tr.game")).to_have_count(3)
        assert "Chi: gives 2D 2H to Bình" in page.request.get(f"{session}log.tln").text()
        page.close()


def _duties(first, second, third, last):
    return [
        f"{last} deals.",
        f"{last} gives {first} their highest 2 cards.",
        re.compile(f"{third} gives {second} their highest (1 )?card"),
        f"{first} gives {last} any 2 cards back.",
        re.compile(f"{second} gives {third} any (1 )?card back"),
        f"{first} leads.",
    ]


def test_a_file_saved_on_windows_is_imported_replayed_and_exported(laptop, tmp_path):
    file = tmp_path / "friday.tln"
    file.write_bytes(SAVED_IN_NOTEPAD.encode())
    laptop.goto("/import/")
    laptop.get_by_label("a .tln file").set_input_files(file)
    laptop.get_by_role("button", name="Preview").click()
    laptop.get_by_role("button", name="Import").click()
    expect(laptop.locator("#import")).to_contain_text("2 games were imported")
    laptop.get_by_role("link", name="Open the session").click()
    laptop.locator("#menu summary").click()
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Export .tln").click()
    totals = shown_totals(laptop)
    assert totals == {"An": -2, "Bình": 1, "Chi": 1}

    laptop.reload()
    laptop.locator("#game-1").click()
    laptop.locator("#game-1 + tr").get_by_role("link", name="Replay").click()
    expect(laptop.locator("#caption")).to_have_text("A new game.")
    laptop.keyboard.press("End")
    laptop.keyboard.press("ArrowLeft")
    expect(laptop.locator("#caption")).to_have_text("Bình plays 8♥ 9♥ 10♥.")

    checked = tienlen("check", "--json", file, download.value.path())
    assert checked.returncode == 0
    reports = [json.loads(line)["totals"] for line in checked.stdout.splitlines()]
    assert [{name: Decimal(n) for name, n in each.items()} for each in reports] == [totals] * 2
