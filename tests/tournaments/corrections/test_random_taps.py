"""Whatever is tapped on Correct, the page answers, and what it saves is what it previewed."""

import re
from decimal import Decimal
from html import unescape
from random import Random

import pytest

from engine import PRESETS
from tests.club import PLAYERS, checked, record, start, totals
from tests.tournaments.corrections.pages import Page
from tournaments.demo import simulate

pytestmark = [pytest.mark.slow, pytest.mark.django_db]


def money_moved(page):
    foot = page.html.partition('class="moved"')[2].partition("</p>")[0]
    found = re.findall(r'<span>([^<]*) <span class="amount \w+">([^<]*)', foot)
    return {name: Decimal(gain.replace("−", "-").replace(",", "")) for name, gain in found}


def tap_anything(page, random):
    found = re.findall(
        r'<input type="(radio|checkbox)" name="(new-\w+)" value="([^"]*)"', page.html
    )
    for name in dict.fromkeys(name for _kind, name, _value in found):
        values = [unescape(value) for _kind, each, value in found if each == name]
        if random.random() < 0.8:
            page.fields[name] = random.sample(values, random.randint(1, min(2, len(values))))
    buttons = re.findall(r'<button\s+name="((?!confirm)[\w-]+)"\s+value="([^"]*)"', page.html)
    taps = [{name: unescape(value)} for name, value in buttons]
    taps = random.sample(taps, min(len(taps), 3))
    taps += [{}] * 3 if "panel" in page.fields else [{"tap": f"swap 0 {random.randint(1, 2)}"}]
    page.send(**random.choice(taps))
    assert page.answer.status_code == 200


@pytest.mark.parametrize("preset", ["san-jose", "southern", "dem-la"])
def test_random_taps(referee, preset):
    random, saved = Random(preset), 0
    session = start(rules=preset, players=PLAYERS[: random.randint(3, 4)])
    simulate(session, random, games=2)
    names = ", ".join(session.log.participants.values_list("name", flat=True))
    counted = names.replace(",", " (5),").replace(" (5)", "", 1) + " (5)"
    record(session, "Game", f"Result {counted if PRESETS[preset].ending == 'first_out' else names}")
    for _ in range(12):
        page = Page(referee, session, random.choice([1, 2, 3, 3]))
        for _ in range(random.randint(2, 7)):
            tap_anything(page, random)
        if "To save it" in page.send(tap="cancel").text:
            before, moved = totals(session), money_moved(page)
            assert page.save(), page.text
            after = checked(session)["totals"]
            gains = {
                p: Decimal(after.get(p, 0)) - Decimal(before.get(p, 0)) for p in before | after
            }
            assert {player: gain for player, gain in gains.items() if gain} == moved
            saved += 1
    assert saved
