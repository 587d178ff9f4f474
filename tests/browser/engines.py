"""Records and replays a game in each browser engine: `python -m tests.browser.engines`.

It runs in a network namespace of its own, where the server has an address that is not loopback.
A browser trusts that address as little as it trusts a laptop on a hall's Wi-Fi.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.events import Pass, Play
from engine.notation.lines import read_line
from tests.browser.club import FOUR
from tests.browser.drivers import BROWSERS
from tests.browser.games import simulate
from tests.browser.thumb import PLAYS, Thumb, as_recorded, by_ranks
from tests.servers import Server, wait_until

ADDRESS = "192.0.2.1"
"""Reserved for examples, and given here to the namespace's own interface."""
DOUBLE_TAP_SECONDS = 0.35

_LINK = """
from tournaments.models import Session
from tournaments.sessions.sharing import open_table_link
Session.objects.update(shared=True)
print(open_table_link(session=Session.objects.get(pk={pk})).get_absolute_url())
"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def until(self, expression):
        def holds():
            failure = self.browser.read(
                "document.querySelector('#failure:not([hidden])')?.innerText"
            )
            assert not failure, failure
            return self.browser.read(f"Boolean({expression})")

        wait_until(holds, expression)

    def says(self, selector, text):
        self.until(f"{_find(selector)}?.textContent.includes({json.dumps(text)})")

    def tap(self, selector):
        self.until(f"{_find(f'{selector}:enabled')}?.offsetParent")
        self.browser.click(selector)

    def press(self, selector):
        """The recorder drops a second tap that comes soon after one on the same spot."""
        time.sleep(DOUBLE_TAP_SECONDS)
        self.tap(selector)


def _find(selector):
    return f"document.querySelector({json.dumps(selector)})"


def record(page, setup, moves):
    """The opening goes in on the full pad, and the rest by ranks."""
    thumb, (opening, *rest) = Thumb(setup), moves
    page.tap(PLAYS)
    page.press("#other-pad")
    for card in opening.cards:
        page.tap(f"#plays [data-card='{card}']")
    page.tap(thumb.seat(opening.player))
    page.says("#sync", "Saved")
    be_refused(page, opening.cards[0])
    page.press("#other-pad")
    yield "recorder"
    thumb.keys(opening)
    for move in rest:
        for key in thumb.keys(move):
            page.press(key)
        page.says("#sync", "Saved")
    page.until(_find("#game-1 data"))


def be_refused(page, played_card):
    page.tap(f"#plays [data-card='{played_card}']")
    page.tap("#play")
    page.press("#held-lines .options > :last-child")
    page.says("#sync", "Saved")


def replay(page, moves):
    page.until(_find("#steps li"))
    for move in moves:
        page.tap("#next")
        page.says("#caption", f"{move.player} ")
    page.tap("#previous-trick")
    page.until(_find(".pile .card"))
    yield "viewer"
    page.tap("#last")
    page.says("#table", "1st")


def play(browser, server, token, host):
    """Yields the name of each screen that is worth a picture, while it is on show."""
    setup, events = simulate("classic", FOUR, 1)
    moves = [each for each in events if isinstance(each, Play | Pass)]
    pk = server.api(token, "sessions/", {"rules": "classic", "players": FOUR}).json()["id"]
    site, page = f"http://{host}:{server.port}", Page(browser)
    browser.goto(site + server.python(_LINK.format(pk=pk)))
    page.until(_find("#finishers button"))
    assert browser.read("isSecureContext") == (host != ADDRESS)
    yield from record(page, setup, moves)
    log = server.api(token, f"sessions/{pk}/log.tln").text.splitlines()
    kept = [read_line(line).event for line in log[-len(moves) :]]
    assert [each.player for each in kept] == [each.player for each in moves], log
    opening, *plays = [as_recorded(each) for each in kept if isinstance(each, Play)]
    assert opening == as_recorded(moves[0]), log
    assert plays == [by_ranks(each) for each in moves[1:] if isinstance(each, Play)], log
    browser.goto(f"{site}/sessions/{pk}/games/1/")
    yield from replay(page, moves)


def enter_a_namespace():
    # With its own process ids too, so that no browser outlives the run.
    unshare = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    if os.geteuid():
        unshare.append("--map-root-user")
    again = [sys.executable, "-m", __spec__.name, "--inside", *sys.argv[1:]]
    env = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    # xvfb-run hangs if it is the first process, so a shell goes before it.
    screen = ["sh", "-c", 'xvfb-run -a "$@"; exit $?', "sh"]
    os.execvpe("unshare", [*unshare, *screen, *again], env)


def take_the_address():
    assert "UP" not in subprocess.check_output(["ip", "link"], text=True), "Not a new namespace."
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "add", f"{ADDRESS}/32", "dev", "lo"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browsers", nargs="*", metavar="|".join(BROWSERS))
    parser.add_argument("--pictures", type=Path, metavar="FOLDER")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.inside:
        enter_a_namespace()
    take_the_address()
    hosts = {"TIENLEN_HOSTS": f"127.0.0.1,{ADDRESS}"}
    with tempfile.TemporaryDirectory() as data, Server(data, "--lan", env=hosts) as server:
        token = server.token()
        for name in options.browsers or BROWSERS:
            with BROWSERS[name]() as browser:
                for host in ("127.0.0.1", ADDRESS):
                    for screen in play(browser, server, token, host):
                        if options.pictures:
                            options.pictures.mkdir(parents=True, exist_ok=True)
                            picture = options.pictures / f"{name}-{screen}.png"
                            picture.write_bytes(browser.picture())
                    print(f"{name} {browser.version} recorded and replayed at {host}", flush=True)


if __name__ == "__main__":
    main()
