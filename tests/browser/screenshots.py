"""Makes the README's picture again from the example club: `python -m tests.browser.screenshots`."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.phone import Phone
from tests.browser.screens import PHONE
from tests.servers import Server

PICTURE = Path(__file__).parents[2] / "docs" / "screens.png"
_LINK = """
from tournaments.models import Session
from tournaments.sessions.sharing import open_table_link
print(open_table_link(session=Session.objects.get(name__contains="southern")).get_absolute_url())
"""


def phones(page, link):
    phone = Phone(page, pad="ranks").open(link)
    yield page.screenshot()
    page.get_by_role("link", name="The session’s page").click()
    page.locator("#game-4").click()
    page.locator("#sheet").evaluate("sheet => sheet.scrollIntoView()")
    yield page.screenshot()
    phone.open(link).press("Play by play")
    phone.ranks("Pair", "4", "7")
    phone.saved()
    yield page.screenshot()
    page.goto("/")
    page.get_by_role("link", name="missed win").click()
    page.locator("#game-1").click()
    page.get_by_role("link", name="Replay").click()
    page.locator(".table .card").first.wait_for()
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    yield page.screenshot()
    page.goto("/")
    page.get_by_role("link", name="Sunday Swiss").click()
    page.get_by_role("link", name="Standings", exact=True).click()
    yield page.screenshot()


def side_by_side(page, shots):
    frame = "width: 360px; margin: 10px; border-radius: 20px; border: 5px solid #1f2924"
    images = (
        f'<img style="{frame}" src="data:image/png;base64,{base64.b64encode(shot).decode()}">'
        for shot in shots
    )
    page.set_content(f'<div style="display: inline-flex">{"".join(images)}</div>')
    page.locator("div").screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, verb="demo") as server,
        sync_playwright() as playwright,
    ):
        link = Server(Path(folder, "demo")).python(_LINK)
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        shots = list(phones(browser.new_context(**PHONE, base_url=server.url).new_page(), link))
        side_by_side(browser.new_page(viewport={"width": 2000, "height": 700}), shots)
