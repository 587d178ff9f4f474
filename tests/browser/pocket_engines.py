"""The pocket app in each browser engine: `xvfb-run python -m tests.browser.pocket_engines`.

The host is stopped first, and the app is opened again before the replay.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.browser.club import FOUR
from tests.browser.drivers import BROWSERS
from tests.browser.pocket import Host, build
from tests.servers import wait_until


def _find(selector):
    screen = "document.getElementById('screen')?.contentDocument"
    return f"{screen}.querySelector({json.dumps(selector)})"


def play(browser, host):
    def wait_for(selector):
        wait_until(lambda: browser.read(f"Boolean({_find(selector)})"), selector)
        return _find(selector)

    def tap(selector):
        browser.read(f"void {wait_for(selector)}.click()")

    browser.goto(app := f"{host.url}/app/")
    wait_for("#offline [data-state=kept]:not([hidden])")
    host.stop()
    tap("a#start")
    for seat, name in enumerate(FOUR, 1):
        field = wait_for(f"[name=seat{seat}]")
        browser.read(f"void (({field}).value = {json.dumps(name)})")
    tap(".dock button")
    for seat in (2, 1, 3):
        tap(f"#finishers button:nth-child({seat})")
    wait_for("#game-1")
    browser.goto("about:blank")
    browser.goto(app)
    tap("#game-1 + tr a")
    wait_for("#steps li")
    assert "Bình, An, Chi, Dũng" in browser.read(f"{_find('#steps')}.textContent")
    assert browser.read("document.querySelector('[data-notice]:not([hidden])') === null")


def main(names):
    with tempfile.TemporaryDirectory() as root:
        build(Path(root, "app"))
        for name in names or BROWSERS:
            with BROWSERS[name]() as browser, Host(root) as host:
                play(browser, host)
                print(f"{name} {browser.version} played in the app with no host", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
