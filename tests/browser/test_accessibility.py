"""axe-core on the main pages in both themes, and that the keyboard reaches everything on them."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.club import FOUR
from tests.browser.screens import PHONE, laid_out
from tests.browser.year import READERS

COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
"""No other rule depends on the theme."""

_OUT_OF_REACH = """() => [...document.querySelectorAll("body *")]
  .filter((each) => each.checkVisibility() && !each.disabled && each.ariaHidden !== "true")
  .filter((each) => (each.onclick || each.matches("a, button, input, select, textarea, summary"))
    && (each.focus({ preventScroll: true }), document.activeElement !== each || each.tabIndex < 0))
  .map((each) => each.outerHTML.slice(0, 120))"""

PAGES = {
    "table": """
        / /sessions/new/ {session}#game-1 {session}sharing/ {session}seats/ {session}edit/
        {session}followers/ {session}games/1/ {session}audit/
        {session}games/1/correct/ {session}history/ {session}settle/ /games/ /sign-in/
    """,
    "tournament": """
        /tournaments/new/ {cup} {cup}players/ {cup}standings/ {cup}settings/ {cup}screen/
        {cup}rounds/1/ {cup}rounds/1/tables/2/ {cup}players/{entry}/ {own}
    """,
    "club": """
        /players/ /players/{player}/ /players/import/ /ledger/ /ledger/payments/ /ratings/
        /seasons/new/ /rules/new/?from=southern /rules/sheet/southern/ /club/ /backups/ /fair-play/
    """,
}

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def places(club):
    lines = (
        "An: 3S",
        "Bình: 2H",
        "Result An, Bình, Chi, Dũng",
        "Game",
        "Result An, Chi, Bình, Dũng",
        "Game",
        "An: 5S 5H",
    )
    stages = [{"kind": "rotation", "length": 2, "games": 1}]
    cup = f"tournaments/{club.api('tournaments/', name='Cup', stages=stages).json()['id']}/"
    entry = club.api(f"{cup}entries/", names=[*FOUR, *"EFGH"]).json()["entries"][0]
    club.api(f"{cup}rounds/", number=1)
    table = club.api(f"{cup}rounds/1/publish/", now=True).json()["tables"][0]
    club.api(f"{cup}rounds/1/tables/1/key-in/", seq=table["seq"], text="1234")
    player = entry["player"]["id"]
    return {
        "session": club.table(*lines, rules="southern").path,
        "cup": f"/{cup}",
        "entry": entry["id"],
        "player": player,
        "own": club.api(f"players/{player}/link/").json()["url"],
    }


def faults(page):
    laid_out(page)
    found = page.evaluate(_OUT_OF_REACH)
    for theme, options in {"light": {}, "dark": COLOUR_RULES}.items():
        page.emulate_media(color_scheme=theme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        for violation in results.response["violations"]:
            found.append((theme, violation["id"], violation["nodes"][0]["html"][:120]))
    return found


@pytest.mark.parametrize("part", PAGES)
def test_the_main_pages_have_no_violation(club, screens, places, part):
    page, found = screens.open(PHONE, base_url=club.url, storage_state=club.signed_in), {}
    for path in PAGES[part].format(**places).split():
        assert page.goto(path).ok, path
        found[path] = faults(page)
    assert {path: each for path, each in found.items() if each} == {}


@pytest.mark.parametrize("reader", READERS)
def test_the_pages_of_a_clubs_year_have_no_violation(year, screens, reader):
    assert year.faults(screens, PHONE, reader, faults) == {}


def test_each_tab_of_the_recorder_has_no_violation(club, scan):
    lines = ("Result An, Bình, Chi, Dũng", "Game", "An: 9S")
    phone = scan(club.table(*lines, rules="southern"), pad="ranks")
    for tab in ("Result", "Numbers", "Play by play", "All cards", "More"):
        phone.press(tab)
        assert faults(phone.page) == [], tab


def test_the_api_reference_needs_nothing_from_elsewhere(club, laptop):
    asked = []
    laptop.on("request", lambda request: asked.append(request.url))
    laptop.goto("/api/v1/")
    laptop.get_by_role("link", name="sessions", exact=True).click()
    laptop.get_by_text("/api/v1/sessions/{id}/events/").first.click()
    laptop.get_by_text("Everything that was ever added to the log").wait_for()
    assert [url for url in asked if not url.startswith((club.url, "data:"))] == []


def test_these_checks_see_a_page_that_is_spoilt(laptop):
    laptop.goto("/")
    laptop.evaluate("""() => {
      document.querySelector("h1").style.color = "#1f2924";
      document.querySelector(".brand img").removeAttribute("alt");
      document.querySelector(".brand").tabIndex = -1;
    }""")
    unreachable, *violations = faults(laptop)
    assert "brand" in unreachable
    assert [each[:2] for each in violations] == [("light", "image-alt"), ("dark", "color-contrast")]
