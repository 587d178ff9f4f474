"""Keeps a sample of what the pocket app stores: `python -m tests.released.make_pocket NAME`."""

import json
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import ARGUMENTS, find_chromium
from tests.browser.pocket import Host, PocketPhone, build, totals
from tests.browser.screens import PHONE
from tests.browser.test_two_homes import play_the_evening

_LOCAL = """() => Object.fromEntries(
  Object.entries(localStorage).map(([name, text]) => [name.split(" ").pop(), text]))"""


def sample(phone, app):
    """An evening with a little of everything, and one result that still waits for the engine."""
    phone.tab.goto(app)
    phone.link("Start a table")
    play_the_evening(phone)
    phone.tab.route("**/core.zip", lambda _never_answered: None)
    phone.tab.goto("about:blank")
    phone.tab.goto(app)
    phone.press("Quân", "Hạnh", "Xuyến")
    [database] = phone.tab.evaluate("indexedDB.databases()")
    stored = {"version": database["version"], "evenings": phone.stored()}
    stored["local"] = phone.tab.evaluate(_LOCAL)
    phone.tab.unroute_all(behavior="ignoreErrors")
    phone.tab.reload()
    phone["#game-5"].wait_for()
    return stored | {"totals": totals(phone).all_inner_texts()}


def main(name):
    with tempfile.TemporaryDirectory() as root, Host(root) as host, sync_playwright() as playwright:
        build(Path(root, "app"))
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=ARGUMENTS)
        tab = browser.new_context(**PHONE, service_workers="block").new_page()
        stored = sample(PocketPhone(tab), f"{host.url}/app/")
    file = Path(__file__).with_name(name) / "pocket.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(stored, ensure_ascii=False, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
