"""A whole tournament from the organiser's laptop, checked against sums that are done here."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, misfits

NAMES = [f"{family} {given}" for family in ("Lê", "Võ") for given in "ABCĐEGHIKLM"]
LATE, LEAVER = "Trần Muộn", NAMES[-1]
POINTS = {4: [3, 2, 1, 0], 3: [Fraction(11, 4), Fraction(3, 2), Fraction(1, 4)]}
FEE = 7


class Day:
    """Drives the pages, and keeps its own record of every finishing order."""

    def __init__(self, page):
        self.page, self.games, self.tables = page, {}, {}

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).last.click()

    def tab(self, name):
        self.page.locator(".tabs").get_by_role("link", name=name).click()

    def play(self, number, orders):
        """`orders` gives a table's two finishing orders from its players."""
        self.click("Publish")
        expect(self.page.locator("#next")).to_contain_text("Tables still playing")
        panels = self.page.locator(".tables ol").all()
        tables = self.tables[number] = [panel.locator("li").all_inner_texts() for panel in panels]
        self.click("Key in results", "link")
        for table, seats in enumerate(tables, 1):
            games = self.games[number, table] = orders(seats)
            expect(self.page.locator(".seated li")).to_have_text(seats)
            expect(self.page.locator("textarea")).to_be_focused()
            sheet = ("".join(str(order.index(name) + 1) for name in seats) for order in games)
            self.page.keyboard.type("\n".join(sheet) + "\n\n")
        expect(self.page.locator("#next")).to_contain_text("Every table has finished")

    def figures(self, rounds):
        """Each player's score and wins."""
        points, wins = Counter(), Counter()
        for order in (o for (n, _), games in self.games.items() if n in rounds for o in games):
            wins[order[0]] += 1
            for name, worth in zip(order, POINTS[len(order)], strict=True):
                points[name] += worth
        return {name: (points[name], wins[name]) for name in points}


def by_strength(seats):
    """The list's order is the players' strength, but the second game has an upset."""
    order = sorted(seats, key=[*NAMES, LATE].index)
    return [order, [*order[:-2], order[-1], order[-2]]]


def placed(figures):
    return {name: 1 + sum(o > own for o in figures.values()) for name, own in figures.items()}


def rows(table):
    return [row.split("\t") for row in table.locator("tr:has(.place)").all_inner_texts()]


@pytest.mark.slow
def test_a_day_with_a_late_arrival_a_withdrawal_a_tie_and_a_correction(laptop):
    day, page = Day(laptop), laptop
    page.goto("/")
    day.click("Run a tournament", "link")
    page.get_by_label("Players", exact=True).fill("\n".join(NAMES))
    page.get_by_label("Games in a round").fill("2")
    page.get_by_label("End with a final").check()
    day.click("Create the tournament")
    expect(page.locator(".tables li")).to_have_count(22)

    day.tab("Settings")
    page.get_by_label("Entry fee").fill(str(FEE))
    page.get_by_label("Prizes").fill("50%\n30%\n15%\n5%")
    for number in (2, 3, 4):
        page.get_by_label(f"Tie-break {number}").select_option("")
    day.click("Save")
    day.play(1, by_strength)

    day.tab("Players")
    page.get_by_label("Add players").fill(LATE)
    day.click("Add")
    day.tab("Today")
    day.click("Draw round 2")
    day.play(2, by_strength)

    day.tab("Players")
    day.click(LEAVER, "link")
    page.get_by_text("They are leaving").click()
    day.click("Withdraw")
    day.tab("Today")
    day.click("Draw round 3")
    day.play(3, by_strength)
    assert [sum(map(len, day.tables[number])) for number in (1, 2, 3)] == [22, 23, 22]
    met = [pair for n in (1, 2, 3) for t in day.tables[n] for pair in combinations(sorted(t), 2)]
    assert len(met) == len(set(met))

    home = page.url
    day.click("Round 1", "link")
    day.click("Table 1", "link")
    day.click("Replay or correct", "link")
    page.goto(f"{page.url.partition('#')[0]}games/1/correct/")
    corrected = day.games[1, 1][0] = day.games[1, 1][0][::-1]
    for pair in (corrected[::3], corrected[1:3]):
        for name in pair:
            page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator("[data-seat][aria-pressed=true]")).to_have_count(0)
    day.click("Tapped wrongly")
    expect(page.get_by_text("The game has been corrected.")).to_be_visible()

    page.goto(home)
    day.click("Draw the final")
    day.play(4, lambda seats: [seats, [seats[0], seats[2], seats[1], seats[3]]])
    day.click("Finish and award the places")
    day.tab("Standings")

    before, [finalists] = day.figures({1, 2, 3}), day.tables[4]
    others = {name: figures for name, figures in before.items() if name not in finalists}
    assert min(before[name] for name in finalists) >= max(others.values())
    shown = {
        name.removesuffix(" Withdrawn"): (int(place), Fraction(score))
        for place, name, score, *_ in rows(page.locator(".standings").last)
    }
    assert shown == {name: (place, before[name][0]) for name, place in placed(before).items()}

    places = placed(day.figures({4})) | {name: 4 + n for name, n in placed(others).items()}
    assert [places[name] for name in finalists] == [1, 2, 2, 4]
    final = {}
    for place, named, _score in rows(page.locator("#places")):
        name, _, prize = named.partition(" Prize ")
        final[name] = int(place), Fraction(prize or 0)
    final[LEAVER] = final.pop(f"{LEAVER} Withdrawn")
    assert {name: place for name, (place, _) in final.items()} == places
    # 23 fees make 161.00. Second and third share 45% of it, 72.45, and the odd cent is not lost.
    prizes = [final[name][1] * 100 for name in finalists]
    assert (prizes[0], sorted(prizes[1:3]), prizes[3]) == (8050, [3622, 3623], 805)
    assert sum(prize for _, prize in final.values()) == 23 * FEE


@pytest.mark.slow
def test_players_check_in_record_and_confirm_from_their_own_phones(laptop, screens):
    day, page, four = Day(laptop), laptop, ["Hoa", "Hùng", "Liên", "Nam"]
    page.goto("/tournaments/new/")
    page.get_by_label("Players", exact=True).fill("\n".join(four))
    page.get_by_label("Games in a round").fill("1")
    page.get_by_label("Or minutes").fill("20")
    page.get_by_label("Players check in").check()
    day.click("Create the tournament")
    home, phone = page.url, screens.open(PHONE)

    def codes(printout):
        page.goto(home + printout)
        return [a.get_attribute("href") for a in page.locator("a:has(.qr)").all()]

    phone.goto(*codes("door/"))
    for name in four:
        phone.get_by_role("button", name=name).tap()
        expect(phone.get_by_role("button", name=f"{name}: Checked in")).to_be_disabled()
    page.goto(home + "settings/")
    page.get_by_label("A second player").check()
    for name in ("Save", "Draw round 1", "Publish", "Start the clock"):
        day.click(name)
    expect(page.locator(".clock")).to_contain_text("19:")

    phone.goto(*codes("cards/"))
    for name in four[:3]:
        phone.locator("#finishers").get_by_role("button", name=name).press("Enter")
    expect(phone.locator("#game-1")).to_be_visible()

    own = codes("slips/")
    page.goto(home)
    expect(page.locator("#next")).to_contain_text("Waiting for confirmation")
    for link in own[:2]:
        phone.goto(link)
        expect(phone.locator(".your-seat")).to_contain_text("Table 1, seat")
        assert misfits(phone) == []
        phone.get_by_role("button", name="These are right").tap()
        expect(phone.get_by_text("You have confirmed them.")).to_be_visible()
    expect(page.locator("#next")).to_contain_text("Every table has finished")
